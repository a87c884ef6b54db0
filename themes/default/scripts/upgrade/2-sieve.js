// Applies the filters to a guide. Whatever they hide is counted where it would have stood.

/** Here these choose the guide, and filter nothing. */
const PAIR_PARAMETERS = ["package", "from", "to"];

/**
 * @typedef {object} Sieve
 * @property {Filters} filters
 * @property {string[]} words
 * @property {string} description As one would type it. Empty where nothing is filtered.
 */

/** @returns {Sieve} */
function requestedSieve() {
  const params = new URLSearchParams(location.search);
  for (const name of PAIR_PARAMETERS) params.delete(name);
  const { text, filters } = readFilters(params);
  const words = [...text.toLowerCase().matchAll(/"([^"]+)"|[^\s"]+/g)].map(([word, phrase]) => phrase ?? word);
  return { filters, words, description: [...[...filters].map(([name, values]) => `${name}:${values.join(",")}`), text].join(" ").trim() };
}

/**
 * Those of `rows` whose cards have all the words.
 * @param {DataIndex} index
 * @param {Row[]} rows
 * @param {string[]} words
 */
async function rowsWithWords(index, rows, words) {
  if (!words.length) return rows;
  const escaped = words.map((word) => make("i", {}, word).innerHTML);
  // As innerHTML writes text, which leaves quotes as they are.
  const texts = (await cardLoader(index)(rows)).map((card) => card.replace(/<[^>]*>/g, "").replaceAll("&#39;", "'").replaceAll("&quot;", '"').replace(/\s+/g, " ").toLowerCase());
  return rows.filter((_, at) => escaped.every((word) => texts[at].includes(word)));
}

/**
 * @param {DataIndex} index
 * @param {GuideSection[]} sections
 * @param {Sieve} sieve
 * @returns {Promise<GuideSection[]>}
 */
async function siftSections(index, sections, { filters, words, description }) {
  if (!description) return sections;
  const [isAllowed, isAllowedButForSig, sigs, worded] = await Promise.all([
    filterTest(index, filters),
    filterTest(index, new Map([...filters].filter(([name]) => name !== "sig"))),
    filters.has("sig") ? loadFacet(index, "sig") : [],
    rowsWithWords(index, sections.flatMap(sectionRows), words),
  ]);
  const [hasSig, hasWords] = [new Set(sigs.flatMap((sig) => sig.entries)), new Set(worded)];
  return sections.map((section) => {
    if (section.id === "affected") return section;
    // A warning that names no SIG may concern any of them.
    const isWarning = section.shape === "checklist" || section.id === "known-issues";
    /** @type {(row: Row) => boolean} */
    const isShown = (row) => hasWords.has(row) && (isWarning && !hasSig.has(row.change) ? isAllowedButForSig : isAllowed)(row.change);
    const steps = section.steps.map((step) => ({ ...step, rows: step.rows.filter(isShown) })).filter((step) => step.leads.length || step.rows.length);
    const shown = steps.flatMap((step) => step.rows);
    const moves = section.moves?.filter((move) => move.changes.some(isAllowed) && words.every((word) => move.name.toLowerCase().includes(word)));
    const hidden = sectionRows(section).length - shown.length;
    const [withoutSig, hiddenMoves] = [shown.filter((row) => !isAllowed(row.change)).length, (section.moves?.length ?? 0) - (moves?.length ?? 0)];
    const remarks = [
      hidden && t("The filters hide {count} of the notes here.", { count: hidden }),
      hiddenMoves && t("The filters hide {count} of the table’s rows.", { count: hiddenMoves }),
      withoutSig && t("Shown because they name no SIG: {notes}.", { notes: withoutSig }),
    ];
    return { ...section, steps, moves, hidden, filterRemark: remarks.filter(Boolean).join(" ") };
  });
}

/**
 * What the filters are and how much they hide, or nothing where there are none.
 * @param {GuideSection[]} sections
 * @param {Sieve} sieve
 */
function sieveSummary(sections, { description }) {
  const sifted = sections.filter((section) => section.id !== "affected");
  const hidden = sifted.reduce((count, section) => count + (section.hidden ?? 0), 0);
  return description && t("Filtered by {filter}, which hides {hidden} of {count} notes.", { filter: description, hidden, count: hidden + sifted.flatMap(sectionRows).length });
}
