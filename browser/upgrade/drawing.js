// Puts the sections of a guide and their notes on the page, a chunk at a time, as their cards arrive.

import { enhance } from "../shared/copy.js";
import { fromCard, loadFailure } from "../shared/data.js";
import { all, make } from "../shared/dom.js";
import { t } from "../shared/words.js";
import { loadRowCards } from "./files.js";
import { sectionRows } from "./parts.js";
import { sectionFrame, stepOpening } from "./sections.js";
import { addTickBox, tickKey } from "./ticks.js";
/** @import { DataIndex } from "../shared/data.js" */
/** @import { Guide } from "./combine.js" */
/** @import { Row } from "./files.js" */
/** @import { GuideSection } from "./parts.js" */

const CHUNK_LENGTH = 100;
/** The first notes are fewer, so that they show sooner. */
export const FIRST_CHUNK_LENGTH = 20;
/** In pixels. It reserves room for the chunks that are too far from the window to be laid out. */
const USUAL_NOTE_HEIGHT = 110;
/** After so many milliseconds of drawing, the page gets a chance to paint and to answer the reader. */
const LONGEST_WORK = 16;
/** Most of a longer one is held back until the reader asks for it. */
const LONGEST_WHOLE_MINOR_SECTION = 1000;

/** @typedef {{ guide: Guide, section: GuideSection, rows: Row[] }} NoteList */

/** One attempt to draw the page. It stops when the reader asks for another guide. */
export class Drawing {
  /** @type {(() => Promise<void>)[]} Each draws the rest of one section. */
  heldBack = [];
  lastPause = 0;

  /**
   * @param {HTMLElement} parent
   * @param {DataIndex} index
   * @param {() => boolean} isWanted
   */
  constructor(parent, index, isWanted) {
    this.parent = parent;
    this.index = index;
    this.isWanted = isWanted;
  }

  /**
   * @param {Guide} guide
   * @param {GuideSection} section
   */
  async drawSection(guide, section) {
    if (!this.isWanted()) return;
    const { element, list } = sectionFrame(guide, section);
    this.parent.append(element);
    const rows = sectionRows(section);
    if (section.isMinor && rows.length > LONGEST_WHOLE_MINOR_SECTION) {
      return this.drawInPart({ guide, section, rows }, list);
    }
    this.prefetch(rows);
    for (const step of section.steps) {
      list.append(...stepOpening(guide, step));
      await this.drawNotes({ guide, section, rows: step.rows }, (chunk) => list.append(chunk));
    }
  }

  /**
   * Draws the start of a long list, or nothing while it is folded, and holds the rest back.
   * @param {NoteList} notes
   * @param {HTMLElement} list
   */
  async drawInPart(notes, list) {
    const isFolded = list instanceof HTMLDetailsElement;
    const length = isFolded ? 0 : CHUNK_LENGTH;
    await this.drawNotes({ ...notes, rows: notes.rows.slice(0, length) }, (chunk) => list.append(chunk));
    const drawRest = this.holdBack({ ...notes, rows: notes.rows.slice(length) }, list);
    if (isFolded) list.addEventListener("toggle", drawRest);
  }

  /**
   * @param {NoteList} notes
   * @param {(chunk: HTMLElement) => void} place
   */
  async drawNotes({ guide, section, rows }, place) {
    for (let first = 0; first < rows.length && this.isWanted();) {
      const own = rows.slice(first, first + (first ? CHUNK_LENGTH : FIRST_CHUNK_LENGTH));
      const cards = await loadRowCards(this.index, own);
      const items = resultElements(cards, section.id);
      if (section.shape === "checklist") items.forEach((item, at) => addTickBox(item, tickKey(guide, own[at])));
      place(
        make(
          "ul",
          { class: "changes chunk", style: `contain-intrinsic-size: auto ${own.length * USUAL_NOTE_HEIGHT}px` },
          ...items,
        ),
      );
      first += own.length;
      await this.pauseIfDue();
    }
  }

  /**
   * Ends `list` with the number of `notes`, and a button that draws them.
   * @param {NoteList} notes
   * @param {HTMLElement} list
   * @returns {() => Promise<void>} Does what the button does.
   */
  holdBack(notes, list) {
    const count = make("span");
    const button = make("button", { type: "button" }, t("Show the rest"));
    const notice = make("p", { class: "held-back" }, count, button);
    let left = notes.rows.length;
    const showCount = () => count.replaceChildren(t("{count} more notes are not shown yet.", { count: left }));
    const drawRest = async () => {
      button.replaceWith(pendingElement());
      this.prefetch(notes.rows);
      // Each change to the page costs as much as the page is long, so it gets twice as many notes each time.
      const ready = new DocumentFragment();
      let readyCount = 0;
      const showReady = () => {
        notice.before(ready);
        left -= readyCount;
        readyCount = 0;
        showCount();
      };
      await this.drawNotes(notes, (chunk) => {
        ready.append(chunk);
        readyCount += chunk.children.length;
        if (readyCount > notes.rows.length - left) showReady();
      }).finally(showReady);
      notice.remove();
    };
    /** @type {Promise<void> | undefined} */
    let drawn;
    const drawRestOnce = () => (drawn ??= drawRest().catch(() => notice.replaceChildren(count, loadFailure())));
    button.addEventListener("click", () => {
      // The button is about to go, and the keyboard should go on from here.
      const lastNote = all("[data-result]", list).at(-1);
      lastNote?.setAttribute("tabindex", "-1");
      lastNote?.focus({ preventScroll: true });
      drawRestOnce();
    });
    this.heldBack.push(drawRestOnce);
    showCount();
    list.append(notice);
    return drawRestOnce;
  }

  async drawHeldBack() {
    for (const drawRest of this.heldBack) await drawRest();
  }

  /**
   * Asks for all the files of `rows` at once. A failure is met again at the chunk that needs the file.
   * @param {Row[]} rows
   */
  prefetch(rows) {
    if (this.isWanted()) loadRowCards(this.index, rows).catch(() => {});
  }

  async pauseIfDue() {
    if (performance.now() - this.lastPause < LONGEST_WORK) return;
    await new Promise((resolve) => setTimeout(resolve));
    this.lastPause = performance.now();
  }
}

/**
 * The cards are parsed together, since starting the parser costs more than one card does.
 * @param {string[]} cards
 * @param {string} section
 */
function resultElements(cards, section) {
  // A stray `<li>` in a note would end a list item around it, but not a section.
  const parsed = fromCard(cards.map((card) => `<section>${card}</section>`).join(""));
  all(".wording", parsed).forEach((other) => other.remove());
  enhance(parsed);
  return [...parsed.children].map((card) => make("li", { "data-result": section }, ...card.childNodes));
}

export function pendingElement() {
  return make("span", { class: "pending" }, t("Loading the guide…"));
}
