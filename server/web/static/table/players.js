// Renaming players, and their coming and going.

import { openDialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { games, levelName } from "../lib/games.js";
import { _ } from "../lib/i18n.js";
import { briefly } from "../lib/names.js";
import { avatar, button } from "../lib/pieces.js";
import { act, answer, can, table } from "./table.js";

/** @type {(game: Game, options: object) => View} */
const nameField = ({ kind }, options) =>
  h("input.grow", {
    name: "player",
    maxlength: games[kind].max_name_length,
    autocomplete: "off",
    ...options,
  });

/** @type {(game: Game, seat: number) => View} */
function row(game, seat) {
  const player = game.players[seat];
  const { id, name, status } = player;
  /** @type {(type: string, label: string) => View} */
  const move = (type, label) => can(type) && button(label, () => act(type, { seat }), { key: type });
  /** @param {{ target: HTMLInputElement }} event */
  const rename = async ({ target }) => {
    if (!(await answer("rename", { seat, name: target.value }))) target.value = name;
  };
  return h(
    "div.row",
    { key: id, role: "group", "aria-label": name },
    avatar(player, id),
    nameField(game, { defaultValue: name, "aria-label": _("Name"), onchange: rename }),
    h(
      "div.row.evenly",
      status === "playing" && move("sit_out", _("Sit out")),
      (status === "sitting_out" || status === "left") && move("sit_in", _("Come back")),
      status !== "left" && move("leave", _("Leave")),
    ),
  );
}

/** @param {SubmitEvent} event */
async function join(event) {
  event.preventDefault();
  const form = /** @type {HTMLFormElement} */ (event.target);
  const details = {
    name: form.player.value,
    after: Number(form.seat.value),
    computer: form.level.value || null,
  };
  if (await answer("join", details)) form.reset();
}

/** @param {Game} game */
function newcomer(game) {
  const { players, kind } = game;
  const places = players.map((_player, seat) =>
    h(
      "option",
      { value: seat, defaultSelected: seat === players.length - 1 },
      _("next after %(name)s", briefly(players, seat)),
    ),
  );
  const levels = games[kind].computers.map((level) => h("option", { value: level }, levelName(level)));
  return h(
    "form.newcomer",
    { onsubmit: join },
    nameField(game, { required: true, placeholder: _("Late arrival"), "aria-label": _("Late arrival") }),
    h(
      "select",
      { name: "level", "aria-label": _("Who plays") },
      h("option", { value: "" }, _("Person")),
      levels,
    ),
    h("select", { name: "seat", "aria-label": _("Seat"), key: players.length }, places),
    h("button.button.primary", _("Join the game")),
  );
}

export function openPlayers() {
  const opened = table.game;
  const view = () => {
    const game = /** @type {Game} */ (table.game);
    const rows = game.players.map((_player, seat) => row(game, seat));
    return [h("div.stack.roster", rows), can("join") && newcomer(game)];
  };
  if (opened) openDialog(_("Players"), view, { isCurrent: () => table.game?.id === opened.id });
}
