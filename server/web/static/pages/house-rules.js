// The fields for a game's house rules, from their description in /api/kinds.

import { h } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { radio } from "../lib/pieces.js";

/** @typedef {Record<string, RuleValue>} Chosen */

/** @type {(rules: HouseRule[], values: Chosen) => HouseRule[]} */
const thatMatter = (rules, values) =>
  rules.filter((rule) => Object.entries(rule.only_with ?? {}).every(([key, value]) => values[key] === value));

/**
 * The rules that a game was played by, but for folded ones that nobody changed. An old game lacks later rules.
 * @type {(rules: HouseRule[], stored: Chosen) => View}
 */
export function agreedRules(rules, stored) {
  const values = { ...Object.fromEntries(rules.map((rule) => [rule.key, rule.default])), ...stored };
  const told = thatMatter(rules, values).filter((rule) => !rule.folded || values[rule.key] !== rule.default);
  const lines = told.map(({ key, label, choices }) => {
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
 * The fold tells how many of its rules are not `standard`.
 * @type {(rules: HouseRule[], values: Chosen, standard: Chosen, set: (key: string, value: RuleValue) => void) => View}
 */
export function houseRules(rules, values, standard, set) {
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

  /** @param {HouseRule} rule */
  const field = (rule) => (rule.choices ? choice(rule) : number(rule));
  const shown = thatMatter(rules, values);
  const folded = shown.filter((rule) => rule.folded);
  const count = folded.filter(({ key }) => values[key] !== standard[key]).length;
  return [
    shown.filter((rule) => !rule.folded).map(field),
    folded.length > 0 &&
      h(
        "details.more-rules",
        h(
          "summary",
          _("More house rules"),
          count > 0 && h("span.chip.warning", _("Changed: %(number)s", { number: count })),
        ),
        h("div.stack", folded.map(field)),
      ),
  ];
}
