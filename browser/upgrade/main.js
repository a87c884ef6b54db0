// The upgrade page. All its state is in the address, except for ticks and the reader's own files.
//
// A guide is drawn in three stages, so that the first warnings show long before the last file has arrived:
//
// 1. The preview: the first screen of "Action required", from the first few batches.
// 2. The early sections, which replace it, from the first file of every batch.
// 3. All other sections, once the batches' other files are there.
//
// A filter or the reader's files need the whole guide, so with those there is only the last stage.

import { addressParameters, goTo, keepInAddress } from "../shared/address.js";
import { copyWith } from "../shared/copy.js";
import { loadData, loadFailure, withIndex } from "../shared/data.js";
import { all, isShortcut, make, one } from "../shared/dom.js";
import { filterMenus } from "../shared/filter-menus.js";
import { t } from "../shared/words.js";
import { combineGuide, loadRouteBatches, routeBetween } from "./combine.js";
import { markdownOfGuide } from "./copy.js";
import { Drawing, FIRST_CHUNK_LENGTH, pendingElement } from "./drawing.js";
import { loadFromBatches, loadBatches } from "./files.js";
import { filterSections, requestedFilter, rowsWithWords } from "./filter.js";
import { findUses } from "./impacts.js";
import { keepWhileAway, ownFilesPanel } from "./own-files.js";
import { hasVersions, requestedPair, showPair } from "./pair.js";
import { guideSections, sectionRows } from "./parts.js";
import { guideTitle, headlineLinks, outlineLinks, statusElements } from "./summary.js";
import { followOtherTabs } from "./ticks.js";
/** @import { DataIndex } from "../shared/data.js" */
/** @import { Release } from "../shared/releases.js" */
/** @import { Guide, Route } from "./combine.js" */
/** @import { Batch } from "./files.js" */
/** @import { GuideFilter } from "./filter.js" */
/** @import { OwnEntry } from "./folders.js" */
/** @import { Uses } from "./impacts.js" */
/** @import { GuideSection } from "./parts.js" */

const EARLY_SECTIONS = ["gaps", "guides", "action", "skipped"];
const FEWEST_PREVIEW_BATCHES = 2;

/** @typedef {{ guide: Guide, sections: GuideSection[], filter: GuideFilter }} LaidOutGuide */

class GuidePage {
  /** Counts the calls of `show`, so that a drawing stops when a later one has begun. */
  latestShow = 0;
  /** @type {Release[]} */
  releases = [];
  /** @type {OwnEntry[]} */
  files = [];
  /** @type {{ pair: string, uses: Uses } | undefined} The answer for `files`, or the one that Back has brought. */
  lastScan = keepWhileAway(() => this.lastScan);
  /** @type {Promise<LaidOutGuide | undefined>} */
  laidOut = Promise.resolve(undefined);
  /** @type {Drawing | undefined} */
  drawing;
  /** Gives "done" or "error" when the drawing ends. */
  drawn = Promise.resolve("done");

  /** @param {HTMLElement} page */
  constructor(page) {
    this.page = page;
    this.form = /** @type {HTMLFormElement} */ (one("form", page));
    this.results = one("[data-results]", page);
    this.status = one("[role=status]", page);
    this.outline = one(".outline", page);
    this.heading = one("h1", page);
    this.plainHeading = this.heading.textContent ?? "";
    this.plainTitle = document.title;
    this.headlines = make("nav", { class: "headlines", "aria-label": t("What to read first") });
    page.classList.add("guide");
    this.results.after(pendingElement());
    const panel = ownFilesPanel((files) => {
      this.files = files;
      this.lastScan = undefined;
      this.show();
    }, Boolean(this.lastScan));
    this.form.after(this.headlines, panel);
    // The picker chooses the package. As a filter too, "Clear filters" would switch it.
    page.querySelector("[data-facet=package]")?.remove();
    this.updateMenus = filterMenus(
      (index) => this.unfiltered(index),
      () => this.show(),
    );
    this.listenToPicker();
    this.listenToOwnLinks();
    this.listenToCopyButton();
    this.listenToFindAndPrint();
    followOtherTabs(this.results);
    keepInAddress(/** @type {HTMLInputElement} */ (one("input[name=q]", page)), () => this.show());
  }

  listenToPicker() {
    this.form.addEventListener("change", ({ target }) => {
      const params = addressParameters();
      if (target instanceof HTMLSelectElement && target.name === "package") {
        // The versions stay if the reader was asked whose they are, or if this package has them too.
        const versions = [...params.getAll("from"), ...params.getAll("to")];
        const keepsVersions = !new FormData(this.form).get("to") || hasVersions(this.releases, target.value, versions);
        if (!keepsVersions) ["from", "to"].forEach((end) => params.delete(end));
        params.set("package", target.value);
      } else {
        for (const [name, value] of new FormData(this.form)) params.set(name, String(value));
      }
      goTo(params);
      this.show();
    });
  }

  /** Links such as "Show all" must not load the page again, which would forget the reader's files. */
  listenToOwnLinks() {
    this.page.addEventListener("click", (event) => {
      const link = event.target instanceof Element ? event.target.closest("a[data-same-page]") : null;
      if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      history.pushState(null, "", link.getAttribute("href"));
      dispatchEvent(new PopStateEvent("popstate"));
    });
  }

  listenToCopyButton() {
    const button = one("[data-copy]", this.page);
    // Some browsers allow copying only straight after the click, so the markdown is fetched on the way to the button.
    button.addEventListener("pointerenter", async () => {
      const shown = await this.laidOut;
      if (shown) loadFromBatches(shown.guide.batches, "markdown").catch(() => {});
    });
    button.addEventListener("click", () => this.copy(button).catch(() => this.status.replaceChildren(loadFailure())));
  }

  /** The browser finds and prints only what is on the page, and so these bring the notes that were held back. */
  listenToFindAndPrint() {
    const printAll = () => this.drawHeldBack().then(() => print());
    one("[data-print]", this.page).addEventListener("click", printAll);
    addEventListener("keydown", (event) => {
      if (isShortcut(event, "f") || isShortcut(event, "g") || event.key === "F3") this.drawHeldBack();
      const isIncomplete = () => this.results.dataset.state === "loading" || this.results.querySelector(".held-back");
      if (!isShortcut(event, "p") || event.shiftKey || !isIncomplete()) return;
      event.preventDefault();
      printAll();
    });
    addEventListener("beforeprint", () => {
      const folds = all("details:not([open], .behind)", this.results);
      folds.forEach((fold) => fold.setAttribute("open", ""));
      addEventListener("afterprint", () => folds.forEach((fold) => fold.removeAttribute("open")), { once: true });
    });
  }

  async drawHeldBack() {
    await this.drawn;
    await this.drawing?.drawHeldBack();
  }

  /** @param {HTMLElement} button */
  async copy(button) {
    const shown = await this.laidOut;
    if (shown) await copyWith(button, await markdownOfGuide(shown.guide, shown.sections, shown.filter));
  }

  /**
   * What the menus count: every note of the guide that has the typed words.
   * @param {DataIndex} index
   */
  async unfiltered(index) {
    const shown = await this.laidOut;
    const { words, filters } = requestedFilter();
    const rows = await rowsWithWords(index, shown ? guideSections(shown.guide).flatMap(sectionRows) : [], words);
    return { entries: rows.map((row) => row.change), filters };
  }

  async show() {
    const thisShow = ++this.latestShow;
    const isWanted = () => thisShow === this.latestShow;
    this.results.dataset.state = "loading";
    this.page.classList.add("stale");
    this.updateMenus();
    this.drawn = withIndex((index) => this.draw(index, isWanted)).then(
      () => "done",
      () => "error",
    );
    const state = await this.drawn;
    if (!isWanted()) return;
    if (state === "error") this.showProblem(loadFailure());
    this.results.dataset.state = state;
  }

  /**
   * @param {DataIndex} index
   * @param {() => boolean} isWanted
   */
  async draw(index, isWanted) {
    /** @type {Release[]} */
    const releases = await loadData(index.releases);
    if (!isWanted()) return;
    this.releases = releases;
    const pair = requestedPair(releases);
    if (pair.problem) {
      showPair(this.form, releases, pair);
      return this.showProblem(make("span", { class: "notice" }, ...pair.problem));
    }
    const route = routeBetween(releases, pair);
    const filter = requestedFilter();
    const drawing = new Drawing(this.results, index, isWanted);
    this.drawing = drawing;
    const isStaged = !this.files.length && !this.lastScan && !filter.description;

    // The other batches wait for the preview, so that they do not slow its files down.
    const previewed = isStaged && !location.hash ? this.drawPreview(route, drawing) : Promise.resolve();
    const batches = previewed.then(() => loadRouteBatches(route));
    const whole = batches.then((loaded) => this.layOutWhole(index, route, loaded, filter));
    this.laidOut = whole.catch(() => undefined);
    await previewed.finally(() => isWanted() && showPair(this.form, releases, pair));
    if (isStaged) await this.drawEarlySections(combineGuide(route, await batches, []), drawing);

    const { guide, sections } = await whole;
    if (!isWanted()) return;
    if (!isStaged) this.begin(guideTitle(guide));
    this.status.replaceChildren(...statusElements(guide, sections, filter));
    this.outline.replaceChildren(...outlineLinks(sections));
    this.headlines.replaceChildren(...headlineLinks(sections));
    const undrawn = isStaged ? sections.filter(({ id }) => !EARLY_SECTIONS.includes(id)) : sections;
    await this.drawSections(guide, undrawn, drawing);
  }

  /**
   * @param {Route} route
   * @param {Drawing} drawing
   */
  async drawPreview(route, drawing) {
    const preview = await loadPreview(route);
    if (!preview || !drawing.isWanted()) return;
    this.begin(guideTitle(preview.guide));
    await this.drawSections(preview.guide, preview.sections, drawing);
  }

  /**
   * @param {Guide} guide It has only its checklists.
   * @param {Drawing} drawing
   */
  async drawEarlySections(guide, drawing) {
    if (!drawing.isWanted()) return;
    const sections = guideSections(guide);
    this.begin(guideTitle(guide));
    this.headlines.append(...headlineLinks(sections));
    const early = sections.filter(({ id }) => EARLY_SECTIONS.includes(id));
    await this.drawSections(guide, early, drawing);
  }

  /**
   * @param {Guide} guide
   * @param {GuideSection[]} sections
   * @param {Drawing} drawing
   */
  async drawSections(guide, sections, drawing) {
    for (const section of sections) {
      await drawing.drawSection(guide, section);
      if (drawing.isWanted() && location.hash === `#cb-${section.id}`) this.reveal(section.id);
    }
  }

  /**
   * @param {DataIndex} index
   * @param {Route} route
   * @param {Batch[]} batches
   * @param {GuideFilter} filter
   * @returns {Promise<LaidOutGuide>}
   */
  async layOutWhole(index, route, batches, filter) {
    const guide = combineGuide(route, batches, await loadFromBatches(batches, "rest"));
    const uses = await this.usesIn(index, guide);
    return { guide, filter, sections: await filterSections(index, guideSections(guide, uses), filter) };
  }

  /**
   * @param {DataIndex} index
   * @param {Guide} guide
   */
  async usesIn(index, guide) {
    const { files, lastScan } = this;
    const pair = `${index.releases} ${guide.from} ${guide.to}`;
    if (lastScan?.pair === pair) return lastScan.uses;
    if (!files.length) return undefined;
    const uses = await findUses(guide, files);
    if (files === this.files) this.lastScan = { pair, uses };
    return uses;
  }

  /**
   * Clears away the last guide.
   * @param {string} heading
   */
  begin(heading) {
    this.heading.textContent = heading;
    // "Upgrade guide · Tern" keeps its second part.
    document.title = this.plainTitle.replace(/^.*?(?= · |$)/, () => heading);
    [this.results, this.status, this.outline, this.headlines].forEach((element) => element.replaceChildren());
    this.page.classList.remove("stale");
  }

  /** @param {HTMLElement} notice */
  showProblem(notice) {
    this.laidOut = Promise.resolve(undefined);
    this.begin(this.plainHeading);
    this.status.append(notice);
  }

  /**
   * Goes to the section that the address names. It did not exist when the browser looked for it.
   * @param {string} id
   */
  reveal(id) {
    const section = one(`#cb-${id}`);
    if (section instanceof HTMLDetailsElement) section.open = true;
    section.scrollIntoView();
    // A short section can reach the top only once there is more below it. By then the reader may have moved on.
    let hasMovedOn = false;
    for (const type of ["wheel", "pointerdown", "keydown"]) {
      addEventListener(type, () => (hasMovedOn = true), { once: true });
    }
    this.drawn.then(() => hasMovedOn || section.scrollIntoView());
  }
}

/**
 * The gaps and the first notes that need action. It loads twice as many batches each time, until it has such a note.
 * It gives up at half of the batches, since the rest would hardly take longer.
 * @param {Route} route
 */
async function loadPreview(route) {
  const byBatch = [...Map.groupBy(route.path, (release) => route.releases[release].batch).values()];
  for (let count = FEWEST_PREVIEW_BATCHES; count * 2 <= byBatch.length; count *= 2) {
    const path = byBatch.slice(0, count).flat();
    const guide = combineGuide({ ...route, path, bypassed: [], after: [] }, await loadBatches(route.releases, path), []);
    guide.fresh = guide.fresh.filter((row) => row.part === "action").slice(0, FIRST_CHUNK_LENGTH);
    if (!guide.fresh.length) continue;
    const sections = guideSections(guide).filter(({ id }) => id === "gaps" || id === "action");
    return { guide, sections: sections.map((section) => ({ ...section, isPartial: true })) };
  }
  return undefined;
}

all("[data-upgrade]").forEach((page) => new GuidePage(page));
