// Buttons that copy code, checksums and links.

import { all, make } from "./dom.js";
import { t } from "./words.js";

/**
 * Copies, and says so on the button for a moment.
 * @param {HTMLElement} button
 * @param {string} text
 */
export async function copyWith(button, text) {
  try {
    await navigator.clipboard.writeText(text);
    button.dataset.said = t("Copied");
  } catch {
    button.dataset.said = t("Not allowed to copy");
  }
  setTimeout(() => delete button.dataset.said, 1500);
}

/**
 * @param {string} label
 * @param {string} icon
 * @param {() => string} text
 */
export function copyButton(label, icon, text) {
  const button = make("button", { type: "button", class: `icon copy ${icon}`, "aria-label": label, title: label });
  button.addEventListener("click", () => copyWith(button, text()));
  return button;
}

/**
 * Gives code and checksums their buttons, and lets the keyboard scroll what may be too wide.
 * @param {ParentNode} parent
 */
export function enhance(parent) {
  for (const block of all(".text pre", parent)) {
    const frame = make("div", { class: "code" });
    block.replaceWith(frame);
    frame.append(
      block,
      copyButton(t("Copy this code"), "content", () => block.textContent ?? ""),
    );
  }
  for (const wide of all(".text pre, table", parent)) wide.tabIndex = 0;
  for (const cell of all(".text td", parent)) {
    const sum = cell.textContent?.trim() ?? "";
    if (!/^(sha\d+:)?[\da-f]{32,}$/i.test(sum)) continue;
    // On a phone the table has no head, so the cell shows its column's name.
    const column = /** @type {HTMLTableCellElement} */ (cell).cellIndex;
    cell.dataset.label = cell.closest("table")?.tHead?.rows[0]?.cells[column]?.textContent ?? "";
    cell.replaceChildren(
      make(
        "span",
        { class: "sum" },
        make("code", {}, sum),
        copyButton(t("Copy this checksum"), "content", () => sum),
      ),
    );
  }
}
