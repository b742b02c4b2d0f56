// The games, by kind: what /api/kinds says of each, and its `Family` (see types.d.ts).

import { _ } from "./i18n.js";

/** @typedef {Kind & Family & ReturnType<Family["describe"]>} KnownGame */

/** Empty until load-games.js has filled it. @type {Record<string, KnownGame>} */
export const games = {};

/** @typedef {{ kind: string, preset?: string | null }} Variant A kind of game, perhaps under a preset's name. */

/** Each kind and each preset, by its name. @returns {Record<string, Variant>} */
export const variants = () =>
  Object.fromEntries(
    Object.values(games).flatMap(({ kind, presets }) => [
      [kind, { kind }],
      ...presets.map(({ key }) => [key, { kind, preset: key }]),
    ]),
  );

/** @param {Variant} variant */
const presetOf = ({ kind, preset }) => games[kind].presets.find(({ key }) => key === preset);

/** What its players call it. @param {Variant} variant */
export function titleOf(variant) {
  const preset = presetOf(variant);
  return preset ? _(preset.title) : games[variant.kind].title;
}

/** Its players' word for one of the game's terms. @type {(variant: Variant, term: string) => string} */
export const termOf = (variant, term) => _(presetOf(variant)?.terms[term] ?? term);

/** Its house rules, until somebody changes them. @type {(variant: Variant) => Record<string, RuleValue>} */
export const standardRules = (variant) => ({
  ...Object.fromEntries(games[variant.kind].rules.map((rule) => [rule.key, rule.default])),
  ...presetOf(variant)?.rules,
});

/** The address of its How to play, told by these rules. @param {Variant & { rules: Record<string, RuleValue> }} game */
export function howToPlay(game) {
  const standard = standardRules(game);
  const changed = Object.entries(game.rules).filter(([key, value]) => value !== standard[key]);
  const query = new URLSearchParams({ rules: JSON.stringify(Object.fromEntries(changed)) });
  return `/how/${presetOf(game)?.key ?? game.kind}${changed.length > 0 ? `?${query}` : ""}`;
}

/** @param {Kind} kind */
export const playerRange = ({ min_players: least, max_players: most }) =>
  _("%(least)s to %(most)s players", { least, most });

export const COMPUTER_NAMES = { casual: "Robi", perfect: "Ada" };

/** @param {Level} level */
export const levelName = (level) => ({ casual: _("Casual computer"), perfect: _("Perfect computer") })[level];
