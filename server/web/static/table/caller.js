// Tells what happened: always to screen readers, and aloud if this browser wants the caller.

import { byId, h, render } from "../lib/dom.js";
import { _, language } from "../lib/i18n.js";
import { prefers, toggle } from "../lib/preferences.js";
import { reactive } from "../lib/signals.js";

export const canSpeak = "speechSynthesis" in window;

// Most browsers let a page speak only once it has spoken during a tap, and each load forgets that.
const voice = reactive({ isAllowed: false });

const isWanted = () => canSpeak && prefers("caller");
export const callerIsOn = () => isWanted() && voice.isAllowed;
export const callerNeedsTap = () => isWanted() && !voice.isAllowed;

function noteMaySpeak() {
  voice.isAllowed = true;
}

/** @param {string} text */
function speak(text) {
  const utterance = new SpeechSynthesisUtterance(text);
  utterance.lang = language;
  // Chrome refuses with an error. WebKit refuses with no event at all.
  utterance.onstart = utterance.onend = noteMaySpeak;
  speechSynthesis.speak(utterance);
}

export const hush = () => canSpeak && speechSynthesis.cancel();

/** Whatever was being said is dropped, so the caller is never behind the play. @param {string} text */
export function say(text) {
  hush();
  // Some voices take <tags> and [[brackets]] as commands, and a name can contain them.
  if (isWanted()) speak(text.replace(/[<>[\]&]/g, " "));
}

/** @param {string} text */
export function announce(text) {
  if (!text) return;
  // A fresh element makes a screen reader repeat the same words.
  render(byId("announcer"), h("span", { key: {} }, text));
  say(text);
}

/** Answers a tap. A caller that only waited for one comes on. */
export function toggleCaller() {
  if (!callerNeedsTap()) toggle("caller");
  voice.isAllowed ||= isWanted();
  announce(isWanted() ? _("The caller is on.") : _("The caller is off."));
}

/** Brings back a caller that was on before this load: at once if the browser allows, or at the first tap. */
export function resumeCaller() {
  if (isWanted()) speak(" ");
  addEventListener("click", ({ isTrusted }) => {
    if (!isTrusted || !callerNeedsTap()) return;
    speak(" ");
    noteMaySpeak();
  });
}
