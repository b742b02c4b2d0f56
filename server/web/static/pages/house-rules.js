// The fields for a game's house rules, from their description in /api/kinds.

import { h } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";

/** Edits `values` in place, and calls `changed` after each choice. */
export function houseRules(rules, values, changed) {
  function choice({ key, label, choices }) {
    const option = ({ value, label: text }) => {
      const choose = () => {
        values[key] = value;
        changed();
      };
      return h(
        "label",
        h("input.unseen", { type: "radio", name: key, checked: values[key] === value, onchange: choose }),
        _(text),
      );
    };
    return h("fieldset.rule", { key }, h("legend", _(label)), h("div.segments", choices.map(option)));
  }

  function number({ key, label, min, max, default: usual }) {
    const oninput = ({ target }) => {
      if (target.validity.valid) values[key] = target.value === "" ? null : target.valueAsNumber;
    };
    const field = {
      type: "number",
      inputmode: "numeric",
      min,
      max,
      value: values[key],
      required: usual !== null,
      placeholder: "∞",
      oninput,
    };
    return h("label.rule.row", { key }, h("span.grow", _(label)), h("input", field));
  }

  const matters = (rule) =>
    Object.entries(rule.only_with ?? {}).every(([key, value]) => values[key] === value);
  return rules.filter(matters).map((rule) => (rule.choices ? choice(rule) : number(rule)));
}
