// Loads what src/render/data.rs writes.

import { ROOT, all, make } from "./dom.js";
import { t } from "./words.js";

/**
 * @typedef {object} DataIndex
 * @property {number} count How many entries there are.
 * @property {number} changes How many of them, from the first on, are changes.
 * @property {string[]} firsts Where each shard of terms starts.
 * @property {string} shards Their files.
 * @property {Record<number, string>} spellings The file with the words of each length.
 * @property {number} cardsPerFile
 * @property {string} cards Their files.
 * @property {string[]} [cardFiles] The same as a list, once a card has been asked for.
 * @property {Record<string, string>} facets The file of each filter.
 * @property {string} releases The file that lists the releases.
 */

/** @type {Map<string, Promise<any>>} */
const loading = new Map();

/**
 * Runs a script once. One that failed is tried again at the next call.
 * @param {string} path From the site's root.
 * @returns {Promise<any>} What the script left in its element.
 */
export function loadScript(path) {
  const promise =
    loading.get(path) ??
    new Promise((resolve, reject) => {
      const script = make("script", { src: ROOT + path });
      script.onload = () => resolve(Reflect.get(script, "data"));
      script.onerror = () => {
        loading.delete(path);
        reject(new Error(`${path} could not be loaded`));
      };
      document.head.append(script);
    });
  loading.set(path, promise);
  return promise;
}

/** @param {string} name */
export async function loadData(name) {
  const data = await loadScript(`assets/data/${name}.js`);
  // Some hosts answer for a missing file with a page.
  if (data === undefined) throw new Error(`${name} holds no data`);
  return data;
}

/** @type {DataIndex | undefined} */
let knownIndex;

/**
 * Does `work` with the files of one deployment. If one of them is gone, the site may have been deployed again,
 * and so the work is done once more from the new index.
 * @template Result
 * @param {(index: DataIndex) => Promise<Result>} work
 */
export async function withIndex(work) {
  try {
    const included = document.getElementById("cb-index");
    knownIndex ??= (included && Reflect.get(included, "data")) ?? (await loadData("index"));
    return await work(/** @type {DataIndex} */ (knownIndex));
  } catch (error) {
    const index = await loadScript(`assets/data/index.js?${Date.now()}`);
    if (!index) throw error;
    knownIndex = index;
    return work(index);
  }
}

/**
 * Reads what src/search/postings.rs writes.
 * @param {string} text
 */
export function decodeNumbers(text) {
  const numbers = [];
  let last = 0;
  let shift = 0;
  for (let at = 0; at < text.length; at++) {
    const digit = (text[at] === "~" ? 92 : text.charCodeAt(at)) - 40;
    last += (digit & 31) << shift;
    shift = digit & 32 ? shift + 5 : 0;
    if (!shift) numbers.push(last);
  }
  return numbers;
}

/**
 * HTML that was made for a page one folder down, as it is for this page.
 * @param {string} html Sanitized when the site was built.
 */
export function fromCard(html) {
  const template = make("template");
  template.innerHTML = html;
  for (const element of all('[href^="../"], [src^="../"]', template.content)) {
    const name = element.hasAttribute("href") ? "href" : "src";
    element.setAttribute(name, ROOT + element.getAttribute(name)?.slice(3));
  }
  return template.content;
}

/** Says that loading failed, which is not the same as finding nothing. */
export function loadFailure() {
  const retry = make("button", { type: "button" }, t("Try again"));
  retry.addEventListener("click", () => location.reload());
  return make("span", { class: "notice warn" }, t("The notes could not be loaded. Check your connection."), " ", retry);
}
