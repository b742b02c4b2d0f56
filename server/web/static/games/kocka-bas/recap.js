// After the game: every throw beside its claim, and who lied and doubted best.

import { h } from "../../lib/dom.js";
import { _, list } from "../../lib/i18n.js";
import { avatar, dice, playerName } from "../../lib/pieces.js";
import { dataTable } from "../../lib/tables.js";
import { valueName } from "./words.js";

const strongestFirst = (faces) => dice([...faces].sort().reverse());

const award = (title, names, why) =>
  h("li.card.award", h("h3.eyebrow", title), h("b", list(names)), h("p", why));

function awards(players, recap) {
  const nameAt = (seat) => players[seat].name;
  const boldest = recap.boldest_bluff && recap.claims[recap.boldest_bluff.claim];
  const mostEscapes = Math.max(...recap.players.map((player) => player.got_away));
  const liars = players.filter((_player, seat) => recap.players[seat].got_away === mostEscapes);
  const doubter = recap.players[recap.best_doubters[0]];
  return h(
    "ul.cards",
    boldest &&
      award(
        _("Boldest bluff"),
        [nameAt(boldest.seat)],
        [_("Claimed %(value)s on", { value: valueName(boldest.value) }), " ", strongestFirst(boldest.faces)],
      ),
    mostEscapes > 0 &&
      award(
        _("Best poker face"),
        liars.map(({ name }) => name),
        `${_("Bluffs got away with")}: ${mostEscapes}`,
      ),
    doubter &&
      award(
        _("Best doubter"),
        recap.best_doubters.map(nameAt),
        `${_("Right doubts")}: ${doubter.right_doubts} / ${doubter.doubts}`,
      ),
  );
}

function fate({ truthful, answer }) {
  if (truthful === null) return h("span.chip", answer ? _("Not read") : _("Not answered"));
  if (truthful) return h("span.chip.good", answer === "doubted" ? _("True, and doubted") : _("True"));
  return answer === "doubted"
    ? h("span.chip.bad", _("Bluff, caught"))
    : h("span.chip.warning", _("Bluff, got away"));
}

function round(players, number, claims) {
  const line = (claim) =>
    h(
      "li",
      avatar(players[claim.seat].name, claim.seat),
      playerName(players[claim.seat].name),
      h(
        "span.throws",
        claim.earlier.map(strongestFirst),
        claim.faces ? strongestFirst(claim.faces) : dice([null, null]),
      ),
      h("b", claim.value),
      fate(claim),
    );
  const { loser } = claims.at(-1);
  return h(
    "li.card.round",
    h("h3.eyebrow", _("Round %(round)s", { round: number })),
    h("ol", claims.map(line)),
    loser !== null && h("p.muted", _("%(name)s lost the round.", players[loser])),
  );
}

export function report({ players, recap, finished }) {
  if (!recap) {
    return h(
      "p.card",
      finished ? _("Believed throws stay secret") : _("The throws stay secret until the game is over."),
    );
  }
  const rounds = [...new Set(recap.claims.map((claim) => claim.round))];
  const tallies = players.map(({ name }, seat) => ({ name, ...recap.players[seat] }));
  return [
    awards(players, recap),
    dataTable(tallies, [
      [_("Player"), (row) => playerName(row.name)],
      [_("Claims"), (row) => row.claims],
      [_("Bluffs got away with"), (row) => `${row.got_away} / ${row.bluffs}`],
      [_("Right doubts"), (row) => `${row.right_doubts} / ${row.doubts}`],
    ]),
    h("h2", _("Every throw beside its claim")),
    h(
      "ol.cards.rounds",
      rounds.map((number) =>
        round(
          players,
          number,
          recap.claims.filter((claim) => claim.round === number),
        ),
      ),
    ),
  ];
}
