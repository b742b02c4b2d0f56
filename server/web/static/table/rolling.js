// Dice on the screen, for someone who has none. The page throws them, and the table marks the throw.

import { openDialog } from "../lib/dialog.js";
import { h, range } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { button, dice, icon } from "../lib/pieces.js";
import { reactive } from "../lib/signals.js";
import { act, table } from "./table.js";

/** The last hidden throw of this page. No other page learns it until the game shows it. */
const cup = reactive({ faces: /** @type {number[]} */ ([]), owner: "" });

const whoseThrow = () => {
  const { game } = table.state;
  return JSON.stringify([game?.id, game?.round, game?.typing?.seat]);
};

/** The remainder favours no face by more than one part in 700 million. */
const anyFace = () => 1 + (crypto.getRandomValues(new Uint32Array(1))[0] % 6);

/** Throws so many dice. If they are `hidden`, only this page can look at them. @type {(count: number, hidden?: boolean) => Promise<void>} */
export async function roll(count, hidden = false) {
  const [faces, owner] = [range(count).map(anyFace), whoseThrow()];
  if (!(await act("throw", { faces, on_screen: true })) || !hidden) return;
  Object.assign(cup, { faces: faces.sort().reverse(), owner });
  peek();
}

/** The dice stay covered until the thrower has turned the screen away from the others. */
function peek() {
  const look = reactive({ open: false });
  const flip = () => Object.assign(look, { open: !look.open });
  const view = () => [
    h("p.whose", _("Make sure that nobody else can see this screen.")),
    h("div.peeked", dice(look.open ? cup.faces : cup.faces.map(() => null))),
    button(look.open ? _("Hide") : _("Peek"), flip, { class: { primary: true } }),
  ];
  openDialog(_("Your dice"), view, { isCurrent: () => cup.owner === whoseThrow() });
}

/** @type {(count: number, hidden?: boolean) => View} */
export const rollButton = (count, hidden) =>
  button([icon("dice"), h("span", hidden ? _("No dice? Roll here") : _("Roll"))], () => roll(count, hidden), {
    key: "roll",
    class: { quiet: hidden },
    disabled: count === 0,
    "aria-label": _("Roll on the screen"),
  });

/** For as long as this page's hidden throw is the one in play. @param {boolean} isInCup */
export const peekButton = (isInCup) =>
  isInCup && cup.owner === whoseThrow() && button(_("Peek"), peek, { key: "peek" });
