// A page's state is held in Preact's signals, so whatever reads it is drawn again when it changes.

import { effect, signal } from "../vendor/signals-core/signals-core.module.js";
import { render } from "./dom.js";

export { batch, effect, untracked } from "../vendor/signals-core/signals-core.module.js";

/**
 * An object with a signal behind each property. Assign to one: a change inside its value is not noticed.
 * @type {<Shape extends object>(initial: Shape) => Shape}
 */
export function reactive(initial) {
  const properties = Object.entries(initial).map(([key, first]) => {
    const held = signal(first);
    /** @param {unknown} value */
    const set = (value) => {
      held.value = value;
    };
    return [key, { get: () => held.value, set, enumerable: true }];
  });
  return Object.defineProperties({ ...initial }, Object.fromEntries(properties));
}

/** Keeps `root` showing `view()`. @type {(root: HTMLElement, view: () => View) => void} */
export function mount(root, view) {
  effect(() => {
    render(root, view());
  });
}
