// The fields for a game's house rules, from their description in /api/kinds.

import { h } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { radio } from "../lib/pieces.js";

/** @typedef {Record<string, RuleValue>} Chosen */

/** @type {(rules: HouseRule[], values: Chosen) => HouseRule[]} */
const thatMatter = (rules, values) =>
  rules.filter((rule) => Object.entries(rule.only_with ?? {}).every(([key, value]) => values[key] === value));

/** The rules that a game was played by. @type {(rules: HouseRule[], values: Chosen) => View} */
export function agreedRules(rules, values) {
  const lines = thatMatter(rules, values).map(({ key, label, choices }) => {
    const choice = choices?.find(({ value }) => value === values[key]);
    return h("div", h("dt.muted", _(label)), h("dd", choice ? _(choice.label) : (values[key] ?? "∞")));
  });
  return lines.length > 0 && h("dl.card.agreed", { "aria-label": _("House rules") }, lines);
}

/** The values of the rules on show. A slip in a field that is hidden again must not stop the game. @type {(rules: HouseRule[], values: Chosen) => Chosen} */
export const sensible = (rules, values) =>
  Object.fromEntries(thatMatter(rules, values).map(({ key }) => [key, values[key]]));

/**
 * The table checks the numbers, since a browser would complain in its own language.
 * @type {(rules: HouseRule[], values: Chosen, set: (key: string, value: RuleValue) => void) => View}
 */
export function houseRules(rules, values, set) {
  /** @param {HouseRule} rule */
  function choice({ key, label, choices = [] }) {
    const options = choices.map(({ value, label: text }) =>
      radio(_(text), values[key] === value, () => set(key, value), key),
    );
    return h("fieldset.rule", { key }, h("legend", _(label)), h("div.segments", options));
  }

  /** @param {HouseRule} rule */
  function number({ key, label, min, max, default: usual }) {
    /** @param {{ target: HTMLInputElement }} event */
    const oninput = ({ target }) =>
      set(key, target.validity.badInput ? "?" : target.value === "" ? null : target.valueAsNumber);
    const field = {
      type: "number",
      inputmode: "numeric",
      min,
      max,
      defaultValue: values[key],
      required: usual !== null,
      placeholder: "∞",
      oninput,
    };
    return h("label.rule.row", { key }, h("span.grow", _(label)), h("input", field));
  }

  return thatMatter(rules, values).map((rule) => (rule.choices ? choice(rule) : number(rule)));
}
