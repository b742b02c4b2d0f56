// What this page knows of the table, and how it asks for a move.

import { change } from "../lib/access.js";

export const table = {
  /** The newest state from the table. */
  state: null,
  /** The game being shown: the state's, except during a moment of suspense. */
  game: null,
  connected: true,
};

const events = new EventTarget();

export const onRedraw = (draw) => events.addEventListener("redraw", draw);
export const redraw = () => events.dispatchEvent(new Event("redraw"));

export const onAnswer = (take) => events.addEventListener("answer", (event) => take(event.detail));

/** Posts to a route that answers with the state. True if the table took it. */
export async function send(path, body) {
  const state = await change(path, body);
  if (state) events.dispatchEvent(new CustomEvent("answer", { detail: state }));
  return state !== null;
}

// Naming the version makes the second of two simultaneous taps stale instead of a second move.
export const act = (type, details) =>
  send("/api/actions", { type, ...details, version: table.state.version });

export const rematch = () => send("/api/rematch", { version: table.state.version });

export const can = (type) => table.game.actions.includes(type);
