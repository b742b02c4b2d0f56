// A button for each legal move, and a form for those that need details.

import { askForMove } from "../../lib/dialog.js";
import { h } from "../../lib/dom.js";
import { games } from "../../lib/games.js";
import { _ } from "../../lib/i18n.js";
import { button } from "../../lib/pieces.js";
import { misreadButton, typeButton } from "../../table/faces.js";
import { photoButton } from "../../table/photo.js";
import { peekButton, rollButton } from "../../table/rolling.js";
import { act, answer, can, untilNextMove } from "../../table/table.js";
import { hurryButton } from "../../table/turn.js";

// Every game's page has these already.
const ELSEWHERE = "throw correct name_die hurry undo redo finish rename join leave sit_in sit_out".split(" ");
/** The table's own question takes the dice that were kept. @type {MoveField[]} */
const KEEP = [{ key: "faces", takes: "faces", required: true }];

/** A key of the API as words, translated if the catalogue has them. @param {string} key */
export const label = (key) => _(key[0].toUpperCase() + key.slice(1).replaceAll("_", " "));

/** @type {(game: Game, field: MoveField) => View} */
function input(game, { key, takes }) {
  const seats = game.players.map(({ name }, seat) => h("option", { value: seat }, name));
  const options = { name: key, autocomplete: "off", inputmode: takes === "text" ? "text" : "numeric" };
  return h(
    "label.stack",
    label(key),
    key === "seat" ? h("select", { name: key }, seats) : h("input", options),
  );
}

/** The table says what is wrong with a value. @type {(field: MoveField, typed: string) => unknown} */
function parsed({ takes, required }, typed) {
  if (takes === "faces") return [...typed.replace(/[\s,]/g, "")].map(Number);
  if (typed === "" && !required) return undefined;
  return takes === "number" && /^-?\d+$/.test(typed) ? Number(typed) : typed;
}

/** @type {(game: Game, type: string, fields: MoveField[]) => void} */
function askDetails(game, type, fields) {
  askForMove(label(type), { send: answer, isCurrent: untilNextMove() }, (send) => {
    /** @param {SubmitEvent} event */
    function onsubmit(event) {
      event.preventDefault();
      const form = new FormData(/** @type {HTMLFormElement} */ (event.target));
      const details = fields.map((field) => [field.key, parsed(field, String(form.get(field.key)).trim())]);
      send(type, Object.fromEntries(details));
    }
    const inputs = fields.map((field) => input(game, field));
    return h("form.stack", { onsubmit }, inputs, h("button.button.primary", label(type)));
  });
}

/** The ways to throw come first and stay in place, so that no other move comes under a thumb. @param {Game & { held?: number[] }} game */
export function moves(game) {
  const { secret, moves: forms } = games[game.kind];
  const counts = game.typing?.counts ?? [];
  const own = game.actions
    .filter((type) => !ELSEWHERE.includes(type))
    .map((type) => {
      const fields = type === "keep" ? KEEP : (forms[type] ?? []);
      const choose = () => (fields.length > 0 ? askDetails(game, type, fields) : act(type));
      return button(label(type), choose, { key: type, class: { primary: true } });
    });
  return [
    h(
      "div.row.evenly",
      game.typing &&
        can("throw") && [
          photoButton(),
          typeButton(),
          rollButton(game.held?.length ? Math.min(...counts) : Math.max(...counts), secret),
        ],
      peekButton(secret),
      hurryButton(),
    ),
    h("div.row.evenly.own-moves", own, misreadButton(game)),
  ];
}
