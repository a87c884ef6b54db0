// The upgrade page. All its state is in the address, except for ticks and the reader's own files.

/** These sections need only the first file of each pack, and are drawn while the others load. */
const EARLY_SECTIONS = ["gaps", "guides", "action", "skipped"];

/** @typedef {{ guide: Guide, sections: GuideSection[], sieve: Sieve }} LaidOutGuide */

class GuidePage {
  /** Counts the times that the page was asked to draw, so that an overtaken drawing stops. */
  turn = 0;
  /** @type {OwnFile[]} */
  files = [];
  /** @type {{ files: OwnFile[], pair: string, uses: Uses } | undefined} The last reading of the files, which a filter need not repeat. */
  scanned;
  /** @type {Promise<LaidOutGuide | undefined>} */
  current = Promise.resolve(undefined);
  /** @type {Drawing | undefined} */
  drawing;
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
    this.form.after(
      this.headlines,
      ownFilesPanel((files) => {
        this.files = files;
        this.show();
      }),
    );
    // The picker chooses the package. As a filter too, "Clear filters" would switch it.
    page.querySelector("[data-facet=package]")?.remove();
    this.updateMenus = filterMenus((index) => this.unfiltered(index), () => this.show());
    this.listen();
    this.listenForFindAndPrint();
    keepInAddress(/** @type {HTMLInputElement} */ (one("input[name=q]", page)), () => this.show());
  }

  listen() {
    this.form.addEventListener("change", ({ target }) => {
      const params = new URLSearchParams(location.search);
      for (const [name, value] of new FormData(this.form)) params.set(name, String(value));
      if (target instanceof HTMLSelectElement && target.name === "package") ["from", "to"].forEach((end) => params.delete(end));
      goTo(params, true);
      this.show();
    });
    // Loading the page again would forget the reader's files.
    this.page.addEventListener("click", (event) => {
      const link = event.target instanceof Element ? event.target.closest("a[data-same-page]") : null;
      if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      history.pushState(null, "", link.getAttribute("href"));
      dispatchEvent(new PopStateEvent("popstate"));
    });
    const copy = one("[data-copy]", this.page);
    // Some browsers allow copying only straight after the click, so the markdown is fetched on the way to the button.
    copy.addEventListener("pointerenter", () => this.current.then((shown) => shown && loadFromPacks(shown.guide.packs, "markdown")).catch(() => {}));
    copy.addEventListener("click", () => this.copy(copy).catch(() => this.status.replaceChildren(loadFailure())));
  }

  /** The browser finds and prints only what is on the page, and so these bring the notes that were held back. */
  listenForFindAndPrint() {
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
    const shown = await this.current;
    if (shown) await copyWith(button, await markdownOfGuide(shown.guide, shown.sections, shown.sieve));
  }

  /**
   * What the menus count: every note of the guide that has the typed words.
   * @param {DataIndex} index
   */
  async unfiltered(index) {
    const [shown, { words, filters }] = [await this.current, requestedSieve()];
    const rows = await rowsWithWords(index, shown ? guideSections(shown.guide).flatMap(sectionRows) : [], words);
    return { entries: rows.map((row) => row.change), filters };
  }

  async show() {
    const turn = ++this.turn;
    const isWanted = () => turn === this.turn;
    this.results.dataset.state = "loading";
    this.page.classList.add("stale");
    this.updateMenus();
    this.drawn = withIndex((index) => this.draw(index, isWanted)).then(() => "done", () => "error");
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
    const [pair, sieve] = [requestedPair(releases), requestedSieve()];
    if (pair.problem) {
      showPair(this.form, releases, pair);
      return this.showProblem(make("span", { class: "notice" }, ...pair.problem));
    }
    const route = routeBetween(releases, pair.from, pair.to);
    const drawing = new Drawing(this.results, index, isWanted);
    this.drawing = drawing;
    const startsEarly = !this.files.length && !sieve.description;
    // The other packs wait for the opening, so that they do not compete with it.
    const opened = startsEarly && !location.hash ? this.drawOpening(route, drawing) : Promise.resolve();
    const packs = opened.then(() => loadRoutePacks(route));
    const whole = packs.then((loaded) => this.layOutWhole(index, route, loaded, sieve));
    this.current = whole.catch(() => undefined);
    await opened.finally(() => isWanted() && showPair(this.form, releases, pair));

    /** @type {(sections: GuideSection[], guide: Guide) => Promise<void>} */
    const drawAll = async (sections, guide) => {
      for (const section of sections) {
        await drawing.drawSection(guide, section);
        if (isWanted() && location.hash === `#cb-${section.id}`) this.reveal(section.id);
      }
    };
    /** @type {(section: GuideSection) => boolean} */
    const isEarly = ({ id }) => EARLY_SECTIONS.includes(id);
    if (startsEarly) {
      const guide = combineGuide(route, await packs, []);
      if (!isWanted()) return;
      const sections = guideSections(guide);
      this.begin(guideTitle(guide));
      this.headlines.append(...headlineLinks(sections));
      await drawAll(sections.filter(isEarly), guide);
    }
    const { guide, sections } = await whole;
    if (!isWanted()) return;
    if (!startsEarly) this.begin(guideTitle(guide));
    this.status.replaceChildren(...statusElements(guide, sections, sieve));
    this.outline.replaceChildren(...outlineLinks(sections));
    this.headlines.replaceChildren(...headlineLinks(sections));
    await drawAll(sections.filter((section) => !startsEarly || !isEarly(section)), guide);
  }

  /**
   * Fills the first screen of a long guide, until the whole checklist takes its place.
   * @param {Route} route
   * @param {Drawing} drawing
   */
  async drawOpening(route, drawing) {
    const opening = await loadOpening(route);
    if (!opening || !drawing.isWanted()) return;
    this.begin(guideTitle(opening.guide));
    for (const section of opening.sections) await drawing.drawSection(opening.guide, section);
  }

  /**
   * @param {DataIndex} index
   * @param {Route} route
   * @param {Pack[]} packs
   * @param {Sieve} sieve
   * @returns {Promise<LaidOutGuide>}
   */
  async layOutWhole(index, route, packs, sieve) {
    const guide = combineGuide(route, packs, await loadFromPacks(packs, "rest"));
    const [files, pair] = [this.files, `${index.releases} ${route.from} ${route.to}`];
    let uses = this.scanned?.files === files && this.scanned.pair === pair ? this.scanned.uses : undefined;
    if (files.length && !uses) {
      uses = await findUses(guide, files);
      this.scanned = { files, pair, uses };
    }
    return { guide, sieve, sections: await siftSections(index, guideSections(guide, uses), sieve) };
  }

  /**
   * Clears away the last guide.
   * @param {string} heading
   */
  begin(heading) {
    this.heading.textContent = heading;
    document.title = this.plainTitle.replace(/^.*?(?= · |$)/, () => heading);
    [this.results, this.status, this.outline, this.headlines].forEach((element) => element.replaceChildren());
    this.page.classList.remove("stale");
  }

  /** @param {HTMLElement} notice */
  showProblem(notice) {
    this.current = Promise.resolve(undefined);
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
    // A short section reaches the top only once there is more below it.
    let isUntouched = true;
    for (const type of ["wheel", "pointerdown", "keydown"]) addEventListener(type, () => (isUntouched = false), { once: true });
    this.drawn.then(() => isUntouched && section.scrollIntoView());
  }
}

all("[data-upgrade]").forEach((page) => new GuidePage(page));
