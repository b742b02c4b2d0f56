// What the forms of the records share.

import { h } from "../lib/dom.js";
import { reactive } from "../lib/signals.js";

/** @import { Options } from "../lib/dom.js" */

const forms = reactive({ isSending: false });

/** @type {(label: string, control: View) => View} */
export const labelled = (label, control) => h("label.field", h("span.muted", label), control);

/** A field that keeps `draft[key]` up to date. @type {(draft: any, key: string, options?: Options) => View} */
export function input(draft, key, options = {}) {
  /** @param {{ target: HTMLInputElement }} event */
  const oninput = ({ target }) => {
    draft[key] = target.value;
  };
  return h("input", { autocomplete: "off", value: draft[key], oninput, ...options });
}

/**
 * Each choice is a value and its label. The first is shown while `draft[key]` is none of them.
 * @type {(draft: any, key: string, choices: string[][]) => View}
 */
export function select(draft, key, choices) {
  /** @param {{ target: HTMLSelectElement }} event */
  const onchange = ({ target }) => {
    draft[key] = target.value;
  };
  const options = choices.map(([value, label]) => h("option", { value }, label));
  const [value] = choices.find(([each]) => each === draft[key]) ?? choices[0];
  return h("select", { value, onchange }, options);
}

/** What a field with `list: "people"` suggests. @param {string[]} names */
export const suggestions = (names) =>
  h(
    "datalist",
    { id: "people" },
    names.map((value) => h("option", { value })),
  );

/**
 * A form that a second tap does not send twice. The table checks it, since a browser would complain in its
 * own language.
 * @type {(label: string, send: () => Promise<unknown>, ...fields: View[]) => View}
 */
export function form(label, send, ...fields) {
  /** @param {Event} event */
  async function onsubmit(event) {
    event.preventDefault();
    if (forms.isSending) return;
    forms.isSending = true;
    await send().finally(() => {
      forms.isSending = false;
    });
  }
  const submit = h("button.button.primary", { disabled: forms.isSending }, label);
  return h("form.stack", { onsubmit, novalidate: true }, fields, submit);
}
