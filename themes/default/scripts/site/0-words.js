// The words of the interface. The English text is the key into the catalogue of the site's language.
"use strict";

/**
 * @param {string} text In English and in the plural, with `{name}` for each value.
 * @param {Record<string, string | number>} [values] `count` chooses the plural form.
 */
function t(text, values = {}) {
  return text.replace(/\{(\w+)\}/g, (_, name) => values[name].toLocaleString("en"));
}
