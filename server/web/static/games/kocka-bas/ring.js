// The players around the table, with the direction of play between them.

import { askForMove } from "../../lib/dialog.js";
import { h, range, unseen } from "../../lib/dom.js";
import { _, ngettext } from "../../lib/i18n.js";
import { briefly, firstName } from "../../lib/names.js";
import { avatar, button, icon } from "../../lib/pieces.js";
import { earlierRoundsButton } from "../../table/menu.js";
import { act, answer, can, untilNextMove } from "../../table/table.js";
import { costs, loses } from "./words.js";

// Seats shrink as the table fills: the most players for each size, and the room that a seat is given
// across over the room that it is given down.
const SIZES = [
  { name: "large", most: 6, shape: 4.5 },
  { name: "medium", most: 12, shape: 2.8 },
  { name: "small", most: 17, shape: 2.8 },
  { name: "tiny", most: Infinity, shape: 2.7 },
];
const TABLE_SHAPE = 2.4;
const SQUARENESS = 3; // A superellipse of this power leaves more room inside than an ellipse.
const STEPS = 720;
const HEARTS_THAT_FIT = 5;

/** The table's edge, clockwise from the bottom, with x and y from -1 to 1. */
const EDGE = range(STEPS + 1).map((step) => {
  const angle = (2 * Math.PI * step) / STEPS;
  const [x, y] = [-Math.sin(angle), Math.cos(angle)];
  const radius = (Math.abs(x) ** SQUARENESS + Math.abs(y) ** SQUARENESS) ** (-1 / SQUARENESS);
  return { x: x * radius, y: y * radius };
});

const CORNERS = EDGE.map(({ x, y }) => `${(50 + 50 * x).toFixed(2)}% ${(50 + 50 * y).toFixed(2)}%`);
const OUTLINE = `polygon(${CORNERS})`;

/**
 * `count` places round the edge, evenly spaced when measured in seats, which are wider than high.
 * @type {(count: number, seatShape: number) => object[]}
 */
function places(count, seatShape) {
  let length = 0;
  const marks = EDGE.slice(1).map((point, step) => {
    const [across, down] = [(point.x - EDGE[step].x) * TABLE_SHAPE, point.y - EDGE[step].y];
    length += Math.max(Math.abs(across) / seatShape, Math.abs(down));
    const place = { "--x": EDGE[step].x, "--y": EDGE[step].y, "--heading": `${Math.atan2(down, across)}rad` };
    return { length, place };
  });
  return range(count).map(
    (index) => marks.filter((mark) => mark.length >= (length * index) / count)[0].place,
  );
}

/** @type {(player: BasPlayer, rules: KockaBas["rules"]) => View} */
function standing({ lives, faults, status }, rules) {
  const away = { playing: "", out: _("Out"), left: _("Left"), sitting_out: _("Sitting out") }[status];
  if (away) return h("span.standing", away);
  if (rules.scoring === "faults")
    return h("span.standing", ngettext("%(count)s fault", "%(count)s faults", faults));
  const hearts =
    rules.lives > HEARTS_THAT_FIT
      ? [icon("heart"), h("b", lives)]
      : range(rules.lives).map((index) => icon(index < lives ? "heart" : "heart-lost"));
  return h(
    "span.standing.lives",
    { role: "img", "aria-label": ngettext("%(count)s life", "%(count)s lives", lives) },
    hearts,
  );
}

/** What a tap on a player can mean. @type {(game: KockaBas, seat: number) => void} */
function askAbout(game, seat) {
  const player = briefly(game.players, seat);
  askForMove(player.name, { send: answer, isCurrent: untilNextMove() }, (send) => {
    /** @type {(label: string, type: string, details?: object) => View} */
    const choice = (label, type, details) =>
      button(label, () => send(type, { seat, ...details }), { class: { primary: type !== "turn" } });
    return [
      costs(game).map((points) => choice(loses(game, seat, points), "lose", { points })),
      can("turn") && seat !== game.turn && choice(_("%(name)s is throwing.", player), "turn"),
      earlierRoundsButton(game),
    ];
  });
}

/** @type {(game: KockaBas, index: number, place: object, reveal: BasReveal | null) => View} */
function seat(game, index, place, reveal) {
  const player = game.players[index];
  const acting = index === game.turn;
  const won = game.winners.includes(index);
  const lost = reveal?.loser === index;
  const label = can("verdict")
    ? _("%(name)s lost the round", player)
    : _("%(name)s lost, or is throwing", player);
  return h(
    "li.seat",
    {
      key: player.id,
      style: place,
      "aria-current": acting,
      class: { away: player.status !== "playing", won, lost },
    },
    avatar(player, player.id),
    firstName(player, game.players),
    standing(player, game.rules),
    game.claim?.seat === index &&
      h("span.badge", { key: game.claim.value }, unseen(_("Claim")), game.claim.value),
    lost &&
      !won &&
      h(
        "span.badge.loss",
        { "aria-hidden": true },
        game.rules.scoring === "lives" ? "−" : "+",
        reveal.points,
      ),
    won && h("span.badge", icon("crown"), unseen(_("Winner"))),
    can("lose") &&
      player.status === "playing" &&
      (!can("verdict") || acting || index === game.claim?.seat) &&
      h("button.cover", {
        type: "button",
        title: label,
        "aria-label": label,
        onclick: () => (can("verdict") ? act("verdict", { truthful: acting }) : askAbout(game, index)),
      }),
  );
}

/** @type {(game: KockaBas, reveal: BasReveal | null) => View} */
export function ring(game, reveal) {
  const count = game.players.length;
  const size = SIZES.filter(({ most }) => count <= most)[0];
  const spots = places(2 * count, size.shape);
  const arrows = range(count).map((index) =>
    h("span.arrow", { style: spots[2 * index + 1] }, icon("onward")),
  );
  return h(
    "div.ring",
    { "data-size": size.name, "data-direction": game.direction },
    h("div.felt", { "aria-hidden": true, style: { "--outline": OUTLINE } }, arrows),
    h(
      "ol.seats",
      { "aria-label": _("Players") },
      range(count).map((index) => seat(game, index, spots[2 * index], reveal)),
    ),
    can("turn") && h("p.wrong-turn.muted", _("Tap a name to say who lost, or who is throwing.")),
  );
}
