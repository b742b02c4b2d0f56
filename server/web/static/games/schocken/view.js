// The Schocken scoreboard: the table with its chips and dice, and what to do next.

import { h } from "../../lib/dom.js";
import { _, ngettext } from "../../lib/i18n.js";
import { firstName } from "../../lib/names.js";
import { button, dice, legend } from "../../lib/pieces.js";
import { misreadButton, typeButton } from "../../table/faces.js";
import { photoButton } from "../../table/photo.js";
import { rollButton } from "../../table/rolling.js";
import { act, actor, can, table } from "../../table/table.js";
import { hurryButton, pressedKeys } from "../../table/turn.js";
import { middle } from "./middle.js";
import { places } from "./places.js";

const DICE = 3;

/** The box reads a dark throw through its window, so nobody has to announce one. */
const seesUnderCup = () => table.state.camera && table.state.mount === "below";

/** @param {Schocken} game */
function task(game) {
  const { phase, throws, limit, hands } = game;
  if (actor(game).computer) return _("is thinking…");
  if (phase === "lift") return _("shows all three dice");
  if (phase === "ask") return _("is asked");
  if (throws === 0 && hands.length === 0) return _("opens");
  if (throws === 0) return ngettext("has %(count)s throw", "has up to %(count)s throws", limit);
  return _("throw %(throw)s of %(limit)s", { throw: throws, limit });
}

/** @param {Schocken} game */
function choices(game) {
  const { turning, lying } = game;
  const takeUp = game.throws ? _("That was a throw") : [_("Take up"), " ", dice(lying ?? [])];
  return h(
    "div.choices",
    pressedKeys(),
    can("take_up") && button(takeUp, () => act("take_up"), { key: "take" }),
    turning &&
      can("hold") &&
      !game.question &&
      button(legend(["6"], _("Turn sixes")), () => act("hold", { faces: turning }), { key: "turn" }),
    can("dark") &&
      !seesUnderCup() &&
      button(legend(["doubt"], _("Third throw, dark")), () => act("dark"), {
        key: "dark",
        class: { quiet: game.throws < 2 },
      }),
    can("stand") &&
      button(legend(["ok"], _("Stand")), () => act("stand"), { key: "stand", class: { primary: true } }),
    hurryButton(),
  );
}

/** @param {Schocken} game */
const controls = (game) =>
  h(
    "section.next-move",
    h("h2", firstName(actor(game), game.players), h("span", task(game))),
    misreadButton(game),
    choices(game),
    h(
      "div.ways",
      game.typing && [
        photoButton(),
        typeButton(),
        game.phase === "throw" && !game.question && rollButton(DICE - game.held.length),
      ],
    ),
  );

/** @param {Schocken} game */
export const view = (game) =>
  h("div.schocken", h("div.pub-table", middle(game), places(game)), !game.finished && controls(game));
