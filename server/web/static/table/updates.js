// Takes in each new state: what is shown, what is held back for a beat, and what is called out.

import { games } from "../lib/games.js";
import { worded } from "../lib/i18n.js";
import { follow } from "../lib/live.js";
import { briefly } from "../lib/names.js";
import { batch, effect, untracked } from "../lib/signals.js";
import { noteVanished } from "../lib/taps.js";
import { clearToast, toast } from "../lib/toast.js";
import { announce, hush, say } from "./caller.js";
import { noteSurprise, table } from "./table.js";

const SUSPENSE_MS = 1_500; // Long enough for the real cup to come up first. server/table/suspense.py waits as long.

/** What happened, with people called as they are at this table. @type {(news: Message[], game: Game | null) => string} */
function sentences(news, game) {
  const players = game?.players ?? [];
  /** @param {Message} told */
  const familiar = ({ message, values }) => {
    const seat = players.findIndex(({ name }) => name === values.name);
    return { message, values: seat < 0 ? values : { ...values, ...briefly(players, seat) } };
  };
  return news.map(familiar).map(worded).join(" ");
}

/** Whether the scoreboard itself shows all that has happened. @param {State} state */
const isPlain = ({ game, happened }) =>
  game !== null &&
  happened.length > 0 &&
  happened.every(({ name }) => ["turn", "win", ...games[game.kind].plain].includes(name));

/** Whether a question has gone that every screen was asked. @type {(old: State, state: State) => boolean} */
const wasAnswered = (old, state) =>
  Boolean((old.game?.unclear && !state.game?.unclear) || (old.asks_mount && !state.asks_mount));

export function startFollowing() {
  let suspenseTimer = 0;
  // What happened while the page was away is old news: shown, but neither staged nor called.
  let away = true;

  /** @param {State} state */
  function take(state) {
    const old = table.state;
    if (!away && state.version <= old.version) return;
    const live = !away;
    const change = live && state.last?.id !== old.last?.id ? state.last : null;
    // Whoever throws is waiting for the reading, and may answer it at once.
    if (change && change.type !== "throw" && change.type !== "unread") noteSurprise();
    if (wasAnswered(old, state)) noteVanished();
    away = false;
    table.state = state;

    if (change) stage(old.game, change);
    else if (!live || !suspenseTimer) show();
    if (live && !change && state.news[0]?.id !== old.news[0]?.id) toast(sentences(state.news, null));
    if (state.notice && state.notice.id !== old.notice?.id) {
      toast(worded(state.notice));
      if (live) say(worded(state.notice));
    }
  }

  function show() {
    clearTimeout(suspenseTimer);
    suspenseTimer = 0;
    const { game, news, happened } = table.state;
    table.game = game;
    table.news = happened.length > 0 ? sentences(news, game) : "";
  }

  /** @param {number} told How many of the news have been called already. */
  function tell(told) {
    show();
    if (table.news && !isPlain(table.state)) toast(table.news);
    announce(table.state.news.slice(told).map(worded).join(" "));
  }

  /** @type {(oldGame: Game | null, change: Change) => void} */
  function stage(oldGame, change) {
    const { game, news } = table.state;
    const teaser = game && oldGame?.id === game.id && games[game.kind].suspense?.(oldGame, game, change);
    clearToast();
    if (!teaser) return tell(0);
    clearTimeout(suspenseTimer);
    table.game = teaser;
    announce(worded(news[0]));
    suspenseTimer = setTimeout(() => batch(() => tell(1)), SUSPENSE_MS);
  }

  /** @param {boolean} connected */
  function onConnection(connected) {
    away ||= !connected;
    table.connected = connected;
  }

  document.addEventListener("visibilitychange", () => {
    away = true;
    hush();
  });
  effect(() => {
    const { answer } = table;
    if (answer) untracked(() => take(answer));
  });
  follow({ onState: (state) => batch(() => take(state)), onConnection });
}
