// Requests to the table. Whatever goes wrong is shown as a sentence.

import { pause } from "./dom.js";
import { _ } from "./i18n.js";
import { clearToast, toast } from "./toast.js";

const PATIENCE_MS = 30_000;
const RETRY_MS = 1_500;

/** @typedef {{ ok: boolean, status: number, body: any }} Answer */

/**
 * Never throws: with no answer, the status is 0 and the body has an `error` like the table's own.
 * @type {(path: string, options?: RequestInit, patience?: number) => Promise<Answer>}
 */
export async function request(path, options, patience = PATIENCE_MS) {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), patience);
  try {
    const answer = await fetch(path, { ...options, signal: giveUp.signal });
    return { ok: answer.ok, status: answer.status, body: await answer.json() };
  } catch {
    const error = _("The table does not answer. Check the connection and try again.");
    return { ok: false, status: 0, body: { error } };
  } finally {
    clearTimeout(timer);
  }
}

/** The answer's body, or null after showing why there is none. @param {Answer} answer */
export function bodyOf({ ok, body }) {
  if (!ok) toast(body.error);
  return ok ? body : null;
}

/** @type {(path: string, query?: Record<string, string>) => Promise<any>} */
export const get = async (path, query) =>
  bodyOf(await request(query ? `${path}?${new URLSearchParams(query)}` : path));

/**
 * Like `get`, for what a page can't do without: it asks until the table answers or refuses.
 * @param {string} path
 */
export async function load(path) {
  let answer = await request(path);
  while (answer.status === 0 || answer.status >= 500) {
    toast(_("No connection to the table. Trying again…"));
    await pause(RETRY_MS);
    answer = await request(path);
    if (answer.ok) clearToast();
  }
  return bodyOf(answer);
}

/** A Pi with no network knows the date only from its players' phones. */
const clock = () => ({ "X-Clock": String(Math.round(Date.now() / 1000)) });

/** A picture goes as it is, and anything else as JSON. @type {(body?: object) => RequestInit} */
export const posting = (body = {}) =>
  body instanceof Blob
    ? { method: "POST", body }
    : {
        method: "POST",
        headers: { "Content-Type": "application/json", ...clock() },
        body: JSON.stringify(body),
      };

/** @type {(path: string, body?: object) => Promise<any>} */
export const post = async (path, body) => bodyOf(await request(path, posting(body)));

/** Returns a function that runs tasks one after another, so quick taps arrive in their order. */
export function queue() {
  /** @type {Promise<unknown>} */
  let last = Promise.resolve();
  /** @param {() => unknown} task */
  return (task) => {
    last = last.then(task, task);
    // A promise of its own, or the next task would swallow this one's error.
    return last.then();
  };
}
