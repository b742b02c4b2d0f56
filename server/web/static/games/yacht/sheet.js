// The score sheet, on the table and in the recap.

import { h } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { firstName } from "../../lib/names.js";
import { avatar, icon, keycap } from "../../lib/pieces.js";
import { shape } from "../../lib/shape.js";
import { boxHelp } from "./words.js";

const MOST_ROOMY_COLUMNS = 2;

/**
 * @typedef {object} Hands What a tap on a box does.
 * @property {(seat: number, box: Box) => void} change
 * @property {((box: Box) => void) | null} [fill] For the thrower's open boxes.
 * @property {() => void} [outOfTurn] For anyone else's.
 * @property {string[]} [pressed] On the table, each box also shows its buttons on the panel.
 */

/** Tells the arrows in the corner how many columns are out of sight on each side. @param {Element} frame */
function countHiddenColumns(frame) {
  const width = frame.querySelector("thead th")?.clientWidth || 1;
  const hidden = [frame.scrollLeft, frame.scrollWidth - frame.clientWidth - frame.scrollLeft];
  frame.querySelectorAll("thead button").forEach((arrow, side) => {
    arrow.setAttribute("data-hidden", String(Math.round(hidden[side] / width)));
  });
}

/** Brings the thrower's or the winner's column into view, once, when it becomes that. @param {HTMLElement | null} heading */
function showColumn(heading) {
  // Its place is known only once the whole sheet is drawn.
  queueMicrotask(() => {
    const frame = heading?.closest(".sheet");
    const labels = heading?.parentElement?.firstElementChild?.clientWidth ?? 0;
    if (!heading || !frame) return;
    const least = heading.offsetLeft + heading.offsetWidth - frame.clientWidth;
    frame.scrollLeft = Math.min(Math.max(frame.scrollLeft, least), heading.offsetLeft - labels);
  });
}

// A table is wider than its frame by the columns that are out of sight, so this also notices a newcomer.
const resizing = new ResizeObserver((changes) => {
  for (const { target } of changes) if (target.parentElement) countHiddenColumns(target.parentElement);
});

/** @param {Element | null} table */
function watchSize(table) {
  if (table) resizing.observe(table);
}

/** @type {(step: number, label: string) => View} */
function arrow(step, label) {
  /** @param {{ currentTarget: Element }} event */
  function onclick({ currentTarget }) {
    const frame = currentTarget.closest(".sheet");
    frame?.scrollBy({ left: step * (frame.clientWidth - (currentTarget.closest("td")?.clientWidth ?? 0)) });
  }
  return h(
    "button.more-columns",
    { type: "button", "aria-label": label, class: { back: step < 0 }, onclick },
    icon("person"),
    icon("onward"),
  );
}

/** @type {(scores: Scores, hands: Hands) => View} */
export function scoreSheet(scores, { change, fill, outOfTurn, pressed }) {
  const {
    sheet,
    players,
    winners,
    whole_rounds: wholeRounds,
    turn = null,
    options = {},
    last_score: last,
  } = scores;
  const isRanked = winners.length > 0 && wholeRounds !== null;
  /** @param {SheetColumn} player */
  const sums = (player) => (isRanked ? player.counted : player);

  /** @type {(seat: number, flags?: object) => object} */
  const column = (seat, flags) => ({
    class: { turn: seat === turn, left: players[seat].status === "left", ...flags },
  });

  /** @type {(box: Box, seat: number) => View} */
  function writtenCell(box, seat) {
    const { name, boxes, entries } = players[seat];
    const points = boxes[box.key];
    const uncounted = isRanked && entries.findIndex((entry) => entry.box === box.key) >= wholeRounds;
    const label = `${_("Change %(box)s of %(name)s", { box: _(box.title), name })}: ${points}`;
    return h(
      "td",
      column(seat, { zero: points === 0, uncounted, latest: last?.seat === seat && last.box === box.key }),
      h(
        "button.written",
        { key: "written", type: "button", "aria-label": label, onclick: () => change(seat, box) },
        points || "–",
      ),
    );
  }

  /** What a tap on this open box of the thrower does, unless a joker bars it. @param {Box} box */
  function filling(box) {
    const isBarred = !(box.key in options) && Object.keys(options).length > 0;
    return fill && !isBarred ? () => fill(box) : undefined;
  }

  /** @type {(box: Box, seat: number) => View} */
  function cell(box, seat) {
    if (players[seat].boxes[box.key] !== null) return writtenCell(box, seat);
    if (seat !== turn) return h("td", { ...column(seat), onclick: outOfTurn });
    const onclick = filling(box);
    if (!onclick) return h("td", column(seat));
    const isOffered = box.key in options;
    const label = _("Score %(box)s", { box: _(box.title) });
    const offer = {
      key: isOffered,
      type: "button",
      "aria-label": isOffered ? `${label}: ${options[box.key]}` : label,
      class: { option: isOffered, blank: !isOffered, zero: options[box.key] === 0 },
      onclick,
    };
    return h("td", column(seat), h("button", offer, isOffered ? `+${options[box.key]}` : icon("plus")));
  }

  /** @param {Box} box */
  function boxRow(box) {
    const open = turn === null || players[turn].boxes[box.key] === null;
    const [first, number] = box.keys;
    const rows = sheet.boxes.filter(({ keys }) => keys[0] === first).length;
    const band = number === "1" && h("span.band", { style: { "--rows": rows } }, keycap(first));
    const keys = pressed && h("span.on-panel", band, h("span.number", keycap(number)));
    return h(
      "tr",
      {
        class: { used: !open, armed: open && pressed?.[0] === first, first: number === "1" },
        "data-box": box.key,
      },
      h(
        "th",
        {
          scope: "row",
          title: boxHelp(box),
          "data-button": pressed && first,
          onclick: open ? filling(box) : undefined,
        },
        h("div", keys, _(box.title)),
      ),
      players.map((_player, seat) => cell(box, seat)),
    );
  }

  /** @type {(name: string, title: string, content: (player: SheetColumn) => View) => View} */
  const sumRow = (name, title, content) =>
    h(
      `tr.${name}`,
      h("th", { scope: "row" }, title),
      players.map((player, seat) => h("td", column(seat), content(player))),
    );

  /** @param {SheetColumn} player */
  const towardsBonus = (player) => {
    const { boxes } = player;
    const { upper, bonus } = sums(player);
    const missed = sheet.boxes.slice(0, sheet.upper).every(({ key }) => boxes[key] !== null);
    return bonus ? h("b", `+${bonus}`) : h("span", { class: { missed } }, `${upper}/${sheet.bonus?.needs}`);
  };

  /** @type {(player: SheetColumn, seat: number) => View} */
  const heading = (player, seat) =>
    h(
      "th",
      {
        scope: "col",
        "aria-current": seat === turn,
        ref: seat === (turn ?? winners[0]) ? showColumn : null,
        ...column(seat),
      },
      h(
        "div",
        winners.includes(seat) ? icon("crown") : avatar(player, player.id),
        firstName(player, players),
      ),
    );

  /** @type {(rows: View[], foot: View) => View} */
  const frame = (rows, foot) =>
    h(
      "div.sheet",
      {
        class: { crowded: players.length > MOST_ROOMY_COLUMNS },
        style: { "--players": players.length, "--lines": rows.filter(Boolean).length },
        tabindex: 0,
        onscroll: (/** @type {{ currentTarget: Element }} */ event) =>
          countHiddenColumns(event.currentTarget),
      },
      h(
        "table",
        { "aria-label": _("Score sheet"), ref: watchSize },
        h(
          "thead",
          h(
            "tr",
            h("td", h("div", arrow(-1, _("Earlier players")), arrow(1, _("More players")))),
            players.map(heading),
          ),
        ),
        h("tbody", rows),
        foot && h("tfoot", foot),
      ),
    );

  const upper = [
    ...sheet.boxes.slice(0, sheet.upper).map(boxRow),
    sheet.bonus && sumRow("bonus", _("Bonus of %(points)s", sheet.bonus), towardsBonus),
  ];
  const lower = sheet.boxes.slice(sheet.upper).map(boxRow);
  const extras =
    players.some((player) => sums(player).extra) &&
    sumRow(
      "bonus",
      _("Five alike again"),
      (player) => sums(player).extra > 0 && h("b", `+${sums(player).extra}`),
    );
  const total = sumRow("total", isRanked ? _("Whole rounds") : _("Total"), (player) => sums(player).total);
  return shape.sideways && pressed
    ? h("div.halves", frame([...upper, extras], total), frame(lower, null))
    : frame([...upper, ...lower, extras], total);
}
