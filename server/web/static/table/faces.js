// Typing in dice, for when no camera has read them, or it has read them wrong.

import { askMountIfUpsideDown } from "../camera/mount.js";
import { closeDialog, openDialog } from "../lib/dialog.js";
import { h, range } from "../lib/dom.js";
import { games } from "../lib/games.js";
import { _ } from "../lib/i18n.js";
import { button, die, FACES, icon } from "../lib/pieces.js";
import { batch, reactive } from "../lib/signals.js";
import { noteVanished } from "../lib/taps.js";
import { evidence } from "./evidence.js";
import { photoButton } from "./photo.js";
import { answer, table, untilNextMove } from "./table.js";

/**
 * @typedef {object} Question
 * @property {string} title
 * @property {Named} player Whose dice they are.
 * @property {(number | null)[]} faces As they stand.
 * @property {number[]} [counts] How many faces make an answer, if fewer than all may.
 * @property {() => boolean} isCurrent
 * @property {(faces: number[]) => Promise<boolean>} send
 * @property {View} [above]
 * @property {View} [otherWay]
 */

/** Asks for each face in turn, and answers as soon as all are typed. @param {Question} question */
export function askFaces({
  title,
  player,
  faces: given,
  counts = [given.length],
  isCurrent,
  send,
  above,
  otherWay,
}) {
  const blank = { faces: given, typed: /** @type {number[]} */ ([]), place: 0, sending: false };
  const form = reactive(blank);
  /** @param {Partial<typeof blank>} changes */
  const revise = (changes) => batch(() => Object.assign(form, changes));
  /** @type {(place: number, face: number | null) => (number | null)[]} */
  const withFace = (place, face) => form.faces.map((old, index) => (index === place ? face : old));
  const known = () => form.faces.filter((face) => face !== null);

  async function save() {
    if (form.sending) return;
    form.sending = true;
    if (!(await send(known()))) return revise(blank);
    if (!isShowing()) return;
    noteVanished();
    closeDialog();
  }

  /** @param {number} face */
  function enter(face) {
    if (form.sending) return;
    const { place } = form;
    const typed = [...form.typed.filter((index) => index !== place), place];
    const order = range(given.length).map((step) => (place + step) % given.length);
    const next = order.find((index) => !typed.includes(index));
    revise({ faces: withFace(place, face), typed, place: next ?? place });
    if (next === undefined) save();
  }

  function takeBack() {
    const place = form.typed.at(-1);
    if (place !== undefined)
      revise({ faces: withFace(place, given[place]), typed: form.typed.slice(0, -1), place });
  }

  const canSave = () => form.typed.length > 0 && counts.includes(known().length);

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    // By its place, since on some layouts a digit needs Shift.
    const face = Number(event.code.replace(/^(Digit|Numpad)/, ""));
    if (event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
    if (FACES.includes(face)) enter(face);
    else if (event.key === "Backspace") takeBack();
    else if (event.key === "Enter" && canSave() && document.activeElement?.closest("header")) save();
    else return;
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  /** @type {(face: number | null, place: number) => View} */
  const slot = (face, place) =>
    h(
      "button",
      { type: "button", "aria-current": place === form.place, onclick: () => revise({ place }) },
      die(face),
    );
  /** @param {number} face */
  const choice = (face) => h("button", { type: "button", onclick: () => enter(face) }, die(face));

  const view = () => [
    h("p.whose", _("The dice of %(name)s", player)),
    above,
    h("div.typed", { "aria-live": "polite" }, form.faces.map(slot)),
    h("div.face-choices", FACES.map(choice)),
    h(
      "div.row.evenly",
      button(_("Start again"), () => revise(blank), { disabled: form.typed.length === 0 }),
      otherWay,
      (!otherWay || counts.length > 1) &&
        button(_("Save"), save, { class: { primary: true }, disabled: !canSave() }),
    ),
  ];
  const isShowing = openDialog(title, view, { isCurrent, onKey });
}

/** In one game, typing always means the same: all the dice as they lie, or only those just thrown. */
export function typeThrow() {
  const { game, version } = table.state;
  if (!game?.typing) return;
  const count = Math.max(...game.typing.counts);
  const { typesThrownDice } = games[game.kind];
  askFaces({
    title: typesThrownDice ? _("Type the dice just thrown") : _("Type in the dice"),
    counts: typesThrownDice ? game.typing.counts : [count],
    player: game.players[game.typing.seat],
    faces: range(count).map(() => null),
    isCurrent: untilNextMove(),
    send: (faces) => answer("throw", { faces, as_they_lie: !typesThrownDice }, version),
    otherWay: photoButton(),
  });
}

export const typeButton = () =>
  button([icon("keypad"), h("span", _("Type"))], typeThrow, {
    key: "type",
    "aria-label": _("Type in the dice"),
  });

/** What a correction is about. Play may go on meanwhile without changing that. @param {Game | null} game */
const subject = (game) => JSON.stringify([game?.id, game?.round, game?.correcting, game?.picture]);

export function correctDice() {
  const { game } = table.state;
  if (!game?.correcting) return;
  const { seat, faces: given } = game.correcting;
  const isFromCamera = game.picture && !game.photo;
  /** @param {number[]} faces */
  async function send(faces) {
    const taken = await answer("correct", { faces });
    if (taken && isFromCamera) askMountIfUpsideDown(given, faces);
    return taken;
  }
  askFaces({
    title: _("Correct the dice"),
    player: game.players[seat],
    faces: given,
    above: !game.by_computer && evidence(game),
    isCurrent: () => subject(table.state.game) === subject(game),
    send,
  });
}

/** @param {Game} game */
export const misreadButton = ({ correcting, picture, on_screen: onScreen }) =>
  correcting &&
  !onScreen &&
  button(picture ? _("Misread?") : _("Mistyped?"), correctDice, { key: "correct", class: { quiet: true } });
