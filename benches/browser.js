// Times the search and the upgrade page in Chromium, with an empty cache.
import { gzipSync } from "node:zlib";
import { usersFiles } from "./inputs.js";
import { BINARY, folder, host, launch, median, quietly, repeated, timed } from "./timing.js";

const LONGEST_WAIT = 300_000;

/** Runs in the page, and notes when the first result is there and when the page says that it is done. */
function noteTimes() {
  const note = () => {
    if (document.querySelector("[data-result]")) window.firstAt ??= performance.now();
    if (document.querySelector('[data-results][data-state="done"]')) window.doneAt ??= performance.now();
  };
  new MutationObserver(note).observe(document, { subtree: true, childList: true, attributes: true });
}

/** Builds and serves a site. `visit` opens one of its pages, and gives its times and the bytes that were sent. */
async function openSite(browser, source) {
  const out = folder();
  quietly(BINARY, "build", source, "--out", out);
  let bytes = 0;
  const compressed = new Map();
  const url = await host(out, (body, response, file) => {
    if (!compressed.has(file)) compressed.set(file, gzipSync(body));
    bytes += compressed.get(file).length;
    response.setHeader("content-encoding", "gzip");
    return compressed.get(file);
  });
  const page = await browser.newPage();
  page.setDefaultTimeout(LONGEST_WAIT);
  await page.addInitScript(noteTimes);
  const visit = async (path) => {
    bytes = 0;
    await page.goto(url + path);
    await page.waitForFunction(() => window.doneAt);
    return { ...(await page.evaluate(() => ({ first: window.firstAt, done: window.doneAt }))), bytes };
  };
  return { page, visit };
}

export async function browsing(source, { queries, pair, size, names }) {
  const uses = folder(usersFiles(size, names));
  const browser = await launch();
  const { page, visit } = await openSite(browser, source);
  const searches = [];
  for (const q of queries) searches.push(await visit(`search.html?${new URLSearchParams({ q })}`));

  const visitGuide = () => visit(`upgrade.html?${new URLSearchParams(pair)}`);
  const drawHeldBack = async () => {
    await page.keyboard.press("Control+f");
    await page.waitForFunction(() => !document.querySelector(".held-back"));
  };
  const chooseFiles = async () => {
    await page.setInputFiles("input[webkitdirectory]", uses);
    await page.waitForFunction(() => document.getElementById("cb-affected") !== null);
  };
  // The first visit also pays for compressing, which a host has done before.
  await visitGuide().then(drawHeldBack);
  const guides = await repeated(visitGuide);
  const figures = {
    "search, cold (ms)": median(searches.map((search) => search.done)),
    "search, cold (kB)": median(searches.map((search) => search.bytes)) / 1000,
    "upgrade page, oldest to newest, first notes (ms)": median(guides.map((guide) => guide.first)),
    "upgrade page, oldest to newest, all sections (ms)": median(guides.map((guide) => guide.done)),
    "upgrade page, then the held-back notes (ms)": await timed(drawHeldBack, visitGuide),
    "upgrade page, own files, 0.1, 10 and 100 MB (ms)": await timed(chooseFiles, visitGuide),
  };
  await browser.close();
  return figures;
}
