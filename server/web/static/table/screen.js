// The live page: a header over the lobby or the game on the table.

import { mountQuestion } from "../camera/mount.js";
import { access, askForKey, noteKeyChanges, refreshAccess } from "../lib/access.js";
import { byId, h, unseen } from "../lib/dom.js";
import { games, titleOf } from "../lib/games.js";
import { _, worded } from "../lib/i18n.js";
import { openInvitation } from "../lib/invitation.js";
import { loadGames } from "../lib/load-games.js";
import { button, coachAtWork, die, icon } from "../lib/pieces.js";
import { shape } from "../lib/shape.js";
import { effect, mount, untracked } from "../lib/signals.js";
import { callerIsOn, callerNeedsTap, canSpeak, resumeCaller, toggleCaller } from "./caller.js";
import { ending } from "./ending.js";
import { unclearDie } from "./evidence.js";
import { chooser, lobby, offerCodeIfAsked } from "./lobby.js";
import { openMenu } from "./menu.js";
import { reportLostPhoto } from "./photo.js";
import { act, can, table } from "./table.js";
import { startFollowing } from "./updates.js";

const ADDRESS_CHECK_MS = 20_000;
const page = document.documentElement.classList;

/** @type {(name: string, label: string, onclick: () => unknown, options?: object) => View} */
function tool(name, label, onclick, options) {
  const described = { "aria-label": label, title: label, "data-tool": name, key: name };
  return button(icon(name), onclick, { class: { square: true }, ...described, ...options });
}

/** @param {Game | null} game */
function header(game) {
  const status = game ? games[game.kind].status(game) : [];
  return h(
    "header.bar",
    h("h1.brand", h("span", { "aria-hidden": true }, die(5)), game ? titleOf(game) : _("Dice table")),
    h(
      "ul.status",
      status.map((text) => h("li.chip", text)),
    ),
    h(
      "div.tools",
      can("redo") && tool("redo", _("Redo"), () => act("redo")),
      game && tool("undo", _("Undo"), () => act("undo")),
      canSpeak && tool("sound", _("Spoken caller"), toggleCaller, { "aria-pressed": callerIsOn() }),
      access.join_url && tool("phone", _("Join by phone"), openInvitation),
      tool("menu", _("Menu"), openMenu),
    ),
  );
}

function troubles() {
  const { trouble, asking_code: code, panel, coach } = table.state;
  /** @param {string} text */
  const warning = (text) => h("p.chip.warning", icon("warning"), unseen(_("Trouble:")), text);
  return h(
    "div.troubles",
    { role: "status" },
    table.connected
      ? trouble.map(worded).map(warning)
      : warning(_("No connection to the table. Trying again…")),
    code &&
      panel &&
      h(
        "p.chip.good",
        icon("phone"),
        _("The phone that shows %(code)s asks to join. Hold OK to let it in.", { code }),
      ),
    coach &&
      coachAtWork(titleOf(table.game?.kind === coach.kind ? table.game : coach), coach, {
        "aria-hidden": true,
      }),
  );
}

const watching = () =>
  h("p.watching.row", h("span.grow.muted", _("You are watching.")), button(_("Join the table"), askForKey));

const wakeCaller = () =>
  button([icon("sound"), _("Tap to let the caller speak")], toggleCaller, { class: { "wake-caller": true } });

function stage() {
  const { game, state } = table;
  if (state.chooser) return h("main.stage", { key: "chooser" }, chooser(state.chooser));
  if (!game) return h("main.stage", { key: "lobby" }, lobby());
  const options = { key: game.id, class: { finished: game.finished, asking: game.unclear } };
  return h("main.stage", options, games[game.kind].view(game), game.finished && ending(game));
}

function view() {
  if (!table.state.version) return null;
  const { game } = table;
  const offers = [callerNeedsTap() && wakeCaller(), !access.has_key && watching()];
  return [
    header(table.game),
    troubles(),
    offers,
    table.state.asks_mount && access.has_key && mountQuestion(),
    stage(),
    game?.unclear && unclearDie(game, game.unclear.known),
  ];
}

function classifyPage() {
  const { game, state } = table;
  if (page.contains("auto")) {
    page.toggle("wide", shape.roomy);
    page.toggle("narrow", !shape.roomy);
  }
  document.documentElement.dataset.family = game ? games[game.kind].family : "";
  page.toggle("sideways", shape.sideways);
  page.toggle("fitted", Boolean(game && games[game.kind].fitsScreen && !game.finished && !state.chooser));
  if (state.version) page.toggle("no-panel", !state.panel);
}

// Only a page on the table's own computer, or one over HTTPS, is allowed to; elsewhere the screen may sleep.
const stayAwake = () => document.hidden || navigator.wakeLock?.request().catch(() => null);

effect(classifyPage);
effect(() => noteKeyChanges(table.state.key_changes ?? 0));
mount(byId("screen"), view);
document.addEventListener("visibilitychange", stayAwake);
stayAwake();
setInterval(refreshAccess, ADDRESS_CHECK_MS);
resumeCaller();
await loadGames();
startFollowing();
const stopWaiting = effect(() => {
  if (!table.state.version) return;
  stopWaiting();
  untracked(reportLostPhoto);
  untracked(offerCodeIfAsked);
});
