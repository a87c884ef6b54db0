// The boxes of the checklists. What the reader has ticked is kept in their browser.

import { ROOT, all, make, memory } from "../shared/dom.js";
import { t } from "../shared/words.js";
/** @import { Guide } from "./combine.js" */
/** @import { Row } from "./files.js" */

const LONGEST_TICK_LABEL = 60;

/**
 * A tick belongs to a note of one release, so two packages or sites never share one.
 * @param {Guide} guide
 * @param {Row} row
 */
export function tickKey(guide, row) {
  return `done ${new URL(`${ROOT}${guide.releases[row.release].page}#${row.id}`, location.href)}`;
}

/**
 * @param {HTMLElement} item A note.
 * @param {string} key
 */
export function addTickBox(item, key) {
  const note = item.querySelector(".text")?.textContent?.slice(0, LONGEST_TICK_LABEL) ?? "";
  const box = make("input", { type: "checkbox", "data-tick": key, "aria-label": t("Done: {note}", { note }) });
  box.checked = Boolean(memory.get(key));
  box.addEventListener("change", () => memory.set(key, box.checked ? "yes" : ""));
  item.prepend(box);
}

/**
 * Shows the ticks that are set in another tab, also while this page waited in the history.
 * @param {HTMLElement} results
 */
export function followOtherTabs(results) {
  for (const type of ["storage", "pageshow"]) {
    addEventListener(type, () => {
      const boxes = /** @type {HTMLInputElement[]} */ (all("[data-tick]", results));
      for (const box of boxes) box.checked = Boolean(memory.get(box.dataset.tick ?? ""));
      for (const section of results.children) section.dispatchEvent(new Event("change"));
    });
  }
}

/**
 * How far the reader is with a checklist, and a way to start again.
 * @param {HTMLElement} element The section.
 * @param {string[]} keys
 */
export function tickProgress(element, keys) {
  const bar = make("progress", { max: String(keys.length), "aria-hidden": "true" });
  const label = make("span");
  const clear = make("button", { type: "button", class: "quiet" }, t("Clear ticks"));
  const progress = make("p", { class: "ticks" }, bar, label, clear);
  const update = () => {
    bar.value = keys.filter((key) => memory.get(key)).length;
    label.textContent = t("{done} of {total} done", { done: bar.value, total: keys.length });
    progress.hidden = !bar.value;
  };
  element.addEventListener("change", update);
  clear.addEventListener("click", () => {
    keys.filter((key) => memory.get(key)).forEach((key) => memory.set(key, ""));
    const boxes = /** @type {HTMLInputElement[]} */ (all("[data-result] > input", element));
    boxes.forEach((box) => (box.checked = false));
    boxes[0]?.focus({ preventScroll: true });
    update();
  });
  update();
  return progress;
}
