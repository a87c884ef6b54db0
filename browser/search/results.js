// From ranked entries to their cards.
//
// The index does not know where in an entry a word stands, so phrases are checked here, in the cards.

import { loadCards } from "../shared/cards.js";
import { fromCard } from "../shared/data.js";
import { ROOT } from "../shared/dom.js";
import { allowedReleases, filterTest, limitsReleases } from "../shared/facets.js";
import { packageNames } from "../shared/releases.js";
import { t } from "../shared/words.js";
import { isPhrase, readQuery } from "./query.js";
import { rank } from "./ranking.js";
import { LETTER, UNSPACED, withoutAccents } from "./tokens.js";
/** @import { DataIndex } from "../shared/data.js" */
/** @import { Filters } from "../shared/facets.js" */
/** @import { Release } from "../shared/releases.js" */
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
  const query = readQuery(typed);
  const [ranking, allowed = undefined] = await Promise.all([
    filterTest(index, filters).then((isAllowed) => rank(index, query, isAllowed)),
    ...(order || limitsReleases(filters) ? [allowedReleases(index, filters)] : []),
  ]);
  if (!allowed) return new Results(index, query, ranking, () => 0);
  const preference = order ? sortByRelease(ranking.entries, allowed, order === "newest") : () => 0;
  const places = new Map(allowed.map(({ release }) => [ROOT + release.page, preference(release)]));
  return new Results(index, query, ranking, (page) => places.get(page) ?? Number.MAX_SAFE_INTEGER);
}

/**
 * Sorts each entry by the release that its card is to show first: a final one if it has any. Pages come last.
 * @param {number[]} entries
 * @param {{ release: Release, entries: number[] }[]} allowed
 * @param {boolean} isNewestFirst
 * @returns {(release: Release) => number} Of a card's releases, the one with the lowest number is to come first.
 */
function sortByRelease(entries, allowed, isNewestFirst) {
  const releases = allowed.map(({ release }) => release);
  // The versions of two packages cannot be compared, so those go by their dates.
  if (packageNames(releases).length > 1) releases.sort((a, b) => a.rank - b.rank);
  const inOrder = new Map((isNewestFirst ? releases.reverse() : releases).map((release, at) => [release, at]));
  const last = releases.length;
  /** @param {Release} release */
  const placeOf = (release) => inOrder.get(release) ?? last;
  /** @param {Release} release */
  const preference = (release) => placeOf(release) + (release.isFinal ? 0 : last);
  const preferredLast = allowed.toSorted((a, b) => preference(b.release) - preference(a.release));
  const places = new Map(preferredLast.flatMap((own) => own.entries.map((entry) => [entry, placeOf(own.release)])));
  entries.sort((a, b) => (places.get(a) ?? last) - (places.get(b) ?? last));
  return preference;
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
   * @param {(page: string) => number} placeOnCard Orders the releases of a card, by their pages.
   */
  constructor(index, query, ranking, placeOnCard) {
    this.index = index;
    this.ranking = ranking;
    this.placeOnCard = placeOnCard;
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
