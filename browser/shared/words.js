// The words of the interface. The English text is the key into the catalogue of the site's language.

export const LANGUAGE = document.documentElement.lang || "en";

/**
 * Translates: `t("{count} results", { count: 1 })` gives "1 result".
 * @param {string} text In English and in the plural, with `{name}` for each value.
 * @param {Record<string, string | number>} [values] `count` chooses the plural form.
 */
export function t(text, values = {}) {
  const entry = Object.hasOwn(WORDS, text) ? WORDS[text] : text;
  const pluralForm = () => new Intl.PluralRules(LANGUAGE).select(Number(values.count));
  const form = typeof entry === "string" ? entry : (entry[pluralForm()] ?? entry.other);
  return form.replace(/\{(\w+)\}/g, (whole, name) => values[name]?.toLocaleString(LANGUAGE) ?? whole);
}
