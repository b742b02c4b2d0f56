// Taking files in: a spreadsheet of results, and a downloaded backup.

import { change } from "../lib/access.js";
import { get } from "../lib/api.js";
import { closeDialog, openDialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { _, day, list, ngettext } from "../lib/i18n.js";
import { button, link } from "../lib/pieces.js";
import { reactive } from "../lib/signals.js";
import { toast } from "../lib/toast.js";
import { form, labelled, select } from "./forms.js";
import { gameChoices, takenAs } from "./past-game.js";
import { titleAndDate } from "./renaming.js";

// Years of games over a weak Wi-Fi, into a small computer.
const PATIENCE_MS = 30 * 60_000;

/**
 * @typedef {object} Upload
 * @property {string} title
 * @property {() => string} path
 * @property {() => View} fields
 * @property {(answer: any) => View[]} report
 * @property {() => View} [below]
 */

/** @type {(upload: Upload, done: () => unknown) => void} */
function openUpload({ title, path, fields, report, below }, done) {
  const upload = reactive({
    file: /** @type {File | undefined} */ (undefined),
    lines: /** @type {View[] | null} */ (null),
  });
  /** @param {{ target: HTMLInputElement }} event */
  const onchange = ({ target }) => {
    upload.file = target.files?.[0];
  };
  async function send() {
    if (!upload.file) return toast(_("First choose a file."));
    const answer = await change(path(), upload.file, PATIENCE_MS);
    if (!answer) return;
    upload.lines = report(answer);
    done();
  }
  openDialog(title, () =>
    upload.lines
      ? h(
          "div.stack",
          { role: "status" },
          upload.lines.map((line) => line && h("p", line)),
        )
      : [
          form(_("Upload"), send, fields(), labelled(_("File"), h("input", { type: "file", onchange }))),
          below?.(),
        ],
  );
}

/** @param {() => unknown} done */
export async function openImport(done) {
  /** @type {{ id: string, date: string, games: number }[]} */
  const earlier = (await get("/api/imports"))?.imports ?? [];
  const options = reactive({ game: "", dates: "", encoding: "" });
  const encodings = [
    ["", "UTF-8"],
    ["cp1252", _("Western European (Windows-1252)")],
    ["cp1250", _("Central European (Windows-1250)")],
    ["cp1251", _("Cyrillic (Windows-1251)")],
    ["utf-16", "UTF-16"],
  ];
  /** @param {string} id */
  async function undo(id) {
    const answer = await change("/api/imports/undo", { id });
    if (!answer) return;
    closeDialog();
    toast(_("The import was undone. Games discarded: %(number)s", { number: answer.discarded }));
    done();
  }
  const earlierRows = earlier.map(({ id, date, games }) =>
    h(
      "li.row",
      h("span.grow", `${day(date)} · ${ngettext("%(count)s game", "%(count)s games", games)}`),
      button(_("Undo"), () => undo(id)),
    ),
  );
  const asInFile = ["", _("As the file says")];
  const orders = [asInFile, ["day-first", _("Day first")], ["month-first", _("Month first")]];
  /** @type {Upload} */
  const upload = {
    title: _("Import a spreadsheet"),
    path: () => `/api/import?${new URLSearchParams({ ...options })}`,
    fields: () => [
      h(
        "p",
        _(
          "A CSV file with a row for each game, under the headings “Date”, “Game” and each player's name. A table's own CSV export works too.",
        ),
      ),
      labelled(_("Game"), select(options, "game", [asInFile, ...gameChoices()])),
      labelled(_("Dates such as 03/04/2019"), select(options, "dates", orders)),
      labelled(_("Encoding"), select(options, "encoding", encodings)),
    ],
    below: () => earlier.length > 0 && [h("h3", _("Earlier imports")), h("ul.listing", earlierRows)],
    report: ({
      added,
      known,
      without_result: without,
      other_columns: columns,
      new_names: names,
      taken_as: former,
      similar,
      id,
    }) => [
      _("Games added: %(number)s", { number: added }),
      known > 0 && _("Already in the records: %(number)s", { number: known }),
      without > 0 && _("Left out for having no result: %(number)s", { number: without }),
      columns.length > 0 && _("Columns that were left out: %(names)s", { names: list(columns) }),
      names.length > 0 && _("New people: %(names)s", { names: list(names) }),
      ...takenAs(former),
      similar.length > 0 &&
        _(
          "These earlier results are not in the file, but are much like new ones. If the file corrects them, discard them:",
        ),
      ...similar.map((/** @type {import("./renaming.js").Described} */ game) =>
        link(titleAndDate(game), `/history/${game.id}`),
      ),
      id && button(_("Undo this import"), () => undo(id)),
    ],
  };
  openUpload(upload, done);
}

/** @param {() => unknown} done */
export function openRestore(done) {
  /** @type {Upload} */
  const upload = {
    title: _("Restore a backup"),
    path: () => "/api/restore",
    fields: () =>
      h(
        "p",
        _(
          "The table takes in what the backup has and it lacks. It keeps its own games, and counts none twice.",
        ),
      ),
    report: ({ added, updated, diverged, decisions }) => [
      added + updated + diverged.length + decisions === 0 &&
        _("The table already has everything that is in this backup."),
      added > 0 && _("Games added: %(number)s", { number: added }),
      updated > 0 && _("Games brought up to date: %(number)s", { number: updated }),
      decisions > 0 &&
        _("Changes to names, seasons and saved house rules: %(number)s", { number: decisions }),
      diverged.length > 0 &&
        _(
          "Games that were played on differently in the backup: %(number)s. One version counts, and the other is among the discarded games.",
          { number: diverged.length },
        ),
    ],
  };
  openUpload(upload, done);
}
