// What this page knows of the table, and how it asks for a move.

import { change } from "../lib/access.js";
import { reactive } from "../lib/signals.js";
import { REACTION_MS } from "../lib/taps.js";

export const table = reactive({
  /** The newest state from the table. Nothing is drawn until there is one. */
  state: /** @type {State} */ ({ version: 0 }),
  /** The game being shown: the state's, except during a moment of suspense. */
  game: /** @type {Game | null} */ (null),
  /** What the last move did, in sentences. */
  news: "",
  connected: true,
  /** The table's answer to this page's last request. It may come before or after the same state by stream. */
  answer: /** @type {State | null} */ (null),
});

const recent = {
  /** Moves, each with when it came and the version before it. @type {{ time: number, before: number }[]} */
  surprises: [],
  /** When this page's own last move was answered; never, while it is on its way. */
  movedAt: -Infinity,
};

const tooNewToSee = () => recent.surprises.filter(({ time }) => performance.now() - time < REACTION_MS);

/** Notes that the state is about to change in a way that this page's user may not expect. */
export function noteSurprise() {
  recent.surprises = [...tooNewToSee(), { time: performance.now(), before: table.state.version }];
}

/**
 * The version that a tap made now answers: a finger already on its way has not seen what came a moment ago.
 * The table refuses a tap whose situation has passed, so two people who mean one move make one.
 */
export const seenVersion = () => tooNewToSee()[0]?.before ?? table.state.version;

/**
 * Posts to a route that answers with the state. True if the table took it.
 * @type {(path: string, body?: object) => Promise<boolean>}
 */
export async function send(path, body) {
  /** @type {State | null} */
  const state = await change(path, body);
  if (!state) return false;
  table.answer = state;
  recent.surprises = recent.surprises.filter(({ before }) => before >= state.version);
  return true;
}

/** A move that answers the state of this `version`. @type {(type: string, details?: object, version?: number) => Promise<boolean>} */
export const answer = (type, details, version = table.state.version) =>
  send("/api/actions", { type, ...details, version });

/**
 * A move by one tap on the scoreboard. One that comes too soon after the last to have been meant for the
 * new situation is a slip, wherever it lands, and does nothing.
 * @type {(type: string, details?: object) => Promise<boolean>}
 */
export async function act(type, details) {
  if (performance.now() - recent.movedAt < REACTION_MS) return false;
  recent.movedAt = Infinity;
  const taken = await answer(type, details, seenVersion());
  recent.movedAt = taken ? performance.now() : -Infinity;
  return taken;
}

export const rematch = () => send("/api/rematch", { version: seenVersion() });

/** @param {string} type */
export const can = (type) => table.game?.actions.includes(type) ?? false;

/** The player who is to act, unless the game is over. @param {Game} game */
export const actor = ({ players, turn }) => players[turn ?? 0];

/** A test of whether the game still stands as it does now, for a dialog that asks about it. */
export function untilNextMove() {
  const { situation } = table.state;
  return () => table.state.situation === situation;
}
