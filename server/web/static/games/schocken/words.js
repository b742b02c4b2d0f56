// What throws, halves and the end of a round are called.

import { _, ngettext } from "../../lib/i18n.js";
import { briefly } from "../../lib/names.js";

/** @param {SchockenValue} value */
export const valueName = ({ kind, number }) =>
  ({
    schock_out: _("Schock-aus"),
    jule: _("Jule"),
    schock: _("Schock %(number)s", { number }),
    general: _("General"),
    straight: _("Straight"),
  })[kind] ?? String(number);

/** @param {number} half */
export const halfName = (half) => [_("First half"), _("Second half"), _("Final")][half - 1];

/** @param {number} count */
export const chipCount = (count) => ngettext("%(count)s chip", "%(count)s chips", count);

/** @param {number} count */
export const throwCount = (count) => ngettext("%(count)s throw", "%(count)s throws", count);

/** Who took what from where. @type {(result: SchockenResult, players: Named[]) => string} */
export function payment({ worst, best, chips, from_stock: fromStock, schock_out: takesAll }, players) {
  const names = { ...briefly(players, worst), payer: best === null ? "" : briefly(players, best).name };
  if (takesAll) return _("Schock-aus! %(name)s takes all the chips.", names);
  return fromStock
    ? ngettext("%(name)s takes %(count)s chip.", "%(name)s takes %(count)s chips.", chips, names)
    : ngettext(
        "%(name)s takes %(count)s chip from %(payer)s.",
        "%(name)s takes %(count)s chips from %(payer)s.",
        chips,
        names,
      );
}
