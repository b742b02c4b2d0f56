// Taking files in: a spreadsheet of results, and a downloaded backup.

import { change } from "../lib/access.js";
import { openDialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { _, list } from "../lib/i18n.js";
import { reactive } from "../lib/signals.js";
import { toast } from "../lib/toast.js";
import { form, labelled, select } from "./forms.js";
import { gameChoices } from "./past-game.js";

// Years of games over a weak Wi-Fi, into a small computer.
const PATIENCE_MS = 30 * 60_000;

/**
 * @typedef {object} Upload
 * @property {string} title
 * @property {() => string} path
 * @property {() => View} fields
 * @property {(answer: any) => (string | false)[]} report
 */

/** @type {(upload: Upload, done: () => unknown) => void} */
function openUpload({ title, path, fields, report }, done) {
  const upload = reactive({
    file: /** @type {File | undefined} */ (undefined),
    lines: /** @type {(string | false)[] | null} */ (null),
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
      : form(_("Upload"), send, fields(), labelled(_("File"), h("input", { type: "file", onchange }))),
  );
}

/** @param {() => unknown} done */
export function openImport(done) {
  const options = reactive({ game: "", dates: "" });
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
    ],
    report: ({ added, known, without_result: without, other_columns: columns, new_names: names }) => [
      _("Games added: %(number)s", { number: added }),
      known > 0 && _("Already in the records: %(number)s", { number: known }),
      without > 0 && _("Left out for having no result: %(number)s", { number: without }),
      columns.length > 0 && _("Columns that were left out: %(names)s", { names: list(columns) }),
      names.length > 0 && _("New people: %(names)s", { names: list(names) }),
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
      _("Games added: %(number)s", { number: added }),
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
