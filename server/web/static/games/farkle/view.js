// The scoreboard of Farkle: the turn being played, beside the race to the target.

import { h } from "../../lib/dom.js";
import { _, percent } from "../../lib/i18n.js";
import { briefly, firstName } from "../../lib/names.js";
import { avatar, button, dice, icon, legend } from "../../lib/pieces.js";
import { evidence } from "../../table/evidence.js";
import { misreadButton, typeButton } from "../../table/faces.js";
import { hints } from "../../table/hints.js";
import { takeUpButton, wasThatAThrow } from "../../table/missed-throw.js";
import { photoButton } from "../../table/photo.js";
import { rollButton } from "../../table/rolling.js";
import { act, actor, answer, can, table, untilNextMove } from "../../table/table.js";
import { hurryButton, throwOf } from "../../table/turn.js";
import { chosenWay, hand, moveName, risk, wayChoices, whichKept } from "./hand.js";
import { askPoints, changeTurns, pointsPad } from "./pencil.js";
import { race } from "./scores.js";

const DICE = 6;

const current = () => /** @type {Farkle | null} */ (table.game);
const { askButton, closeButton, bestMoves } = hints(() =>
  [throwOf(current()), current()?.least, current()?.to_pass].join(),
);

/** @param {Farkle} game */
const advice = ({ to_pass: toPass }) =>
  bestMoves(toPass ? _("Chance to pass") : _("Likely turn"), ({ move, expected, chance }) => [
    moveName(move),
    chance === null ? String(Math.round(expected)) : percent(chance),
  ]);

/** What this turn must reach, if anything. @param {Farkle} game */
function goal({ to_pass: points, least }) {
  if (points) return h("p.chip.warning", _("%(points)s to lead", { points }));
  return least > 0 && h("p.chip", _("At least %(least)s", { least }));
}

/** How the turn before ended. It stays until the next throw. @param {Farkle} game */
function lastTurn({ last_turn: last, players }) {
  if (!last) return null;
  const { points, lost, seat } = last;
  const words = { ...briefly(players, seat), points, lost, total: players[seat].total };
  const farkled = lost
    ? _("Farkle! %(name)s loses %(lost)s.", words)
    : _("Farkle! %(name)s scores nothing.", words);
  return h(
    "p.last-turn",
    { key: [seat, players[seat].turns.length].join(), class: { bust: points === 0 } },
    last.dice.length > 0 && dice(last.dice),
    h("b", points ? _("%(name)s banks %(points)s, and has %(total)s.", words) : farkled),
  );
}

/** With no camera, the points are one tap away. @param {Farkle} game */
const showsPad = (game) => game.throws === 0 && can("score") && !table.state.camera;

/** @param {Farkle} game */
function beforeThrow(game) {
  const { least } = game;
  const subject = String(table.state.situation);
  if (showsPad(game))
    return [
      lastTurn(game) ?? h("p.last-turn", _("Throw, then tap your points")),
      pointsPad(subject, least, (points) => act("score", { points })),
    ];
  return [
    lastTurn(game),
    takeUpButton(game) ??
      h("p.farkle-task", actor(game).computer ? _("The computer is playing…") : _("Throw all six")),
  ];
}

/** @param {Farkle} game */
function stake(game) {
  const { turn_points: points } = game;
  const way = chosenWay(game);
  const isHot = game.ways.some(({ faces }) => faces.length === game.dice.length);
  return [
    hand(game),
    h(
      "div.stake",
      h("p", h("b", points), h("span", _("at stake"))),
      h("p.risk", isHot && h("b", _("Hot dice!"), " "), risk(way)),
    ),
    advice(game) ?? wayChoices(game),
    !actor(game).computer &&
      button(
        points >= game.least
          ? legend(["ok"], _("Bank %(points)s", { points }))
          : _("%(points)s more to bank", { points: game.least - points }),
        () => act("bank"),
        { class: { primary: true, bank: true }, disabled: !can("bank") },
      ),
    wasThatAThrow(game, _("Was that a throw?")),
  ];
}

/** @param {Farkle} game */
function pointsButton(game) {
  const { name } = briefly(game.players, game.turn ?? 0);
  const ask = () => askPoints(name, game.least, { send: answer, isCurrent: untilNextMove() }, ["score", {}]);
  return (
    can("score") && !showsPad(game) && button([icon("plus"), h("span", _("Points"))], ask, { key: "points" })
  );
}

const panelLegend = () =>
  h(
    "ul.row.farkle-keys.on-panel",
    h("li", legend(["1–6"], _("Keep so many dice"))),
    h("li", legend(["doubt", "doubt"], _("Farkle"))),
  );

/** @param {Farkle} game */
function turnCard(game) {
  const { question, dice: faces } = game;
  const hasDice = faces.length > 0;
  const isTold = hasDice || Boolean(game.last_turn?.dice.length);
  return h(
    "section.farkle-turn",
    h(
      "header",
      h("h2", avatar(actor(game), actor(game).id), firstName(actor(game), game.players)),
      goal(game),
    ),
    h("div.turn-body", question ? whichKept(game, question) : hasDice ? stake(game) : beforeThrow(game)),
    h(
      "div.row.farkle-tools",
      game.typing && [photoButton(), typeButton(), rollButton(hasDice ? chosenWay(game).left : DICE)],
      pointsButton(game),
      hurryButton(),
    ),
    h(
      "div.row.afterthoughts",
      isTold && [evidence(game), misreadButton(game)],
      can("hold") && !question && (closeButton() || askButton()),
    ),
    panelLegend(),
  );
}

/** Play may go on while a turn is being changed. @type {(game: Farkle, seat: number) => void} */
function change(game, seat) {
  const { id, turns } = game.players[seat];
  function isCurrent() {
    const now = current()?.id === game.id ? current()?.players[seat] : null;
    return now?.id === id && turns.every((points, index) => now.turns[index] === points);
  }
  changeTurns(game, seat, { send: answer, isCurrent });
}

/** @param {Farkle} game */
export const view = (game) =>
  h(
    "div.farkle",
    !game.finished && turnCard(game),
    race(game, (seat) => change(game, seat)),
  );
