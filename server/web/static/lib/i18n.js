// The scripts' side of the gettext catalogues; see server/i18n.py.

import messages from "/messages.js";

export const language = document.documentElement.lang;

const plurals = new Intl.PluralRules(language);
const PLURAL_FORMS = ["zero", "one", "two", "few", "many", "other"].filter((form) =>
  plurals.resolvedOptions().pluralCategories.includes(form),
);

const fill = (text, values) => text.replace(/%\((\w+)\)s/g, (_match, name) => values[name]);

export const _ = (message, values = {}) => fill(messages[message] ?? message, values);

/** The right plural for `count`, which is also the value of `%(count)s`. */
export function ngettext(singular, plural, count, values = {}) {
  const forms = messages[singular] ?? [singular, plural];
  return fill(forms[PLURAL_FORMS.indexOf(plurals.select(count))], { count, ...values });
}

export const list = (items) => new Intl.ListFormat(language).format(items.map(String));

export const percent = (share) => share.toLocaleString(language, { style: "percent" });

export const decimal = (number, options) =>
  number.toLocaleString(language, { minimumFractionDigits: 1, maximumFractionDigits: 1, ...options });

export const signed = (number) => decimal(number, { signDisplay: "exceptZero" });

export const dateAndTime = (moment) =>
  new Date(moment).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
