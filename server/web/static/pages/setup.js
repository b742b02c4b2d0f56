// A new game on one screen: which game, who sits where, and the house rules.

import { change } from "../lib/access.js";
import { get, toast } from "../lib/api.js";
import { h, render } from "../lib/dom.js";
import { games, loadGames } from "../lib/games.js";
import { _, language, ngettext } from "../lib/i18n.js";
import { avatar, button, dice, icon, playerName } from "../lib/pieces.js";
import { houseRules } from "./house-rules.js";

await loadGames();
const regulars = (await get("/api/regulars")) ?? { names: [], last: {} };
const wish = new URLSearchParams(location.search).get("kind");

let game = Object.hasOwn(games, wish) ? games[wish] : Object.values(games)[0];
let players = [];
const rules = Object.fromEntries(
  Object.values(games).map(({ kind, rules: known }) => [
    kind,
    { ...Object.fromEntries(known.map((rule) => [rule.key, rule.default])), ...regulars.last[kind]?.rules },
  ]),
);

const sameName = (one, other) => one.localeCompare(other, language, { sensitivity: "accent" }) === 0;
const isSeated = (name) => players.some((seated) => sameName(seated, name));

function seat(seated) {
  players = seated;
  draw();
}

/** Seats the names in the field, which may be a whole list. False if one of them is there already. */
function seatTyped() {
  const field = document.getElementById("names");
  const repeated = [];
  for (const name of field.value
    .split(/[,;\t]/)
    .map((typed) => typed.trim())
    .filter(Boolean)) {
    if (isSeated(name)) repeated.push(name);
    else players.push(regulars.names.find((regular) => sameName(regular, name)) ?? name);
  }
  field.value = repeated.join(", ");
  if (repeated.length > 0)
    toast(_("Two players are called %(name)s. Tell them apart.", { name: repeated[0] }));
  draw();
  return repeated.length === 0;
}

// A one-line field would run the lines of a pasted list together.
function pasteLines(event) {
  event.preventDefault();
  const { target: field, clipboardData } = event;
  const names = clipboardData
    .getData("text")
    .trim()
    .replace(/\s*[\r\n]+\s*/g, ", ");
  field.setRangeText(names, field.selectionStart, field.selectionEnd, "end");
}

function swap(from, step) {
  const to = (from + step + players.length) % players.length;
  const focused = document.activeElement;
  [players[from], players[to]] = [players[to], players[from]];
  draw();
  focused.focus();
}

function shuffle() {
  const drawn = players.map((name) => [Math.random(), name]).sort(([one], [other]) => one - other);
  seat(drawn.map(([, name]) => name));
}

async function start(event) {
  event.preventDefault();
  if (!seatTyped()) return;
  if (await change("/api/games", { kind: game.kind, players, rules: rules[game.kind] })) location.assign("/");
}

function kindChoice(offered) {
  const choose = () => {
    game = offered;
    draw();
  };
  return h(
    "label.kind",
    h("input.unseen", { type: "radio", name: "kind", checked: offered === game, onchange: choose }),
    h("span", { "aria-hidden": true }, dice(offered.emblem.slice(-2))),
    h("b", offered.title),
    h(
      "small.muted",
      _("%(least)s to %(most)s players", { least: offered.min_players, most: offered.max_players }),
    ),
  );
}

function seatRow(name, index) {
  const tool = (shape, label, onclick) =>
    button(icon(shape), onclick, { class: { square: true }, "aria-label": label });
  return h(
    "li",
    { key: name },
    h("span.number.muted", index + 1),
    avatar(name, index),
    playerName(name),
    tool("up", _("Move %(name)s up", { name }), () => swap(index, -1)),
    tool("down", _("Move %(name)s down", { name }), () => swap(index, 1)),
    tool("close", _("Remove %(name)s", { name }), () => seat(players.filter((other) => other !== name))),
  );
}

function seating() {
  const last = regulars.last[game.kind]?.players;
  const add = (event) => {
    event.preventDefault();
    seatTyped();
  };
  const regular = (name) =>
    button([icon("plus"), playerName(name)], () => seat([...players, name]), {
      disabled: isSeated(name),
      key: name,
    });
  return h(
    "section.card.stack",
    h("header.row", h("h2.grow", _("Players")), players.length > 1 && button(_("Shuffle"), shuffle)),
    h(
      "form.row",
      { onsubmit: add },
      h("input.grow", {
        id: "names",
        autocomplete: "off",
        enterkeyhint: "next",
        "aria-label": _("Name"),
        placeholder: _("Anna, Béla, Cili…"),
      }),
      h("button.button", _("Add")),
    ),
    regulars.names.length > 0 &&
      h("div.row.regulars", { role: "group", "aria-label": _("Regulars") }, regulars.names.map(regular)),
    h("ol.seating", { "aria-label": _("Seats") }, players.map(seatRow)),
    players.length === 0 && last && button(_("Same players as last time"), () => seat([...last])),
    h("p.muted", _("List them clockwise. The first one starts.")),
  );
}

function draw() {
  const count = ngettext("%(count)s player", "%(count)s players", players.length);
  render(
    document.getElementById("content"),
    h("div.kinds", { role: "radiogroup", "aria-label": _("Game") }, Object.values(games).map(kindChoice)),
    h(
      "div.setup",
      seating(),
      h(
        "form.card.stack",
        { onsubmit: start, key: game.kind },
        h(
          "header.row",
          h("h2.grow", _("House rules")),
          h("a", { href: `/how/${game.kind}`, target: "_blank" }, _("How to play")),
        ),
        houseRules(game.rules, rules[game.kind], draw),
        h("button.button.primary.start", _("Start"), h("small", count)),
      ),
    ),
  );
}

draw();
document.getElementById("names").addEventListener("paste", pasteLines);
