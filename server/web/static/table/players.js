// Renaming players and, in a game that allows it, their coming and going.

import { openDialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { games } from "../lib/games.js";
import { _ } from "../lib/i18n.js";
import { avatar, button } from "../lib/pieces.js";
import { act, can, table } from "./table.js";

const nameField = (options) =>
  h("input.grow", {
    name: "player",
    maxlength: games[table.game.kind].max_name_length,
    autocomplete: "off",
    ...options,
  });

function row({ id, name, status }, seat) {
  const move = (type, label) => can(type) && button(label, () => act(type, { seat }), { key: type });
  const rename = async ({ target }) => {
    if (!(await act("rename", { seat, name: target.value }))) target.value = name;
  };
  return h(
    "div.row",
    { key: id, role: "group", "aria-label": name },
    avatar(name, id),
    nameField({ value: name, "aria-label": _("Name"), onchange: rename }),
    status === "playing" && move("sit_out", _("Sit out")),
    ["sitting_out", "left"].includes(status) && move("sit_in", _("Come back")),
    ["playing", "sitting_out"].includes(status) && move("leave", _("Leave")),
  );
}

async function join(event) {
  event.preventDefault();
  const form = event.target;
  if (await act("join", { name: form.player.value, seat: Number(form.seat.value) })) form.reset();
}

function newcomer(players) {
  const place = ({ name }, seat) =>
    h(
      "option",
      { value: seat + 1, selected: seat === players.length - 1 },
      _("next after %(name)s", { name }),
    );
  return h(
    "form.newcomer",
    { onsubmit: join },
    nameField({ required: true, placeholder: _("Late arrival"), "aria-label": _("Late arrival") }),
    h("select", { name: "seat", "aria-label": _("Seat"), key: players.length }, players.map(place)),
    h("button.button.primary", _("Join the game")),
  );
}

export const openPlayers = () =>
  openDialog(_("Players"), () => [
    h("div.stack.roster", table.game.players.map(row)),
    can("join") && newcomer(table.game.players),
  ]);
