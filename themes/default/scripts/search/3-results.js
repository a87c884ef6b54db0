// From ranked entries to cards on the page.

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
   * @param {string} text
   * @param {Ranking} ranking
   */
  constructor(index, text, ranking) {
    this.index = index;
    this.ranking = ranking;
    /** The index has no positions, so a phrase is looked for in the cards that have its words. */
    this.phrases = [...text.matchAll(/"([^"]+)"/g)].map(([, phrase]) => spaced(phrase));
    this.examined = 0;
    /** @type {number[]} */
    this.confirmed = [];
  }

  /**
   * @param {DataIndex} index
   * @param {string} query The text, with its filters taken out.
   * @param {Filters} filters
   */
  static async of(index, query, filters) {
    // A pasted link to a pull request, and `owner/name#12`, ask for its number.
    const text = query.replace(/[“”„]/g, '"').replace(/(?:\S+\/(?:pulls?|merge_requests|issues)\/|[\w.-]+\/[\w.-]+#|(?<!\S)!)(\d+)\S*/g, "#$1");
    return new Results(index, text, await rank(index, text, await filterTest(index, filters)));
  }

  get hasMore() {
    return this.examined < this.ranking.entries.length;
  }

  /** In words, since with a phrase it may not be known yet. */
  get total() {
    if (!this.phrases.length) return counted(this.ranking.entries.length, "result");
    return (this.hasMore ? "At least " : "") + counted(this.confirmed.length, "result");
  }

  /**
   * The next cards: `count` of them, or a few more where there is a phrase.
   * @param {number} count
   */
  async next(count) {
    const cards = [];
    for (let batch = count; this.hasMore && cards.length < count; batch *= 2) {
      const entries = this.ranking.entries.slice(this.examined, this.examined + batch);
      const loaded = (await loadCards(this.index, entries)).map(fromCard);
      this.examined += entries.length;
      for (const [at, card] of loaded.entries()) {
        if (!this.phrases.every((phrase) => spaced(card.textContent ?? "").includes(phrase))) continue;
        this.confirmed.push(entries[at]);
        cards.push(card);
      }
    }
    return cards;
  }

  async allEntries() {
    if (!this.phrases.length) return this.ranking.entries;
    await this.next(this.ranking.entries.length);
    return this.confirmed;
  }
}

/**
 * Marks the terms wherever a word or a hump starts with one.
 * @param {Node} card
 * @param {string[]} terms
 */
function highlight(card, terms) {
  const longestFirst = terms.filter((term) => term.length > 1 || IS_UNSPACED.test(term)).sort((a, b) => b.length - a.length);
  if (!longestFirst.length) return;
  const pattern = new RegExp(longestFirst.map((term) => term.replace(/[.*+?^${}()|[\]\\]/g, "\\$&")).join("|"), "g");
  const walker = document.createTreeWalker(card, NodeFilter.SHOW_TEXT);
  /** @type {Text[]} */
  const nodes = [];
  while (walker.nextNode()) nodes.push(/** @type {Text} */ (walker.currentNode));
  for (const node of nodes) {
    const text = node.data;
    // One character for each of the text's, so that places in the two agree.
    const folded = text.replace(/[^ -~]|[A-Z]/g, (letter) => withoutAccents(letter).toLowerCase()[0] ?? " ");
    for (const { 0: found, index } of [...folded.matchAll(pattern)].reverse()) {
      const isInsideWord = /^[A-Za-z][a-z]|^\d\d/.test(text.slice(index - 1, index + 1)) && index > 0;
      if (isInsideWord || node.parentElement?.matches(".head b")) continue;
      const marked = node.splitText(index);
      marked.splitText(found.length);
      marked.replaceWith(make("mark", {}, marked.data));
    }
  }
}
