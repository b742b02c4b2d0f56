// Everything that is not a move of the moment.

import { access, askForKey } from "../lib/access.js";
import { get } from "../lib/api.js";
import { closeDialog, openDialog } from "../lib/dialog.js";
import { byId, h } from "../lib/dom.js";
import { games, howToPlay } from "../lib/games.js";
import { _ } from "../lib/i18n.js";
import { openInvitation } from "../lib/invitation.js";
import { button, link } from "../lib/pieces.js";
import { correctDice, typeThrow } from "./faces.js";
import { openPlayers } from "./players.js";
import { act, answer, can, rematch, table } from "./table.js";

/** A menu entry that closes the menu and then does its work. @type {typeof button} */
export function entry(label, work, options) {
  const choose = () => {
    closeDialog();
    work();
  };
  return button(label, choose, options);
}

/** @type {(title: string, ...entries: View[]) => View} */
const group = (title, ...entries) => h("section.menu", h("h3.eyebrow", title), entries);

/** After one of these, a list of the rounds may name other rounds or seats than the table does. */
const REWRITING = ["edit", "correct", "undo", "redo", "join"];

/** What everyone did, the latest round first. Play may go on meanwhile. @param {Game} game */
async function openTurns({ id, kind }) {
  const seen = table.state.last?.id;
  const isCurrent = () => {
    const { game, last } = table.state;
    return game?.id === id && (last?.id === seen || !REWRITING.includes(last?.type ?? ""));
  };
  const record = await get(`/api/history/${id}`, { at_once: "1" });
  if (!record) return;
  const game = table.game?.id === id ? table.game : null;
  const rounds = games[kind].turns(record, { send: answer, isCurrent }, game).reverse();
  const view = () =>
    rounds.length > 0 ? h("ol.stack.rounds", rounds) : h("p.muted", _("Nothing has been played yet."));
  openDialog(_("Turns so far"), view, { isCurrent });
}

/** Leads from the dialog that writes a round down to those written before. @param {Game} game */
export const earlierRoundsButton = (game) =>
  can("edit") && button(_("Change an earlier round"), () => openTurns(game), { class: { quiet: true } });

/** @param {Game} game */
const thisGame = (game) =>
  group(
    _("This game"),
    entry(_("Players"), openPlayers),
    entry(_("Turns so far"), () => openTurns(game)),
    entry(_("Type in the dice"), typeThrow, { disabled: !game.typing }),
    entry(_("Correct the dice"), correctDice, { disabled: !game.correcting }),
    games[game.kind].menu?.(game),
    entry(_("Finish the game"), () => act("finish"), { disabled: !can("finish") }),
    link(_("How to play"), howToPlay(game)),
  );

// The same links as at the foot of the other pages.
const languages = () => h("div", { dangerouslySetInnerHTML: { __html: byId("languages").innerHTML } });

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
      access.has_key && link(_("Camera"), "/camera"),
      access.join_url && entry(_("Join by phone"), openInvitation),
      !access.has_key && entry(_("Join the table"), askForKey),
    ),
    languages(),
  ]);
