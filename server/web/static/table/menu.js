// Everything that is not a move of the moment.

import { access, askForKey, invitation } from "../lib/access.js";
import { closeDialog, openDialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { games } from "../lib/games.js";
import { _ } from "../lib/i18n.js";
import { button, link } from "../lib/pieces.js";
import { correctDice, typeThrow } from "./faces.js";
import { openPlayers } from "./players.js";
import { act, can, rematch, table } from "./table.js";

export const openInvitation = () => openDialog(_("Join by phone"), invitation);

/** A menu entry that closes the menu and then does its work. */
export function entry(label, work, options) {
  const choose = () => {
    closeDialog();
    work();
  };
  return button(label, choose, { key: label, ...options });
}

const group = (title, ...entries) => h("section.menu", h("h3.eyebrow", title), entries);

const thisGame = (game) =>
  group(
    _("This game"),
    entry(_("Players"), openPlayers),
    entry(_("Type in the dice"), () => typeThrow(game.held), { disabled: !can("throw") }),
    entry(_("Correct the dice"), correctDice, { disabled: !can("correct") }),
    games[game.kind].menu?.(game),
    entry(_("Finish the game"), () => act("finish"), { disabled: !can("finish") }),
    link(_("How to play"), `/how/${game.kind}`),
  );

export const openMenu = () =>
  openDialog(_("Menu"), () => [
    table.game && thisGame(table.game),
    group(
      _("The table"),
      link(_("New game"), "/new"),
      table.game && entry(_("Rematch"), rematch),
      link(_("History"), "/history"),
      link(_("Standings"), "/standings"),
      link(_("Are the dice fair?"), "/dice"),
      access.join_url && entry(_("Join by phone"), openInvitation),
      !access.has_key && entry(_("Join the table"), askForKey),
    ),
    document.getElementById("languages").content.firstElementChild.cloneNode(true),
  ]);
