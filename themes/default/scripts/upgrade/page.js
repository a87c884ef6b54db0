// The upgrade page. All its state is in the address.

/**
 * The package and the two releases that the address asks for. What it leaves out is filled in with a likely choice.
 * @param {Release[]} releases
 * @param {URLSearchParams} params
 */
function askedPair(releases, params) {
  const names = [...new Set(releases.map((release) => release.package))];
  const given = ["from", "to"].map((end) => params.get(end) ?? "");
  const name = params.get("package") ?? names.find((name) => given.every((version) => !version || findRelease(releases, name, version) >= 0)) ?? names[0];
  const own = [...releases.keys()].filter((at) => releases[at].package === name);
  /** @type {(among: number[]) => number | undefined} */
  const newest = (among) => among.findLast((at) => releases[at].status === "final") ?? among.at(-1);
  const to = given[1] ? findRelease(releases, name, given[1]) : (newest(own) ?? -1);
  const earlier = own.filter((at) => at < to);
  // Someone who asks about one release wants what led to it. With no question at all, a whole series is a better sample.
  const before = to < 0 ? [] : [...lineageOf(releases, releases[to].previous)];
  const likely = given[1] ? (before.find((at) => releases[at].isFinal || !releases[to].isFinal) ?? before[0]) : newest(earlier.filter((at) => releases[at].series !== releases[to].series));
  const from = given[0] ? findRelease(releases, name, given[0]) : (likely ?? earlier[0] ?? to);
  return { names, name, own, given, from, to };
}

/**
 * A link to this page with some of its state changed.
 * @param {string} label
 * @param {Record<string, string>} changes
 */
function linkWith(label, changes) {
  const params = new URLSearchParams(location.search);
  for (const [name, value] of Object.entries(changes)) params.set(name, value);
  return make("a", { href: `?${params}` }, label);
}

/**
 * What is wrong with the pair, if anything.
 * @param {Release[]} releases
 * @param {ReturnType<typeof askedPair>} pair
 * @returns {(Node | string)[] | undefined}
 */
function problemWith(releases, { name, own, given, from, to }) {
  if (!own.length) return [`There is no package ${name}.`];
  const unknown = [from, to].findIndex((release, end) => release < 0 && given[end]);
  if (unknown >= 0) {
    const [versions, wanted] = [own.map((at) => releases[at].version), given[unknown].replace(/^v/, "")];
    const place = versions.findLastIndex((version) => version.localeCompare(wanted, "en", { numeric: true }) < 0) + 1;
    const nearest = versions.slice(Math.max(0, place - 2), place + 2).map((version) => linkWith(version, { [unknown ? "to" : "from"]: version }));
    return [`There is no release ${given[unknown]}. The nearest are `, ...nearest.flatMap((link, at) => (at ? [", ", link] : [link])), "."];
  }
  const [newer, older] = [releases[from].version, releases[to].version];
  if (from > to) return [`${newer} is newer than ${older}. `, linkWith(`See the upgrade from ${older} to ${newer}`, { from: older, to: newer }), "."];
  return from === to ? ["Choose two different versions."] : undefined;
}

/**
 * @param {HTMLFormElement} form
 * @param {Release[]} releases
 * @param {ReturnType<typeof askedPair>} pair
 */
function fillPicker(form, releases, { names, name, own, from, to }) {
  const [packages, ...ends] = /** @type {HTMLSelectElement[]} */ (all("select", form));
  packages.replaceChildren(...names.map((other) => new Option(other || "(the project)", other, false, other === name)));
  one("label", form).hidden = packages.disabled = names.length < 2;
  ends.forEach((select, end) => {
    select.replaceChildren(...own.toReversed().map((at) => new Option(releases[at].version)));
    select.value = releases[[from, to][end]]?.version ?? "";
  });
}

/** @param {HTMLElement} page */
function upgradePage(page) {
  const form = /** @type {HTMLFormElement} */ (one("form", page));
  const [results, status, outline, heading, copy] = ["[data-results]", "[role=status]", ".outline", "h1", "[data-copy]"].map((selector) => one(selector, page));
  /** @type {{ guide: Guide, parts: Part[] } | undefined} */
  let shown;
  let turn = 0;

  /** @param {DataIndex} index */
  async function load(index) {
    const params = new URLSearchParams(location.search);
    /** @type {Release[]} */
    const releases = await loadData(index.releases);
    const pair = askedPair(releases, params);
    const problem = problemWith(releases, pair);
    // Here these choose the guide, and filter nothing.
    for (const name of ["from", "to", "package"]) params.delete(name);
    const { text, filters } = readFilters(params);
    const words = [...text.toLowerCase().matchAll(/"([^"]+)"|[^\s"]+/g)].map(([word, phrase]) => phrase ?? word);
    const escaped = words.map((word) => make("i", {}, word).innerHTML);
    /** @type {(row: Row) => string} As innerHTML writes text, which leaves quotes as they are. */
    const textOf = (row) => row.card.replace(/<[^>]*>/g, "").replaceAll("&#39;", "'").replaceAll("&quot;", '"').replace(/\s+/g, " ").toLowerCase();
    /** @type {(row: Row) => boolean} */
    const hasWords = (row) => {
      const text = escaped.length ? textOf(row) : "";
      return escaped.every((word) => text.includes(word));
    };
    const [guide, isAllowed] = await Promise.all([problem ? undefined : loadGuide(releases, pair.from, pair.to), filterTest(index, filters)]);
    return { releases, pair, problem, guide, filters, hasWords, isAllowed };
  }

  const updateMenus = filterMenus(async (index) => {
    const { guide, filters, hasWords } = await load(index);
    return { entries: guide?.fresh.filter(hasWords).map((row) => row.change) ?? [], filters };
  }, show);

  async function show() {
    const own = ++turn;
    results.dataset.state = "loading";
    updateMenus();
    const loaded = await withIndex(load).catch(() => undefined);
    if (own !== turn) return;
    if (loaded) fillPicker(form, loaded.releases, loaded.pair);
    const guide = loaded?.guide;
    shown = guide && { guide, parts: partsOf(guide, (row) => loaded.isAllowed(row.change) && loaded.hasWords(row)) };
    const parts = shown?.parts ?? [];
    outline.replaceChildren(...parts.map((part) => make("a", { href: `#cb-${part.id}` }, `${part.title} `, make("small", {}, countOf(part).toLocaleString("en")))));
    heading.textContent = guide ? `Upgrade ${loaded.pair.name} from ${guide.releases[guide.from].version} to ${guide.releases[guide.to].version}`.replace("  ", " ") : "Upgrade guide";
    if (guide) {
      status.replaceChildren(...summaryOf(guide, parts));
      await drawParts(results, guide, parts);
    } else {
      status.replaceChildren(loaded?.problem ? make("span", { class: "notice" }, ...loaded.problem) : loadFailure());
      results.replaceChildren();
    }
    if (own === turn) results.dataset.state = loaded ? "done" : "error";
  }

  form.addEventListener("change", ({ target }) => {
    const params = new URLSearchParams(location.search);
    for (const [name, value] of new FormData(form)) params.set(name, String(value));
    if (target instanceof HTMLSelectElement && target.name === "package") ["from", "to"].forEach((end) => params.delete(end));
    goTo(params, true);
    show();
  });
  copy.addEventListener("click", () => shown && copyWith(copy, guideMarkdown(heading.textContent ?? "", shown.guide, shown.parts)));
  one("[data-print]", page).addEventListener("click", () => print());
  addEventListener("beforeprint", () => all("details.lead", page).forEach((lead) => lead.setAttribute("open", "")));
  keepInAddress(/** @type {HTMLInputElement} */ (one("input[name=q]", page)), show);
}

/**
 * How much is on the way, and how much of it the filters hide.
 * @param {Guide} guide
 * @param {Part[]} parts
 */
function summaryOf(guide, parts) {
  const hidden = guide.fresh.length + guide.already.length + guide.later.length + guide.skipped.length - parts.reduce((count, part) => count + countOf(part), 0);
  const links = guide.path.map((release) => make("a", { href: ROOT + guide.releases[release].page }, guide.releases[release].version));
  const way = links.length > 12 ? [links[0], " to ", links[links.length - 1]] : links.flatMap((link, at) => (at ? [", ", link] : [link]));
  const warning = hidden ? [" ", make("strong", {}, `The filters hide ${counted(hidden, "note")}.`)] : [];
  return [`${counted(guide.fresh.length, "change")} in ${counted(guide.path.length, "release")}: `, ...way, ".", ...warning];
}

all("[data-upgrade]").forEach(upgradePage);
