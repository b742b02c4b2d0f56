// Changing who is who in the records.

import { change } from "../lib/access.js";
import { get } from "../lib/api.js";
import { closeDialog, openDialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { _, day } from "../lib/i18n.js";
import { button } from "../lib/pieces.js";
import { reactive } from "../lib/signals.js";
import { toast } from "../lib/toast.js";
import { form, input, labelled, select, suggestions } from "./forms.js";
import { nearNames, sameName } from "./near-names.js";

/**
 * @typedef {{ id: number, title: string, date: string }} Described
 * @typedef {{ id: string, name: string, to: string, merged: boolean, date: string, game: Described | null }} Renaming
 * @typedef {{ name: string, games: number, wins: number, last_played: string }} Person
 * @typedef {{ people: Person[], changes: Renaming[] }} People
 */

/** @param {Named} player */
export const personAddress = ({ name, computer }) =>
  `/person?${new URLSearchParams({ player: name, ...(computer && { computer }) })}`;

/** @returns {Promise<string[]>} */
export async function knownNames() {
  /** @type {People | null} */
  const found = await get("/api/people");
  return found?.people.map(({ name }) => name) ?? [];
}

/** @param {Described} game */
export const titleAndDate = ({ title, date }) => `${_(title)}, ${day(date)}`;

/** @param {Renaming} renaming */
export function told({ name, to, merged, game }) {
  if (game)
    return _("%(game)s: the seat of “%(name)s” went to “%(to)s”.", { game: titleAndDate(game), name, to });
  return merged
    ? _("“%(name)s” was merged into “%(to)s”.", { name, to })
    : _("“%(name)s” was renamed to “%(to)s”.", { name, to });
}

/** @type {(path: string, body: object, done: (people: People) => void) => Promise<void>} */
async function send(path, body, done) {
  /** @type {People | null} */
  const people = await change(path, body);
  if (!people) return;
  closeDialog();
  toast(`${told(people.changes[0])} ${_("You can undo it on the People page.")}`);
  done(people);
}

/** @type {(name: string, done: (people: People) => void) => Promise<void>} */
export async function openRename(name, done) {
  const others = (await knownNames()).filter((other) => other !== name);
  const draft = reactive({ to: name });
  /** @param {string} other */
  const offer = (other) => button(other, () => Object.assign(draft, { to: other }));
  openDialog(_("Rename or merge %(name)s", { name }), () => {
    const to = others.find((other) => sameName(other, draft.to.trim()));
    return form(
      to ? _("Merge") : _("Rename"),
      () => send("/api/people/rename", { name, to: draft.to }, done),
      labelled(_("New name"), input(draft, "to", { list: "people" })),
      suggestions(others),
      h("div.row.near-names", nearNames(name, others).map(offer)),
      h(
        "p.muted",
        { role: "status" },
        to
          ? _("All games of %(name)s will count for %(to)s.", { name, to })
          : _("The name changes in all records. To merge two people, give the other one's name."),
      ),
    );
  });
}

/** @type {(game: StoredGame, done: () => void) => Promise<void>} */
export async function openGiveSeat({ id, players }, done) {
  const others = (await knownNames()).filter((name) => !players.some((player) => player.name === name));
  const seats = players.flatMap(({ name, computer }, seat) => (computer ? [] : [[String(seat), name]]));
  const draft = reactive({ seat: seats[0][0], to: "" });
  openDialog(_("Give a seat away"), () =>
    form(
      _("Save"),
      () => send(`/api/history/${id}/give-seat`, { seat: Number(draft.seat), to: draft.to }, done),
      labelled(_("The seat of"), select(draft, "seat", seats)),
      labelled(_("Was played by"), input(draft, "to", { list: "people" })),
      suggestions(others),
      h("p.muted", _("Only this game changes.")),
    ),
  );
}
