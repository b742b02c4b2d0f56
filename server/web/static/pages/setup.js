// A new game on one screen: which game, who sits where, and the house rules.

import { change } from "../lib/access.js";
import { load } from "../lib/api.js";
import { byId, h } from "../lib/dom.js";
import {
  COMPUTER_NAMES,
  games,
  howToPlay,
  levelName,
  playerRange,
  standardRules,
  titleOf,
  variants,
} from "../lib/games.js";
import { _, ngettext } from "../lib/i18n.js";
import { loadGames } from "../lib/load-games.js";
import { playerName } from "../lib/names.js";
import { avatar, button, dice, icon, radio } from "../lib/pieces.js";
import { batch, effect, mount, reactive } from "../lib/signals.js";
import { toast } from "../lib/toast.js";
import { houseRules, sensible } from "./house-rules.js";
import { nearNameOffers, sameName } from "./near-names.js";
import { loadSavedRules, ruleSets, saveOrDelete } from "./saved-rules.js";

/** @import { KnownGame } from "../lib/games.js" */
/** @import { Chosen } from "./house-rules.js" */
/** @import { Former } from "./near-names.js" */

await Promise.all([loadGames(), loadSavedRules()]);
/** @type {{ names: string[], former: Former[], recent: string[], last: Record<string, { players: (Named | string)[], rules: Chosen } | undefined> }} */
const regulars = (await load("/api/regulars")) ?? { names: [], former: [], recent: [], last: {} };

const tiles = variants();
/** The games last played come first. */
const order = [...new Set([...regulars.recent, ...Object.keys(tiles)])].filter((name) => name in tiles);

const DRAFT = "new game";
/** @type {Partial<State>} */
const { camera } = (await load("/api/state")) ?? {};
const wish = new URLSearchParams(location.search).get("kind");
// The address is followed once. After that, the draft knows better.
history.replaceState(null, "", location.pathname);

const blank = {
  tile: order[0],
  players: /** @type {Named[]} */ ([]),
  typed: "",
  /** By tile, the house rules that were changed here. The others are as in the last game. */
  changes: /** @type {Record<string, Chosen | undefined>} */ ({}),
};
/** It is kept until the game starts, so that going back or changing the language loses nothing. */
const draft = reactive(
  /** @type {typeof blank} */ ({ ...blank, ...JSON.parse(sessionStorage.getItem(DRAFT) ?? "{}") }),
);
/** A number field keeps what was typed until a whole set of rules is chosen, which `sets` counts. */
const page = reactive({ starting: false, sets: 0 });
if (wish && order.includes(wish)) draft.tile = wish;

/** @returns {Chosen} */
const chosenRules = () => ({
  ...standardRules(tiles[draft.tile]),
  ...regulars.last[draft.tile]?.rules,
  ...draft.changes[draft.tile],
});

/** The game as it would start, but for its players. */
const chosenGame = () => ({
  ...tiles[draft.tile],
  rules: sensible(games[tiles[draft.tile].kind].rules, chosenRules()),
});

/** @param {string} name */
const isSeated = (name) => draft.players.some((seated) => sameName(seated.name, name));

/** @param {Partial<typeof draft>} changes */
const revise = (changes) => batch(() => Object.assign(draft, changes));

/** @type {(key: string, value: RuleValue) => void} */
const setRule = (key, value) =>
  revise({ changes: { ...draft.changes, [draft.tile]: { ...draft.changes[draft.tile], [key]: value } } });

/** @param {Chosen} rules */
function useRules(rules) {
  revise({ changes: { ...draft.changes, [draft.tile]: rules } });
  page.sets += 1;
}

/** @param {Named} player */
const seat = (player) => revise({ players: [...draft.players, player] });

const typedNames = () => draft.typed.split(/[,;\t]/).map((typed) => typed.trim());

/** Seats a regular in the place of a name that was nearly theirs. @type {(typed: string, name: string) => void} */
function useRegular(typed, name) {
  if (isSeated(typed))
    revise({
      typed: typedNames()
        .filter((other) => !sameName(other, typed))
        .join(", "),
    });
  seatTyped();
  revise({ players: draft.players.map((player) => (player.name === typed ? { name } : player)) });
}

/** A spelling that was merged away is its person's. After a rename, the old name is free. @param {string} typed */
function personCalled(typed) {
  const merged = regulars.former.find(({ name, merged }) => merged && sameName(name, typed))?.to;
  if (merged && !isSeated(merged) && !typedNames().some((name) => sameName(name, merged))) return merged;
  return regulars.names.find((regular) => sameName(regular, typed)) ?? typed;
}

/** Seats the names in the field, which may be a whole list. False if one of them is there already. */
function seatTyped() {
  const repeated = [];
  for (const name of typedNames()) {
    if (isSeated(name)) repeated.push(name);
    else if (name) seat({ name: personCalled(name) });
  }
  revise({ typed: repeated.join(", ") });
  if (repeated.length > 0)
    toast(_("Two players are called %(name)s. Tell them apart.", { name: repeated[0] }));
  return repeated.length === 0;
}

/** @param {Level} computer */
function seatComputer(computer) {
  let name = COMPUTER_NAMES[computer];
  for (let number = 2; isSeated(name); number++) name = `${COMPUTER_NAMES[computer]} ${number}`;
  seatTyped();
  seat({ name, computer });
}

/** A one-line field would run the lines of a pasted list together. @param {ClipboardEvent} event */
function pasteLines(event) {
  event.preventDefault();
  const field = /** @type {HTMLInputElement} */ (event.target);
  const names = (event.clipboardData?.getData("text") ?? "").trim().replace(/\s*[\r\n]+\s*/g, ", ");
  field.setRangeText(names, field.selectionStart ?? 0, field.selectionEnd ?? 0, "end");
  revise({ typed: field.value });
}

/** @type {(from: number, step: number) => void} */
function swap(from, step) {
  const players = [...draft.players];
  const to = (from + step + players.length) % players.length;
  [players[from], players[to]] = [players[to], players[from]];
  revise({ players });
}

function shuffle() {
  const drawn = draft.players.map((player) => ({ player, lot: Math.random() }));
  revise({ players: drawn.sort((one, other) => one.lot - other.lot).map(({ player }) => player) });
}

/** @param {Event} event */
async function start(event) {
  event.preventDefault();
  if (page.starting || !seatTyped()) return;
  // On a small phone the players may be out of sight.
  if (draft.players.length === 0) byId("names").focus();
  page.starting = true;
  page.starting = Boolean(await change("/api/games", { ...chosenGame(), players: draft.players }));
  if (!page.starting) return;
  sessionStorage.removeItem(DRAFT);
  location.assign("/");
}

/** @param {string} tile */
function tileChoice(tile) {
  const game = games[tiles[tile].kind];
  const label = [
    h("span", { "aria-hidden": true }, dice(game.emblem.slice(-2))),
    h("b", titleOf(tiles[tile])),
    h("small.muted", playerRange(game)),
  ];
  return radio(label, tile === draft.tile, () => revise({ tile }), "kind");
}

/** @type {(player: Named, index: number) => View} */
function seatRow(player, index) {
  /** @type {(shape: string, label: string, onclick: () => void) => View} */
  const tool = (shape, label, onclick) =>
    button(icon(shape), onclick, { class: { square: true }, "aria-label": label });
  const remove = () => revise({ players: draft.players.filter((other) => other !== player) });
  return h(
    "li",
    { key: player.name },
    h("span.number.muted", index + 1),
    avatar(player, index),
    h(
      "div.grow",
      playerName(player, draft.players),
      player.computer && h("small.muted", levelName(player.computer)),
    ),
    tool("up", _("Move %(name)s up", player), () => swap(index, -1)),
    tool("down", _("Move %(name)s down", player), () => swap(index, 1)),
    tool("close", _("Remove %(name)s", player), remove),
  );
}

function nameField() {
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    seatTyped();
  };
  const field = {
    id: "names",
    autocomplete: "off",
    enterkeyhint: "next",
    "aria-label": _("Name"),
    placeholder: _("Anna, Béla, Cili…"),
    value: draft.typed,
    oninput: (/** @type {{ target: HTMLInputElement }} */ { target }) => revise({ typed: target.value }),
    onpaste: pasteLines,
  };
  return h("form.row", { onsubmit }, h("input.grow", field), h("button.button", _("Add")));
}

/** Who last played the chosen tile, or else its kind, or else any game. @type {(game: KnownGame) => Named[]} */
function lastLineUp({ kind, computers }) {
  const sameKind = regulars.recent.filter((name) => tiles[name]?.kind === kind);
  const last = [draft.tile, ...sameKind, ...regulars.recent].map((name) => regulars.last[name]).find(Boolean);
  return (last?.players ?? [])
    .map((player) => (typeof player === "string" ? { name: player } : player))
    .filter(({ computer }) => !computer || computers.includes(computer));
}

/** @param {KnownGame} game */
function seating(game) {
  const last = lastLineUp(game);
  const seatedPeople = draft.players.flatMap(({ name, computer }) => (computer ? [] : [name]));
  const known = regulars.names.map((name) => ({ name }));
  const people = known.map((regular) =>
    button([icon("plus"), playerName(regular, known)], () => seat(regular), {
      disabled: isSeated(regular.name),
    }),
  );
  const levels = game.computers.map((level) =>
    button([icon("robot"), levelName(level)], () => seatComputer(level)),
  );
  return h(
    "section.card.stack",
    h("header.row", h("h2.grow", _("Players")), draft.players.length > 1 && button(_("Shuffle"), shuffle)),
    nameField(),
    nearNameOffers([...seatedPeople, ...typedNames()], regulars.names, useRegular, regulars.former),
    people.length > 0 && h("div.row.regulars", { role: "group", "aria-label": _("Regulars") }, people),
    h("div.row.evenly", levels),
    h("ol.seating", { "aria-label": _("Seats") }, draft.players.map(seatRow)),
    draft.players.length === 0 &&
      last.length > 0 &&
      button(_("Same players as last time"), () => revise({ players: last })),
    h("p.muted", _("List them clockwise. The first one starts.")),
  );
}

function view() {
  const variant = tiles[draft.tile];
  const game = games[variant.kind];
  const count = ngettext("%(count)s player", "%(count)s players", draft.players.length);
  // With no camera and no computer, the table knows no throw that it could show afterwards.
  const knowsThrows = camera || draft.players.some(({ computer }) => computer);
  const rules = game.rules.filter(
    (rule) => knowsThrows || !rule.needs_known_throws || chosenRules()[rule.key] !== rule.default,
  );
  return [
    h("div.kinds", { role: "radiogroup", "aria-label": _("Game") }, order.map(tileChoice)),
    h(
      "div.setup",
      seating(game),
      h(
        "form.card.stack",
        { id: "rules", onsubmit: start, novalidate: true, key: draft.tile },
        h(
          "header.row",
          h("h2.grow", game.rules.length > 0 ? _("House rules") : game.title),
          h("a.button.quiet", { href: howToPlay(chosenGame()) }, _("How to play")),
        ),
        ruleSets(chosenGame(), useRules),
        h("div.stack", { key: page.sets }, houseRules(rules, chosenRules(), standardRules(variant), setRule)),
        saveOrDelete(chosenGame()),
      ),
    ),
    h("div.start-bar", h("button.button.primary.start", { form: "rules" }, _("Start"), h("small", count))),
  ];
}

// A page that the Back button restores would still hold the draft of the game that has started.
addEventListener("pageshow", ({ persisted }) => persisted && page.starting && location.reload());
effect(() => sessionStorage.setItem(DRAFT, JSON.stringify(draft)));
mount(byId("content"), view);
