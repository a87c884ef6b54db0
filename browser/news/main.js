// `<changebook-news>`: a button with a count of unread releases, and a panel that lists them. It runs on other sites' pages.
import { make, memory } from "../shared/dom.js";
import { STYLES } from "./styles.js";

/**
 * @typedef {object} Release As in api/latest.json.
 * @property {string | null} package
 * @property {string} version
 * @property {string | null} date
 * @property {string} page
 * @property {string | null} title
 * @property {string | null} description
 * @property {string | null} image
 * @property {{ text: string, action_required: boolean, is_security: boolean }[]} highlights
 */
/** @typedef {{ language: string, words: Record<string, string>, releases: Release[] }} News */

/** In pixels, between the panel and its button or the window's edge. */
const GAP = 8;
const TALLEST_PANEL = 600;
const ownScript = /** @type {HTMLScriptElement} */ (document.currentScript);
const root = new URL("..", ownScript.src).href;
const storageKey = `changebook-news ${root}`;

/**
 * The data is a script, since a host need not let another origin read its JSON.
 * @returns {Promise<News>}
 */
function loadNews() {
  return new Promise((resolve) => {
    const script = make("script", { src: `${root}api/latest.js`, referrerpolicy: "no-referrer" });
    script.nonce = ownScript.nonce;
    script.addEventListener("news", (event) => resolve(/** @type {CustomEvent<News>} */ (event).detail));
    document.head.append(script);
  });
}

/** @param {Release[]} releases A first visit counts only the newest. */
function unreadOf(releases) {
  const read = memory.get(storageKey)?.split(" ");
  return read ? releases.filter((release) => !read.includes(release.page)) : releases.slice(0, 1);
}

/**
 * @param {Release} release
 * @param {boolean} isUnread
 * @param {News} news
 */
function entry({ package: name, version, date, page, title, description, image, highlights }, isUnread, news) {
  const label = name ? `${name} ${version}` : version;
  /** @type {Intl.DateTimeFormatOptions} */
  const format = { year: "numeric", month: "short", day: date?.length === 10 ? "numeric" : undefined, timeZone: "UTC" };
  const facts = [title && label, date && new Date(date).toLocaleDateString(news.language, format)];
  // A description stands for the highlights, except for those that a reader must not miss.
  const items = highlights.flatMap(({ text, action_required, is_security }) => {
    const warning = action_required ? news.words["Action required"] : is_security && news.words["Security"];
    return warning ? make("li", {}, make("b", {}, `${warning}: `), text) : description ? [] : make("li", {}, text);
  });
  const parts = [
    make("small", {}, isUnread ? make("b", {}, news.words["New"]) : "", facts.filter(Boolean).join(" · ")),
    make("h3", {}, make("a", { href: root + page }, title ?? label)),
    description && make("p", {}, description),
    items.length > 0 && make("ul", {}, ...items),
    image && make("img", { loading: "lazy", referrerpolicy: "no-referrer", alt: "", src: new URL(image, root).href }),
  ];
  return make("article", {}, ...parts.map((part) => part || ""));
}

/**
 * Puts the panel below its button or above it, wherever there is more room.
 * @param {HTMLElement} panel
 * @param {HTMLElement} button
 */
function place(panel, button) {
  const { top, bottom, left } = button.getBoundingClientRect();
  const below = innerHeight - bottom;
  Object.assign(panel.style, {
    top: below >= top ? `${bottom + GAP}px` : "",
    bottom: below >= top ? "" : `${innerHeight - top + GAP}px`,
    left: `clamp(${GAP}px, ${left}px, 100% - var(--width) - ${GAP}px)`,
    maxHeight: `${Math.min(TALLEST_PANEL, Math.max(below, top) - 2 * GAP)}px`,
  });
}

/**
 * @param {HTMLElement} host
 * @param {News} news
 */
function draw(host, news) {
  const { words, releases } = news;
  const [unread, title] = [unreadOf(releases), words["What’s new"]];
  const count = make(
    "span",
    { part: "count" },
    make("b", { "aria-hidden": "true" }, String(unread.length)),
    make("span", { class: "unseen" }, words["{count} unread"].replace("{count}", String(unread.length))),
  );
  const label = make("slot", {}, title);
  const button = make("button", { type: "button", part: "button", popovertarget: "panel" }, label, unread.length ? count : "");
  const panel = make(
    "div",
    { id: "panel", part: "panel", popover: "auto", role: "dialog", "aria-label": title },
    make("h2", {}, title),
    ...releases.map((release) => entry(release, unread.includes(release), news)),
    make("a", { class: "all", href: `${root}index.html` }, `${words["All releases"]} →`),
  );
  const follow = () => place(panel, button);
  panel.addEventListener("beforetoggle", ({ newState }) => {
    const listen = newState === "open" ? addEventListener : removeEventListener;
    for (const type of ["scroll", "resize"]) listen(type, follow, true);
    if (panel.matches(":focus-within")) button.focus();
    count.remove();
    memory.set(storageKey, releases.map((release) => release.page).join(" "));
    follow();
  });
  // Blank lines between the tags would take the place of the button's own text.
  if (!host.textContent?.trim() && !host.children.length) host.replaceChildren();
  // Unlike a style element, this passes a content security policy.
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(STYLES);
  const shadow = host.attachShadow({ mode: "open" });
  shadow.adoptedStyleSheets = [sheet];
  shadow.append(make("div", { class: "frame", lang: news.language }, button, panel));
}

if (!customElements.get("changebook-news")) {
  const loading = loadNews();
  customElements.define(
    "changebook-news",
    class extends HTMLElement {
      async connectedCallback() {
        const news = await loading;
        if (!this.shadowRoot) draw(this, news);
      }
    },
  );
}
