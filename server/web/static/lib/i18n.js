// The scripts' side of the gettext catalogues; see server/i18n.py.

import messages from "/messages.js";

export const language = document.documentElement.lang;

const plurals = new Intl.PluralRules(language);
const PLURAL_FORMS = /** @type {const} */ (["zero", "one", "two", "few", "many", "other"]).filter((form) =>
  plurals.resolvedOptions().pluralCategories.includes(form),
);

/** @type {(text: string, values: object) => string} */
const fill = (text, values) =>
  text.replace(/%\((\w+)\)s/g, (_match, name) => String(/** @type {Values} */ (values)[name]));

/** @type {(message: string, values?: object) => string} */
export function _(message, values = {}) {
  const translation = messages[message] ?? message;
  const { count } = /** @type {{ count: number }} */ (values);
  const text = Array.isArray(translation)
    ? translation[PLURAL_FORMS.indexOf(plurals.select(count))]
    : translation;
  return fill(text, values);
}

/**
 * The right plural for `count`, which is also the value of `%(count)s`.
 * @type {(singular: string, plural: string, count: number, values?: object) => string}
 */
export const ngettext = (singular, plural, count, values = {}) =>
  _(count === 1 ? singular : plural, { count, ...values });

/** What the table has to say, in this page's language. @param {Message} told */
export function worded({ message, values }) {
  const entries = Object.entries(values).map(([key, value]) => [
    key,
    key.endsWith("_term") ? _(String(value)) : value,
  ]);
  return _(message, Object.fromEntries(entries));
}

/** @param {unknown[]} items */
export const list = (items) => new Intl.ListFormat(language).format(items.map(String));

/** @param {number} share */
export const percent = (share) => share.toLocaleString(language, { style: "percent" });

/**
 * Like every whole number on the screens, it has no mark for thousands.
 * @type {(number: number, options?: Intl.NumberFormatOptions) => string}
 */
export const decimal = (number, options) =>
  number.toLocaleString(language, {
    useGrouping: false,
    minimumFractionDigits: 1,
    maximumFractionDigits: 1,
    ...options,
  });

/** @param {number} number */
export const signed = (number) => decimal(number, { signDisplay: "exceptZero" });

/** @param {string} moment */
export const dateAndTime = (moment) =>
  new Date(moment).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });

/** @param {string} date such as 2026-12-30 */
export const day = (date) => new Date(`${date}T12:00`).toLocaleDateString(language, { dateStyle: "medium" });
