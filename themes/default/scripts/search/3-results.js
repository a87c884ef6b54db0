// From ranked entries to their cards.

/**
 * @param {DataIndex} index
 * @param {number[]} entries
 * @returns {Promise<string[]>}
 */
function loadCards(index, entries) {
  const files = index.cards.split(" ");
  return Promise.all(entries.map(async (entry) => (await loadData(files[Math.floor(entry / index.cardsPerFile)]))[entry % index.cardsPerFile]));
}

/**
 * The words of a text with single spaces around each, so that a phrase is found whatever stands between its words.
 * @param {string} text
 */
function spaced(text) {
  const words = withoutAccents(text).toLowerCase().replace(new RegExp(`[${UNSPACED}]`, "g"), " $& ").match(/[\p{Alphabetic}\p{N}]+/gu);
  return ` ${words?.join(" ") ?? ""} `;
}

/** The results of one query, which are loaded a few at a time. */
class Results {
  /**
   * @param {DataIndex} index
   * @param {Query} query
   * @param {Ranking} ranking
   * @param {Set<string> | undefined} pages Those of the releases that the filters allow, where they allow only some.
   */
  constructor(index, { text, choices, excluded }, ranking, pages) {
    this.index = index;
    this.ranking = ranking;
    this.pages = pages;
    /** @type {(part: string) => boolean} */
    const isPhrase = (part) => part.startsWith('"');
    const phrases = [...text.matchAll(/"[^"]+"/g)].map(([phrase]) => [phrase]);
    /** The index has no positions, so phrases are looked for in the cards that have their words. One of each list must be there. */
    this.required = [...phrases, ...choices.filter((any) => any.some(isPhrase))].map((any) => any.map((part) => (isPhrase(part) ? spaced(part) : spaced(part).trimEnd())));
    this.forbidden = excluded.filter(isPhrase).map(spaced);
    this.examined = 0;
    /** @type {number[]} */
    this.confirmed = [];
  }

  /**
   * @param {DataIndex} index
   * @param {string} typed The text, with its filters taken out.
   * @param {Filters} filters
   * @param {string | null} [order] `newest` or `oldest`, or else the best match comes first.
   */
  static async of(index, typed, filters, order) {
    const query = readQuery(typed, filters.size > 0);
    const ranking = await rank(index, query, await filterTest(index, filters));
    // Changes are numbered in the order of their releases. All other entries come after them.
    const direction = { newest: -1, oldest: 1 }[order ?? ""];
    if (direction) ranking.entries.sort((a, b) => Number(a >= index.changes) - Number(b >= index.changes) || direction * (a - b));
    const allowed = RELEASE_FILTERS.some((name) => filters.has(name)) ? await allowedReleases(index, filters) : undefined;
    return new Results(index, query, ranking, allowed && new Set(allowed.map(({ release }) => ROOT + release.page)));
  }

  get hasMore() {
    return this.examined < this.ranking.entries.length;
  }

  get hasPhrases() {
    return this.required.length + this.forbidden.length > 0;
  }

  /** How many there are, which with a phrase may not be known yet, and what it took to find them. */
  get summary() {
    const count = this.hasPhrases ? this.confirmed.length : this.ranking.entries.length;
    if (!count) return t("No results");
    if (this.hasPhrases && this.hasMore) return t("At least {count} results", { count });
    if (this.ranking.leniency === "typo") return t("{count} results, allowing for a typo", { count });
    if (this.ranking.leniency === "partial") return t("{count} results with most of these words", { count });
    return t("{count} results", { count });
  }

  /**
   * The next cards: `count` of them, or a few more where there is a phrase. After a failure the same ones are next.
   * @param {number} count
   */
  async next(count) {
    const found = [];
    let examined = this.examined;
    for (let batch = count; examined < this.ranking.entries.length && found.length < count; batch *= 2) {
      const entries = this.ranking.entries.slice(examined, examined + batch);
      const cards = (await loadCards(this.index, entries)).map((html, at) => ({ entry: entries[at], card: fromCard(html) }));
      found.push(...cards.filter(({ card }) => !this.hasPhrases || this.meetsPhrases(spaced(card.textContent ?? ""))));
      examined += entries.length;
    }
    this.examined = examined;
    this.confirmed = this.confirmed.concat(found.map(({ entry }) => entry));
    return found.map(({ card }) => card);
  }

  /** @param {string} text */
  meetsPhrases(text) {
    const has = (/** @type {string} */ phrase) => text.includes(phrase);
    return this.required.every((any) => any.some(has)) && !this.forbidden.some(has);
  }

  async allEntries() {
    if (!this.hasPhrases) return this.ranking.entries;
    await this.next(this.ranking.entries.length);
    return this.confirmed;
  }
}
