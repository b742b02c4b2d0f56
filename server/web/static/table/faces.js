// Typing in dice, for when the camera has not read them or has read them wrong.

import { closeDialog, openDialog, redrawDialog } from "../lib/dialog.js";
import { h, range } from "../lib/dom.js";
import { games } from "../lib/games.js";
import { _ } from "../lib/i18n.js";
import { FACES, button, dice, die } from "../lib/pieces.js";
import { act, table } from "./table.js";

/** Asks for each face, then sends them as an action of this `type`. `known` faces are filled in. */
function askFaces(title, type, known = []) {
  const count = games[table.game.kind].diceCount;
  let faces = [...known];

  async function add(face) {
    if (faces.length === count) return;
    faces.push(face);
    redrawDialog();
    if (faces.length < count) return;
    if (await act(type, { faces })) closeDialog();
    else clear(known);
  }

  function clear(kept) {
    faces = [...kept];
    redrawDialog();
  }

  const choice = (face) => h("button", { type: "button", onclick: () => add(face) }, die(face));
  openDialog(title, () => [
    h("p.typed", { "aria-live": "polite" }, dice(range(count).map((index) => faces[index]))),
    h("div.face-choices", FACES.map(choice)),
    button(_("Clear"), () => clear([]), { disabled: faces.length === 0 }),
  ]);
}

export const typeThrow = (known) => askFaces(_("Type in the dice"), "throw", known);

export const correctDice = () => askFaces(_("Correct the dice"), "correct");
