// The scoreboard of a game with a sheet: the turn being played, beside the sheet.

import { h, range } from "../../lib/dom.js";
import { _, ngettext } from "../../lib/i18n.js";
import { briefly, firstName } from "../../lib/names.js";
import { avatar, dice, die, icon, keycap, legend } from "../../lib/pieces.js";
import { toast } from "../../lib/toast.js";
import { evidence } from "../../table/evidence.js";
import { misreadButton, typeButton } from "../../table/faces.js";
import { takeUpButton, wasThatAThrow } from "../../table/missed-throw.js";
import { photoButton } from "../../table/photo.js";
import { rollButton } from "../../table/rolling.js";
import { act, actor, answer, can, table, untilNextMove } from "../../table/table.js";
import { hurryButton, throwOf, toggleHold } from "../../table/turn.js";
import { advice, hintButton } from "./coach.js";
import { changeBox, fillBox } from "./pencil.js";
import { scoreSheet } from "./sheet.js";
import { THROWS, throwNumber } from "./words.js";

const DICE = 5;

/** @param {Yacht} game */
function hand(game) {
  const { held_positions: held, throws, question, unclear, round, turn } = game;
  const faces = unclear?.known ?? game.dice;
  const holdables = range(DICE).map((position) => {
    const isHeld = !unclear && held.includes(position) && (throws < THROWS || question !== null);
    const free = [h("span.on-panel", keycap(String(position + 1))), h("span.unheld", icon("lock"))];
    return h(
      "button.holdable",
      {
        type: "button",
        "aria-pressed": isHeld,
        disabled: !can("hold"),
        onclick: () => toggleHold(game, throwOf, position),
      },
      die(faces[position]),
      h("span.tag", { "aria-hidden": true }, isHeld ? _("Held") : can("hold") && free),
    );
  });
  return h(
    "div.hand",
    { key: [round, turn, throws].join(), role: "group", "aria-label": _("Dice") },
    holdables,
  );
}

/** @param {Yacht} game */
function task(game) {
  if (actor(game).computer) return _("The computer is playing…");
  if (game.throws === 0) return table.state.camera ? _("Throw all five") : _("Throw, then tap a box");
  return game.throws < THROWS ? _("Throw again, or fill a box") : _("Fill a box");
}

/** @param {NonNullable<Yacht["question"]>} asked */
const whichKept = (asked) =>
  h(
    "div.which-kept",
    h("p", _("Just thrown:"), " ", dice(asked.thrown)),
    h(
      "p",
      h(
        "b",
        ngettext(
          "Which %(count)s die did you keep? Hold it.",
          "Which %(count)s dice did you keep? Hold them.",
          asked.count,
        ),
      ),
    ),
    asked.missing && h("p", _("If a die rolled off, throw it in beside the others.")),
  );

/** @param {Yacht} game */
function panelLegend({ sheet }) {
  const firstKeys = [...new Set(sheet.boxes.map(({ keys }) => keys[0]))];
  return h(
    "ul.keys.on-panel",
    h("li", { class: { unusable: !can("hold") } }, legend(["1–5"], _("Hold or release a die"))),
    h(
      "li.legend",
      { class: { unusable: !can("score") } },
      firstKeys.map((key, index) => [index > 0 && "/", keycap(key)]),
      h("span", _("then the box's number")),
    ),
  );
}

/** What stands under the dice. @param {Yacht} game */
function aside(game) {
  const hint = advice(game);
  if (game.question) return whichKept(game.question);
  if (hint) return hint;
  const offer = game.throws
    ? wasThatAThrow(game, _("Was that throw %(throw)s?", { throw: game.throws + 1 }))
    : takeUpButton(game);
  if (offer) return offer;
  if (game.throws === 0)
    return h("p.news", table.news, " ", !(game.last_score && table.news) && h("b.first-task", task(game)));
  return [
    h(
      "p.now",
      h("b", briefly(game.players, game.turn ?? 0).name),
      " · ",
      throwNumber(game.throws),
      game.on_screen && [" · ", _("rolled on a screen")],
    ),
    game.kept?.length ? h("p.move.kept", _("Kept:"), " ", dice(game.kept)) : null,
    evidence(game),
  ];
}

/** @param {Yacht} game */
function turnCard(game) {
  const marks = range(THROWS).map((index) => h("i", { class: { thrown: index < game.throws } }));
  return h(
    "section.turn-card",
    { class: { "no-dice": game.throws === 0 } },
    h(
      "header",
      h("h2", avatar(actor(game), actor(game).id), firstName(actor(game), game.players)),
      h(
        "p.throw-count",
        game.throws > 0 && throwNumber(game.throws),
        h("span", { "aria-hidden": true }, marks),
      ),
    ),
    hand(game),
    !game.question && !game.unclear && h("p.task", task(game)),
    h("div.aside", aside(game)),
    h(
      "div.row.helpers",
      game.typing && [photoButton(), typeButton(), !game.question && rollButton(DICE - game.held.length)],
      hurryButton(),
    ),
    h("div.row.second-thoughts", misreadButton(game), hintButton(game)),
    panelLegend(game),
  );
}

/** @type {(game: Yacht, box: Box) => void} */
function fill(game, box) {
  if (box.key in game.options) act("score", { box: box.key });
  else fillBox(game, game.turn ?? 0, box, { send: answer, isCurrent: untilNextMove() });
}

/** Play may go on while a box is being changed. @type {(game: Yacht, seat: number, box: Box) => void} */
function change(game, seat, box) {
  /** @param {Yacht | null} now */
  const subject = (now) =>
    JSON.stringify([now?.id, now?.players[seat]?.id, now?.players[seat]?.boxes?.[box.key]]);
  const isCurrent = () => subject(/** @type {Yacht | null} */ (table.game)) === subject(game);
  changeBox(game, seat, box, { send: answer, isCurrent });
}

/** @param {Yacht} game */
export const view = (game) =>
  h(
    "div.yacht",
    { style: { "--players": game.players.length } },
    !game.finished && turnCard(game),
    scoreSheet(game, {
      change: (seat, box) => change(game, seat, box),
      fill: can("score") ? (box) => fill(game, box) : null,
      outOfTurn: () =>
        game.finished ||
        toast(_("%(name)s is next. Fill that column first.", briefly(game.players, game.turn ?? 0))),
      pressed: game.finished ? undefined : table.state.pressed,
    }),
  );
