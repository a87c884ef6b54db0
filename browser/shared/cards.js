// A card is the HTML of one entry. The search and the upgrade guide show the same ones.

import { loadData } from "./data.js";
/** @import { DataIndex } from "./data.js" */

/**
 * @param {DataIndex} index
 * @param {number[]} entries
 * @returns {Promise<string[]>}
 */
export async function loadCards(index, entries) {
  const names = (index.cardFiles ??= index.cards.split(" "));
  /** @param {number} entry */
  const fileOf = (entry) => names[Math.floor(entry / index.cardsPerFile)];
  const wanted = [...new Set(entries.map(fileOf))];
  const loaded = await Promise.all(wanted.map(loadData));
  const files = new Map(wanted.map((name, at) => [name, loaded[at]]));
  return entries.map((entry) => files.get(fileOf(entry))[entry % index.cardsPerFile]);
}
