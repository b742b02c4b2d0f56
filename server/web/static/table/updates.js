// Takes in each new state: what is shown, what is held back for a beat, and what is called out.

import { clearToast, toast } from "../lib/api.js";
import { games } from "../lib/games.js";
import { _ } from "../lib/i18n.js";
import { follow } from "../lib/live.js";
import { announce, hush, say } from "./caller.js";
import { onAnswer, redraw, table } from "./table.js";

const SUSPENSE_MS = 1_500; // Long enough for the real cup to come up first.

let suspenseTimer = null;
// What happened while the page was away is old news: shown, but neither staged nor called.
let away = true;

function take(state) {
  const old = table.state;
  if (!away && state.version <= old.version) return;
  const live = !away;
  away = false;
  table.state = state;

  if (live && state.last && state.last.id !== old.last?.id) {
    clearToast();
    stage(old.game);
  } else if (!live || suspenseTimer === null) {
    show();
  }
  if (state.notice && state.notice.id !== old?.notice?.id) {
    const text = _(state.notice.message, state.notice.values);
    toast(text);
    if (live) say(text);
  }
  redraw();
}

function show() {
  clearTimeout(suspenseTimer);
  suspenseTimer = null;
  table.game = table.state.game;
}

function stage(oldGame) {
  const { game, last } = table.state;
  show();
  if (last.type === "undo") {
    announce(_("Undone."), { aloud: false });
    return;
  }
  const kind = games[game.kind];
  const teaser = oldGame?.id === game.id && kind.suspense?.(oldGame, game, last);
  table.game = teaser || game;
  announce(kind.call(table.game, last));
  if (!teaser) return;
  suspenseTimer = setTimeout(() => {
    show();
    announce(kind.call(game, last));
    redraw();
  }, SUSPENSE_MS);
}

function onConnection(connected) {
  away ||= !connected;
  if (connected === table.connected) return;
  table.connected = connected;
  redraw();
}

export function startFollowing() {
  document.addEventListener("visibilitychange", () => {
    away = true;
    hush();
  });
  onAnswer(take);
  follow({ onState: take, onConnection });
}
