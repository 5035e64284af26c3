// The reader's language. The server puts its catalogue in the page, and the one for English is empty.
//
// Write whole sentences with named placeholders, because other languages order their words differently.
// Babel does not find a call that is inside another of these calls, or inside a template string.

/** @typedef {Record<string, string | number | null | undefined>} Values */

export const LANGUAGE = document.documentElement.lang;
const PLACEHOLDER = /\{(\w+)\}/g;

/** By English message: its translation in each plural form. @type {Map<string, string[]>} */
const catalogue = new Map(
  Object.entries(JSON.parse(document.getElementById("catalogue")?.textContent ?? "")),
);

const plurals = new Intl.PluralRules(LANGUAGE);
const pluralForms = ["zero", "one", "two", "few", "many", "other"].filter((form) =>
  plurals.resolvedOptions().pluralCategories.some((used) => used === form),
);

/** @param {string} message @param {Values} values */
const filled = (message, values) =>
  message.replace(PLACEHOLDER, (whole, name) => String(values[name] ?? whole));

/** @param {string} message @param {Values} [values] */
export const _ = (message, values = {}) => filled(catalogue.get(message)?.[0] ?? message, values);

/** For a short message whose translation depends on where it stands. @param {string} context @param {string} message */
export const pgettext = (context, message) => catalogue.get(`${context}\x04${message}`)?.[0] ?? message;

/** Fills in `{count}` too. @param {string} singular @param {string} plural @param {number} count @param {Values} [values] */
export function ngettext(singular, plural, count, values = {}) {
  const forms = catalogue.get(singular);
  const translated = forms?.[pluralForms.indexOf(plurals.select(count))] ?? forms?.at(-1);
  return filled(translated ?? (count === 1 ? singular : plural), { count, ...values });
}

/** A translated sentence with elements, such as links, in its placeholders. @param {string} sentence @param {Record<string, Content>} values */
export const rich = (sentence, values) =>
  sentence.split(PLACEHOLDER).map((part, index) => (index % 2 ? values[part] : part));

export const COMMA = pgettext("between the items of a list", ", ");
export const BETWEEN_SENTENCES = pgettext("two sentences", "{one} {next}").replace(PLACEHOLDER, "");

/** Strings or elements with a separator between each two. @param {Content[]} items @returns {Content[]} */
export const joined = (items, separator = COMMA) =>
  items.map((item, index) => [index > 0 && separator, item]);

/** "a, b and c". @param {Content[]} items */
export const allOf = (items) =>
  items.length < 2
    ? items
    : rich(_("{items} and {last}"), { items: joined(items.slice(0, -1)), last: items.at(-1) });

/** @param {number} share From 0 to 1. */
export const percent = (share, digits = 0) =>
  share.toLocaleString(LANGUAGE, { style: "percent", minimumFractionDigits: digits });

/** In the browser's own style, if that is one of the page's language. @param {string} time @param {Intl.DateTimeFormatOptions} style */
export function dated(time, style) {
  const own = navigator.languages.filter((code) => code.split("-")[0] === LANGUAGE);
  return new Date(time).toLocaleString([...own, LANGUAGE], style);
}
