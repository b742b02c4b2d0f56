import { change } from "../lib/access.js";
import { load } from "../lib/api.js";
import { byId, h } from "../lib/dom.js";
import { _, day, ngettext } from "../lib/i18n.js";
import { playerName } from "../lib/names.js";
import { button, icon } from "../lib/pieces.js";
import { mount, reactive } from "../lib/signals.js";
import { toast } from "../lib/toast.js";
import { openRename, personAddress, told } from "./renaming.js";

/** @import { People, Person, Renaming } from "./renaming.js" */

const page = reactive({ everyone: /** @type {People} */ (await load("/api/people")) });

/** @param {People} everyone */
function show(everyone) {
  page.everyone = everyone;
}

/** @param {Renaming} renaming */
async function undo({ id }) {
  const everyone = await change("/api/people/undo", { id });
  if (!everyone) return;
  show(everyone);
  toast(_("The change was taken back."));
}

/** @param {Person} person */
function personRow(person) {
  const { name, games, wins, last_played: last } = person;
  const figures = [
    ngettext("%(count)s game", "%(count)s games", games),
    ngettext("%(count)s win", "%(count)s wins", wins),
    day(last),
  ];
  return h(
    "li.row",
    { key: name },
    h(
      "a.grow",
      { href: personAddress(person) },
      playerName(person, page.everyone.people),
      h("small.muted", figures.join(" · ")),
    ),
    button(_("Rename"), () => openRename(name, show), {
      "aria-label": _("Rename or merge %(name)s", { name }),
    }),
  );
}

/** @param {Renaming} renaming */
const changeRow = (renaming) =>
  h(
    "li.row",
    { key: renaming.id },
    h("div.grow", h("p", told(renaming)), h("small.muted", day(renaming.date))),
    button([icon("undo"), _("Undo")], () => undo(renaming)),
  );

function view() {
  const { people, changes } = page.everyone;
  return [
    people.length === 0
      ? h("p.card.muted", _("No games yet."))
      : h("ul.card.listing.people", people.map(personRow)),
    changes.length > 0 && [h("h2", _("Changes")), h("ul.card.listing", changes.map(changeRow))],
  ];
}

mount(byId("content"), view);
