// From ranked entries to their cards.
//
// The index does not know where in an entry a word stands, so phrases are checked here, in the cards.

import { loadCards } from "../shared/cards.js";
import { fromCard } from "../shared/data.js";
import { ROOT } from "../shared/dom.js";
import { allowedReleases, filterTest, limitsReleases } from "../shared/facets.js";
import { t } from "../shared/words.js";
import { isPhrase, readQuery } from "./query.js";
import { rank } from "./ranking.js";
import { LETTER, UNSPACED, withoutAccents } from "./tokens.js";
/** @import { DataIndex } from "../shared/data.js" */
/** @import { Filters } from "../shared/facets.js" */
/** @import { Query } from "./query.js" */
/** @import { Ranking } from "./ranking.js" */

const UNSPACED_CHARACTER = new RegExp(`[${UNSPACED}]`, "g");
const PLAIN_WORD = new RegExp(`${LETTER}+`, "gu");

/**
 * `Token-lease, café` gives ` token lease cafe `, so that a phrase is found whatever stands between its words.
 * @param {string} text
 */
function spacedWords(text) {
  const words = withoutAccents(text).toLowerCase().replace(UNSPACED_CHARACTER, " $& ").match(PLAIN_WORD) ?? [];
  return ` ${words.join(" ")} `;
}

/**
 * A test of whether a card has the phrases that the query wants, and none that it excludes.
 * Nothing if the query has no phrase.
 * @param {Query} query
 * @returns {((card: DocumentFragment) => boolean) | undefined}
 */
function phraseTest({ text, choices, excluded }) {
  const phrases = text.match(/"[^"]+"/g) ?? [];
  /** @param {string} part With no space at its end, a word also matches those that it begins. */
  const wanted = (part) => (isPhrase(part) ? spacedWords(part) : spacedWords(part).trimEnd());
  const lists = [...phrases.map((phrase) => [phrase]), ...choices.filter((choice) => choice.some(isPhrase))];
  const required = lists.map((parts) => parts.map(wanted));
  const forbidden = excluded.filter(isPhrase).map(spacedWords);
  if (!required.length && !forbidden.length) return undefined;
  return (card) => {
    const words = spacedWords(card.textContent ?? "");
    /** @param {string} phrase */
    const has = (phrase) => words.includes(phrase);
    return required.every((parts) => parts.some(has)) && !forbidden.some(has);
  };
}

/**
 * @param {DataIndex} index
 * @param {string} typed The text, with its filters taken out.
 * @param {Filters} filters
 * @param {string} [order] `newest` or `oldest`, or else the best match comes first.
 */
export async function findResults(index, typed, filters, order = "") {
  const query = readQuery(typed, filters.size > 0);
  const ranking = await rank(index, query, await filterTest(index, filters));
  if (order) {
    // Changes are numbered in the order of their releases. Passages have higher numbers, and stay at the end.
    const direction = order === "newest" ? -1 : 1;
    ranking.entries.sort((a, b) => Number(a >= index.changes) - Number(b >= index.changes) || direction * (a - b));
  }
  const allowed = limitsReleases(filters) ? await allowedReleases(index, filters) : undefined;
  return new Results(index, query, ranking, allowed && new Set(allowed.map(({ release }) => ROOT + release.page)));
}

/** The results of one query, which are loaded a few at a time. */
export class Results {
  examinedCount = 0;
  /** @type {number[]} The examined entries that are results. Only a phrase can rule one out. */
  confirmed = [];

  /**
   * @param {DataIndex} index
   * @param {Query} query
   * @param {Ranking} ranking
   * @param {Set<string> | undefined} allowedPages Those of the releases that the filters allow, unless they allow all.
   */
  constructor(index, query, ranking, allowedPages) {
    this.index = index;
    this.ranking = ranking;
    this.allowedPages = allowedPages;
    this.meetsPhrases = phraseTest(query);
  }

  get hasMore() {
    return this.examinedCount < this.ranking.entries.length;
  }

  /** How many there are, which with a phrase may not be known yet, and what it took to find them. */
  get summary() {
    const count = this.meetsPhrases ? this.confirmed.length : this.ranking.entries.length;
    if (!count) return t("No results");
    if (this.meetsPhrases && this.hasMore) return t("At least {count} results", { count });
    if (this.ranking.leniency === "typo") return t("{count} results, allowing for a typo", { count });
    if (this.ranking.leniency === "mostWords") return t("{count} results with most of these words", { count });
    return t("{count} results", { count });
  }

  /**
   * The next cards: `count` of them, or a few more where there is a phrase. After a failure the same ones are next.
   * @param {number} count
   */
  async next(count) {
    const found = [];
    let examined = this.examinedCount;
    for (let batch = count; examined < this.ranking.entries.length && found.length < count; batch *= 2) {
      const entries = this.ranking.entries.slice(examined, examined + batch);
      const cards = await loadCards(this.index, entries);
      for (const [at, html] of cards.entries()) {
        const card = fromCard(html);
        if (!this.meetsPhrases || this.meetsPhrases(card)) found.push({ entry: entries[at], card });
      }
      examined += entries.length;
    }
    this.examinedCount = examined;
    this.confirmed = this.confirmed.concat(found.map(({ entry }) => entry));
    return found.map(({ card }) => card);
  }

  async allEntries() {
    if (!this.meetsPhrases) return this.ranking.entries;
    await this.next(this.ranking.entries.length);
    return this.confirmed;
  }
}
