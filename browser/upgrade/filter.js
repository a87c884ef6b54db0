// Applies the filters to a guide. Whatever they hide is counted where it would have stood.

import { addressParameters } from "../shared/address.js";
import { make } from "../shared/dom.js";
import { filterTest, loadFacet, readFilters, withoutFilter } from "../shared/facets.js";
import { t } from "../shared/words.js";
import { loadRowCards } from "./files.js";
import { sectionRows } from "./parts.js";
/** @import { DataIndex } from "../shared/data.js" */
/** @import { Filters } from "../shared/facets.js" */
/** @import { NetMove } from "./combine.js" */
/** @import { Row } from "./files.js" */
/** @import { GuideSection } from "./parts.js" */

/** On this page these choose the guide, and filter nothing. */
export const PAIR_PARAMETERS = ["package", "from", "to"];

/**
 * @typedef {object} GuideFilter
 * @property {Filters} filters
 * @property {string[]} words The words and phrases that a note must have, in lower case.
 * @property {string} description As one would type it: `sig:node cache`. Empty where nothing is filtered.
 */

/** @returns {GuideFilter} */
export function requestedFilter() {
  const params = addressParameters();
  for (const name of PAIR_PARAMETERS) params.delete(name);
  const { text, filters } = readFilters(params);
  const words = [...text.replace(/^\* /, "").toLowerCase().matchAll(/"([^"]+)"|[^\s"]+/g)].map(([word, phrase]) => phrase ?? word);
  const asTyped = [...filters].map(([name, values]) => `${name}:${values.join(",")}`);
  return { filters, words, description: [...asTyped, text].join(" ").trim() };
}

/**
 * Those of `rows` whose cards have all the words. Parsing thousands of cards at each key would be slow, so the words
 * are escaped as HTML and the cards only lose their tags.
 * @param {DataIndex} index
 * @param {Row[]} rows
 * @param {string[]} words
 */
export async function rowsWithWords(index, rows, words) {
  if (!words.length) return rows;
  const escaped = words.map((word) => make("span", {}, word).innerHTML);
  const cards = await loadRowCards(index, rows);
  return rows.filter((_, at) => {
    const untagged = cards[at].replace(/<[^>]*>/g, "");
    // `innerHTML` has left the quotes in the words as they are.
    const text = untagged.replaceAll("&#39;", "'").replaceAll("&quot;", '"').replace(/\s+/g, " ").toLowerCase();
    return escaped.every((word) => text.includes(word));
  });
}

/**
 * @param {DataIndex} index
 * @param {GuideSection[]} sections
 * @param {GuideFilter} filter
 * @returns {Promise<GuideSection[]>}
 */
export async function filterSections(index, sections, { filters, words, description }) {
  if (!description) return sections;
  const [meetsAll, meetsAllButSig, sigs, worded] = await Promise.all([
    filterTest(index, filters),
    filterTest(index, withoutFilter(filters, "sig")),
    filters.has("sig") ? loadFacet(index, "sig") : [],
    rowsWithWords(index, sections.flatMap(sectionRows), words),
  ]);
  const withSig = new Set(sigs.flatMap((sig) => sig.entries));
  const withWords = new Set(worded);
  /** @param {NetMove} move */
  const showsMove = ({ name, changes }) =>
    changes.some(meetsAll) && words.every((word) => name.toLowerCase().includes(word));

  return sections.map((section) => {
    if (section.id === "affected") return section;
    /** @param {Row} row */
    const showsRow = (row) => {
      // A warning that names no SIG may concern any of them.
      const meetsFilters = !section.isMinor && !withSig.has(row.change) ? meetsAllButSig : meetsAll;
      return withWords.has(row) && meetsFilters(row.change);
    };
    const steps = section.steps
      .map((step) => ({ ...step, rows: step.rows.filter(showsRow) }))
      .filter((step) => step.leads.length || step.rows.length);
    const moves = section.moves?.filter(showsMove);

    const shown = steps.flatMap((step) => step.rows);
    const hidden = sectionRows(section).length - shown.length;
    const hiddenMoves = (section.moves?.length ?? 0) - (moves?.length ?? 0);
    const withoutSig = shown.filter((row) => !meetsAll(row.change)).length;
    const remarks = [
      hidden && t("The filters hide {count} of the notes here.", { count: hidden }),
      hiddenMoves && t("The filters hide {count} of the table’s rows.", { count: hiddenMoves }),
      withoutSig && t("Shown because they name no SIG: {notes}.", { notes: withoutSig }),
    ];
    return { ...section, steps, moves, hidden, filterRemark: remarks.filter(Boolean).join(" ") };
  });
}

/**
 * What the filters are and how much they hide. Empty where there are none.
 * @param {GuideSection[]} sections
 * @param {GuideFilter} filter
 */
export function filterSummary(sections, { description }) {
  if (!description) return "";
  const filtered = sections.filter((section) => section.id !== "affected");
  const hidden = filtered.reduce((count, section) => count + (section.hidden ?? 0), 0);
  const count = hidden + filtered.flatMap(sectionRows).length;
  return t("Filtered by {filter}, which hides {hidden} of {count} notes.", { filter: description, hidden, count });
}
