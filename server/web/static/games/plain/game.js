// The page of any game that has none of its own. It is made from the game's view and its legal moves.

import { h } from "../../lib/dom.js";
import { games } from "../../lib/games.js";
import { _, ngettext } from "../../lib/i18n.js";
import { firstName, playerName } from "../../lib/names.js";
import { avatar, dice, icon } from "../../lib/pieces.js";
import { roundCards } from "../../lib/turns.js";
import { evidence } from "../../table/evidence.js";
import { actor, table } from "../../table/table.js";
import { label, moves } from "./moves.js";

/** @typedef {Game & { dice?: number[] }} AnyGame */
/** @typedef {{ round: number, seat: number, throws?: { dice?: number[] }[], points?: number }} Turn */

// The keys of a game and of a player that are shown in other ways, or are not for people.
const GAME_KEYS =
  `id kind family preset rules players turn winners actions round finished paused typing correcting
  picture photo by_computer on_screen score_field dice question unclear lying held_positions`.split(/\s+/);
const PLAYER_KEYS = ["id", "name", "computer", "status"];

/** A value in a line of text; empty if there is nothing to tell, or it is too deep. @param {unknown} value */
function told(value) {
  /** @param {unknown} part */
  const isSimple = (part) => typeof part === "number" || typeof part === "string";
  if (value === true) return "✓";
  if (isSimple(value)) return String(value);
  if (Array.isArray(value)) return value.filter(isSimple).join(" ");
  return Object.entries(value ?? {})
    .filter(([, part]) => isSimple(part))
    .map(([key, part]) => `${label(key)} ${part}`)
    .join(", ");
}

/** @type {(view: object, known: string[]) => View} */
function figures(view, known) {
  const own = Object.entries(view).filter(([key, value]) => !known.includes(key) && told(value));
  return h(
    "dl.figures",
    own.map(([key, value]) =>
      h(
        "div",
        { key },
        h("dt.muted", label(key)),
        h("dd", { class: { big: typeof value === "number" } }, told(value)),
      ),
    ),
  );
}

/** @param {AnyGame} game */
const turnCard = (game) =>
  h(
    "section.card.stack",
    h("h2.row", avatar(actor(game), actor(game).id), firstName(actor(game), game.players)),
    h("div.row.thrown", Array.isArray(game.dice) && dice(game.dice), evidence(game)),
    figures(game, GAME_KEYS),
    h("p.muted.latest", table.news),
    moves(game),
  );

/** @param {AnyGame} game */
function view(game) {
  const seats = game.players.map((player, seat) =>
    h(
      "li.card.row",
      { key: player.id, "aria-current": seat === game.turn, class: { away: player.status !== "playing" } },
      game.winners.includes(seat) ? icon("crown") : avatar(player, player.id),
      h("b.grow", playerName(player, game.players)),
      figures(player, PLAYER_KEYS),
    ),
  );
  return h(
    "div.plain-game",
    !game.finished && turnCard(game),
    h("ol.stack", { "aria-label": _("Players") }, seats),
  );
}

/** The rounds, if the game's recap has `turns`. @param {StoredGame & { turns?: Turn[] }} record */
function rounds({ players, turns }) {
  if (!turns) return [h("li.muted", _("This game keeps no list of its turns."))];
  /** @param {Turn} turn */
  const line = ({ seat, throws = [], points = 0 }) =>
    h(
      "li.row",
      h("b", playerName(players[seat], players)),
      throws.map((each) => dice(each.dice ?? [])),
      h("span.muted", ngettext("%(count)s point", "%(count)s points", points)),
    );
  return roundCards(turns, line);
}

/** @type {Family<AnyGame>} */
export default {
  describe: (_kind, { summary }) => ({ blurb: _(summary), emblem: [4, 6] }),
  status: (game) => [_("Round %(round)s", game)],
  view,
  plain: ["throw", "total"],
  turns: rounds,
  report: (record) => h("ol.cards.rounds", rounds(record)),
  columns: [],
  demo: {
    get secret() {
      return Boolean(table.game && games[table.game.kind].secret);
    },
    tip: (game) => _("You are %(name)s. Shake the cup.", actor(game)),
  },
};
