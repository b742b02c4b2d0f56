// The Yacht scoreboard: the turn being played, beside the sheet.

import { queue } from "../../lib/api.js";
import { h, range } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { avatar, button, die, icon, keycap, legend, playerName } from "../../lib/pieces.js";
import { evidence } from "../../table/evidence.js";
import { correctDice, typeThrow } from "../../table/faces.js";
import { act, can, table } from "../../table/table.js";
import { advice, hintButton, isHinting } from "./coach.js";
import { sheet } from "./sheet.js";
import { THROWS, scored, throwNumber } from "./words.js";

const DICE = 5;
const inTurn = queue();

// Each hold names all the held dice, so a quick second tap must wait for the answer to the first.
function toggleHold(position) {
  const wanted = !table.game.held_positions.includes(position);
  return inTurn(() => {
    const { dice, held_positions: held } = table.game;
    const positions = range(dice.length).filter((index) =>
      index === position ? wanted : held.includes(index),
    );
    return act("hold", { positions, faces: positions.map((index) => dice[index]) });
  });
}

function hand({ dice, held_positions: held, throws, round, turn }) {
  const holdable = (position) => {
    const isHeld = held.includes(position) && throws < THROWS;
    return h(
      "button.holdable",
      { type: "button", "aria-pressed": isHeld, disabled: !can("hold"), onclick: () => toggleHold(position) },
      die(dice[position]),
      h(
        "span.tag",
        { "aria-hidden": true },
        isHeld
          ? [icon("lock"), _("Held")]
          : can("hold") && [h("span.on-panel", keycap(position + 1)), h("span.unheld", icon("lock"))],
      ),
    );
  };
  return h(
    "div.hand",
    { key: [round, turn, throws], role: "group", "aria-label": _("Dice") },
    range(DICE).map(holdable),
  );
}

function task({ throws }) {
  if (throws === 0) return _("Throw all five");
  return throws < THROWS ? _("Throw again, or fill a box") : _("Fill a box");
}

const panelLegend = (pressed) =>
  h(
    "ul.keys.on-panel",
    h("li", { class: { unusable: !can("hold") } }, legend(["1–5"], _("Hold or release a die"))),
    h(
      "li",
      { class: { unusable: !can("score"), armed: pressed[0] === "ok" } },
      legend(["ok", "1–6"], _("Ones to sixes")),
    ),
    h(
      "li",
      { class: { unusable: !can("score"), armed: pressed[0] === "doubt" } },
      legend(["doubt", "1–6"], _("The other boxes")),
    ),
  );

function turn(game, pressed) {
  const { name } = game.players[game.turn];
  const marks = range(THROWS).map((index) => h("i", { class: { thrown: index < game.throws } }));
  return h(
    "section.turn-card",
    h(
      "header",
      h("h2", avatar(name, game.turn), playerName(name)),
      h(
        "p.throw-count",
        game.throws > 0 && throwNumber(game.throws),
        h("span", { "aria-hidden": true }, marks),
      ),
    ),
    hand(game),
    h("p.task", task(game)),
    h(
      "div.aside",
      isHinting(game) ? advice() : game.throws > 0 && evidence(game),
      game.throws === 0 && game.last_score && h("p.last-score", scored(game)),
    ),
    h(
      "div.row.helpers",
      can("throw") && button(_("Type in the dice"), () => typeThrow(game.held), { key: "throw" }),
      game.throws > 0 && button(_("Misread?"), correctDice, { key: "correct" }),
      hintButton(game),
    ),
    panelLegend(pressed),
  );
}

const totals = ({ players }) =>
  h(
    "ul.totals.row",
    players.map(({ name, total }) => h("li.chip", playerName(name), h("b", total))),
  );

export function view(game) {
  const { pressed } = table.state;
  const score = game.finished ? null : (box) => act("score", { box });
  return h("div.yacht", !game.finished && turn(game, pressed), sheet(game, { score, pressed }), totals(game));
}
