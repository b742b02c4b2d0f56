// The house rules that the table has saved under a name: choosing, saving and deleting them.

import { change } from "../lib/access.js";
import { load } from "../lib/api.js";
import { closeDialog, openDialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { games, standardRules } from "../lib/games.js";
import { _ } from "../lib/i18n.js";
import { button } from "../lib/pieces.js";
import { reactive } from "../lib/signals.js";
import { toast } from "../lib/toast.js";

/** @import { Variant } from "../lib/games.js" */
/** @import { Chosen } from "./house-rules.js" */
/** @typedef {{ name: string, kind: string, rules: Chosen }} Saved */
/** @typedef {Variant & { rules: Chosen }} ChosenGame */

/** `lastName` is offered for saving, so that a set is soon changed, or brought back after a slip. */
const ruleStore = reactive({ saved: /** @type {Saved[]} */ ([]), lastName: "" });

export async function loadSavedRules() {
  ruleStore.saved = (await load("/api/saved-rules"))?.saved ?? [];
}

/** @type {(path: string, body: object) => Promise<boolean>} */
async function update(path, body) {
  const answer = await change(path, body);
  if (answer) ruleStore.saved = answer.saved;
  return Boolean(answer);
}

/** @param {ChosenGame} game */
function askName(game) {
  const form = reactive({ name: ruleStore.lastName });
  /** @param {Event} event */
  async function onsubmit(event) {
    event.preventDefault();
    if ((await update("/api/saved-rules", { ...game, name: form.name })) && isShowing()) closeDialog();
  }
  /** @param {Saved} set */
  const isReplaced = ({ name, kind }) =>
    kind === game.kind && name.toLowerCase() === form.name.trim().toLowerCase();
  const view = () =>
    h(
      "form.row",
      { onsubmit },
      h("input.grow", {
        "aria-label": _("Name of these rules"),
        placeholder: _("Name of these rules"),
        autocomplete: "off",
        autofocus: true,
        maxlength: games[game.kind].max_name_length,
        value: form.name,
        oninput: (/** @type {{ target: HTMLInputElement }} */ { target }) =>
          Object.assign(form, { name: target.value }),
      }),
      h("button.button.primary", ruleStore.saved.some(isReplaced) ? _("Replace") : _("Save")),
    );
  const isShowing = openDialog(_("Save these rules"), view);
}

/** @param {string} name */
async function remove(name) {
  ruleStore.lastName = name;
  if (await update("/api/saved-rules/delete", { name }))
    toast(_("Deleted. The rules are still set here, so you can save them again."));
}

/** Whether the game would be played by these rules. @type {(game: ChosenGame, rules: Chosen) => boolean} */
function follows(game, rules) {
  const all = { ...standardRules({ kind: game.kind }), ...rules };
  return Object.entries(game.rules).every(([key, value]) => all[key] === value);
}

/** @param {Variant} game */
const savedFor = ({ kind }) => ruleStore.saved.filter((set) => set.kind === kind);

/** The standard rules and each saved set. @type {(game: ChosenGame, use: (rules: Chosen) => void) => View} */
export function ruleSets(game, use) {
  /** @type {(label: string, rules: Chosen, name?: string) => View} */
  function choice(label, rules, name = "") {
    const choose = () => {
      ruleStore.lastName = name;
      use({ ...standardRules({ kind: game.kind }), ...rules });
    };
    return button(label, choose, { key: name, "aria-pressed": follows(game, rules) });
  }
  const sets = savedFor(game).map(({ name, rules }) => choice(name, rules, name));
  return (
    games[game.kind].rules.length > 0 &&
    h(
      "div.row.rule-sets",
      { role: "group", "aria-label": _("Saved rules") },
      choice(_("Standard"), standardRules(game)),
      sets,
    )
  );
}

/** Only a set that is in use can be deleted, so its rules are not lost by a slip. @param {ChosenGame} game */
export function saveOrDelete(game) {
  const inUse = savedFor(game).filter(({ rules }) => follows(game, rules));
  const quiet = { class: { quiet: true } };
  return (
    games[game.kind].rules.length > 0 &&
    h(
      "div.row.evenly.rule-sets",
      button(_("Save these rules"), () => askName(game), quiet),
      inUse.map(({ name }) =>
        button(_("Delete %(name)s", { name }), () => remove(name), { ...quiet, key: name }),
      ),
    )
  );
}
