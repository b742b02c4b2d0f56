// After the game: every throw beside its claim, and who lied and doubted best.

import { h } from "../../lib/dom.js";
import { _, list, percent } from "../../lib/i18n.js";
import { playerName } from "../../lib/names.js";
import { avatar, button, dataTable, dice } from "../../lib/pieces.js";
import { changeRoundButton, roundByRound, roundCards } from "../../lib/turns.js";
import { costs, loses, valueName } from "./words.js";

/** @type {(part: number, whole: number) => string} */
const outOf = (part, whole) => (whole ? `${part} / ${whole}` : "–");

/** @type {Column<BasTally>[]} */
export const tallyColumns = [
  [_("Bluffs got away with"), (row) => outOf(row.got_away, row.bluffs)],
  [_("Right doubts"), (row) => outOf(row.right_doubts, row.doubts)],
];

/** @param {number[]} faces */
const strongestFirst = (faces) => dice([...faces].sort().reverse());

/** @type {(record: StoredKockaBas, recap: BasRecap) => View} */
function awards(record, recap) {
  const { players } = record;
  /** @type {(title: string, seats: number[], why: View) => View} */
  const award = (title, seats, why) =>
    h(
      "li.card.award",
      h("h3.eyebrow", title),
      h("b", list(seats.map((seat) => players[seat].name))),
      h("p", why),
    );
  const boldest = recap.boldest_bluff && recap.claims[recap.boldest_bluff.claim];
  const mostEscapes = Math.max(...recap.players.map((player) => player.got_away));
  const liars = [...players.keys()].filter((seat) => recap.players[seat].got_away === mostEscapes);
  const doubter = recap.players[recap.best_doubters[0]];
  return h(
    "ul.cards",
    boldest?.faces &&
      award(
        _("Boldest bluff"),
        [boldest.seat],
        [
          _("Claimed %(value)s on", { value: valueName(record, boldest.value) }),
          " ",
          strongestFirst(boldest.faces),
        ],
      ),
    mostEscapes > 0 && award(_("Best poker face"), liars, `${_("Bluffs got away with")}: ${mostEscapes}`),
    doubter &&
      award(
        _("Best doubter"),
        recap.best_doubters,
        `${_("Right doubts")}: ${outOf(doubter.right_doubts, doubter.doubts)}`,
      ),
  );
}

/** @type {(players: Named[], recap: BasRecap) => View} */
function costliestAnswers(players, { costliest = [], claims }) {
  const lines = costliest.flatMap((worst, seat) => {
    if (!worst) return [];
    const { round, value, answer } = claims[worst.claim];
    const values = { round, value, cost: percent(worst.cost) };
    const what = {
      doubted: _(
        "Round %(round)s: doubted a true %(value)s, which added %(cost)s to the chance of losing.",
        values,
      ),
      believed: _(
        "Round %(round)s: believed a false %(value)s, which added %(cost)s to the chance of losing.",
        values,
      ),
      conceded: _("Round %(round)s: gave up to a false %(value)s, when a doubt would have won.", values),
    }[answer ?? "believed"];
    return [h("li.card", h("h3", playerName(players[seat], players)), h("p.muted", what))];
  });
  return lines.length > 0 && [h("h2", _("Costliest answers")), h("ul.cards.costliest", lines)];
}

/** @param {ToldClaim} claim */
function fate({ truthful, answer }) {
  if (truthful === null && answer === "conceded") return h("span.chip", _("Given up"));
  if (truthful === null) return h("span.chip", answer === "believed" ? _("Believed") : _("Not answered"));
  if (truthful) return h("span.chip.good", answer === "doubted" ? _("True, and doubted") : _("True"));
  return answer === "doubted"
    ? h("span.chip.bad", _("Bluff, caught"))
    : h("span.chip.warning", _("Bluff, got away"));
}

/** @typedef {(loser: number) => View} ChangeButton */

/** @type {(players: Named[], claim: ToldClaim, change: ChangeButton) => View} */
function claimLines(players, claim, change) {
  const { seat, earlier, faces, value, answer, answered_by: doubter, loser } = claim;
  return [
    h(
      "li.told-claim",
      avatar(players[seat], seat),
      playerName(players[seat], players),
      h("span.throws", earlier.map(strongestFirst), faces ? strongestFirst(faces) : dice([null, null])),
      h("b", value),
      fate(claim),
    ),
    loser !== null &&
      doubter !== null &&
      h(
        "li.remark",
        answer === "conceded"
          ? _("%(name)s gave up.", players[loser])
          : `${_("%(name)s doubted.", players[doubter])} ${_("%(name)s lost the round.", players[loser])}`,
        answer === "doubted" && !faces && change(loser),
      ),
  ];
}

/** @type {(players: Named[], entry: StoryEntry, change: ChangeButton) => View} */
function storyLine(players, entry, change) {
  if (entry.type === "claim") return claimLines(players, entry, change);
  const remarks = {
    void: () => _("The round was voided, and began again."),
    lose: () => _("%(name)s lost the round.", players[entry.seat]),
    restart: () => _("The round began again."),
    join: () => _("%(name)s joined.", players[entry.seat]),
    leave: () => _("%(name)s left.", players[entry.seat]),
    return: () => _("%(name)s came back.", players[entry.seat]),
  };
  return h("li.remark", remarks[entry.type](), entry.type === "lose" && change(entry.seat));
}

/** @type {(record: StoredKockaBas, target: MoveTarget) => View[]} */
export function rounds(record, target) {
  const { players, story } = record;
  /** @type {import("../../lib/turns.js").AskLoss} */
  const askLoss = (seat, edit) =>
    costs(record).map((points) =>
      button(loses(record, seat, points), () => edit({ points }), { class: { primary: true } }),
    );
  /** @type {(round: number) => ChangeButton} */
  const change = (round) => (loser) =>
    changeRoundButton(players, { round, loser }, target, costs(record).length > 1 ? askLoss : undefined);
  return roundCards(story, (entry) => storyLine(players, entry, change(entry.round)));
}

/** @type {(record: StoredKockaBas, putRight: SendMove) => View} */
export function report(record, putRight) {
  const told = roundByRound(rounds(record, { send: putRight }));
  const { players, recap, rules } = record;
  if (record.story.every(({ type }) => type !== "claim")) return told;
  if (!recap) {
    const why = rules.recap
      ? _("The throws stay secret until the game is over.")
      : _("Believed throws stay secret");
    return [h("p.card", why), told];
  }
  const tallies = players.map((player, seat) => ({ ...player, ...recap.players[seat] }));
  return [
    awards(record, recap),
    dataTable(tallies, [
      [_("Player"), (row) => playerName(row, players)],
      [_("Claims"), (row) => row.claims],
      ...tallyColumns,
    ]),
    costliestAnswers(players, recap),
    told,
  ];
}
