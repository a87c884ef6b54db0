import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import axe from "axe-core";
import { EXAMPLE, REPOSITORY, build, clipboard, folder, host, launch, open, results } from "./harness.js";

const browser = await launch();
after(() => browser.close());
const site = build(EXAMPLE);
const url = await host(site);

const THEMES = ["default", "ledger", "journal"];
const PAGES = [
  "index.html", "releases/index.html", "releases/2.2.0.html", "releases/2.1.1.html", "releases/1.9.1.html", "series/index.html", "series/2.2.html",
  "pr/index.html", "pr/664.html", "authors/index.html", "authors/avocet-demo.html", "sigs/node.html", "kinds/fix.html", "components/agent.html",
  "names/index.html", "names/--spool-dir.html", "releases/2.0.0.html", "cves/index.html", "cves/cve-2099-1042.html", "docs/index.html", "docs/support.html", "docs/dependencies.html", "404.html", "search.html", "search.html?q=spool",
  "upgrade.html?from=1.9.0&to=2.1.0", "upgrade.html?from=2.0.3&to=2.2.0",
];
const long = "AVeryLongIdentifier".repeat(8);
const awkward = folder({
  "changebook.toml": `title = "A project with a name that is far too long"\naccent = "#ffee00"`,
  "a-package-with-a-long-name/CHANGELOG.md": `## 2.0.0-candidate.20240101.1 - 2024-02-01\n- ${long} \`${long}\` https://example.org/${long} (#1, @a)\n\n| A | B |\n|-|-|\n| ${long} | b |\n## 1.0.0 - 2024-01-01\n- x (#1)`,
  "b/CHANGELOG.md": "## 1.0.0 - 2024-01-05\n- y (#1)",
});
const AWKWARD_PAGES = ["index.html", "releases/index.html", "releases/b/index.html", "releases/a-package-with-a-long-name/2.0.0-candidate.20240101.1.html", "pr/1.html", "upgrade.html"];

async function faults(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"] }));
  return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.target} ${node.any[0]?.message ?? ""}`));
}

// All sites are ready before the first test, since `after` closes the browser as soon as no test is waiting.
const examples = {};
const awkwardSites = {};
for (const theme of THEMES) {
  examples[theme] = await host(build(EXAMPLE, "--theme", theme));
  awkwardSites[theme] = await host(build(awkward, "--theme", theme));
}

for (const theme of THEMES) {
  const example = examples[theme];
  const addresses = [...PAGES.map((path) => example + path), ...AWKWARD_PAGES.map((path) => awkwardSites[theme] + path)];

  async function visit(page, address) {
    await page.goto(address);
    if (/search|upgrade/.test(address)) await results(page);
    await page.$$eval("main details:not([data-facet], [data-range])", (folds) => folds.forEach((fold) => (fold.open = true)));
  }

  for (const colorScheme of ["light", "dark"]) {
    test(`axe finds nothing in the ${theme} theme, ${colorScheme}`, async (t) => {
      const page = await open(browser, t, addresses[0], { colorScheme });
      for (const address of addresses) {
        await visit(page, address);
        assert.deepEqual(await faults(page), [], address);
      }
      await visit(page, `${example}upgrade.html`);
      await page.click("[data-facet=kind] summary");
      await page.waitForSelector("[data-facet=kind] label");
      assert.deepEqual(await faults(page), [], "a filter's menu");
      await page.fill("[role=search] input", "spool");
      await page.waitForSelector("[role=option] mark");
      assert.deepEqual(await faults(page), [], "the search box's list");
    });
  }

  test(`no page of the ${theme} theme scrolls sideways at 360 px`, async (t) => {
    const page = await open(browser, t, addresses[0], { viewport: { width: 360, height: 700 } });
    for (const address of addresses) {
      await visit(page, address);
      assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= document.documentElement.clientWidth), address);
    }
  });
}

const background = (page) => page.evaluate(() => getComputedStyle(document.body).backgroundColor);

test("the chosen theme is there before any script has loaded", async (t) => {
  const page = await open(browser, t, `${url}index.html`, { colorScheme: "light" });
  const light = await background(page);
  await page.click("[aria-label='Dark theme']");
  const dark = await background(page);
  assert.notEqual(dark, light);
  await page.route("**/*.js*", (route) => route.abort());
  await page.goto(`${url}pr/664.html`);
  assert.equal(await background(page), dark);
});

test("links, code and checksums are copied, and a long page is filtered", async (t) => {
  const page = await open(browser, t, `${url}releases/2.2.0.html#cb-downloads`);
  await page.click("[aria-label='Copy this checksum'] >> nth=0");
  assert.match(await clipboard(page), /^[\da-f]{64}$/);
  await page.click("#cb-action [aria-label='Copy this code']");
  assert.match(await clipboard(page), /^\[spool\]\npath/);
  await page.hover("#pr-702");
  await page.click("#pr-702 > button");
  assert.equal(await clipboard(page), `${url}releases/2.2.0.html#pr-702`);
  await page.fill("[placeholder='Filter these notes']", "raftlog");
  assert.deepEqual(await page.locator("[data-item]:visible").allInnerTexts(), ["raftlog: 0.14.2 → 0.15.0"]);
});

test("a release can be read without scripts", async (t) => {
  const page = await open(browser, t, `${url}releases/2.2.0.html`, { javaScriptEnabled: false });
  await page.click("#cb-dependencies summary");
  for (const text of ["Tokens issued before", "raftlog"]) assert.ok(await page.isVisible(`text=${text}`), text);
});

test("the 404 page is styled at any depth, and an old address leads on", async (t) => {
  const page = await open(browser, t, `${url}a/b/c/missing.html`, { colorScheme: "dark" });
  assert.equal(await background(page), "rgb(15, 17, 22)");
  await page.goto(`${url}news/2.0/index.html`);
  await page.waitForURL(`${url}releases/2.0.0.html`);
  const sitemap = readFileSync(join(site, "sitemap.xml"), "utf8");
  assert.equal(await page.evaluate((xml) => new DOMParser().parseFromString(xml, "text/xml").querySelector("urlset > url > loc").textContent, sitemap), "https://example.org/index.html");
});

test("on a phone the outline, the checksums and the search box are in reach", async (t) => {
  const viewport = { width: 360, height: 700 };
  const page = await open(browser, t, `${url}releases/2.2.0.html`, { viewport });
  assert.ok(await page.isHidden(".outline a >> nth=0"));
  await page.click(".outline-toggle");
  await page.click(".outline a:text-is('Downloads')");
  for (const part of [".sum code", ".sum button", ".outline-toggle"]) {
    const { x, y, width } = await page.locator(part).first().boundingBox();
    assert.ok(x >= 0 && x + width <= viewport.width && y >= 0 && y < viewport.height, part);
  }
  await page.goto(`${await host(build(awkward))}pr/1.html`);
  assert.ok((await page.locator("[role=search] input").boundingBox()).width > 120);
});

test("at 360 px the tabs fit on one line in every language", async (t) => {
  const page = await open(browser, t, `${url}index.html`, { viewport: { width: 360, height: 700 } });
  for (const catalogue of readdirSync(join(REPOSITORY, "themes/default/words"))) {
    const source = folder({
      "changebook.toml": `language = "${catalogue.replace(".toml", "")}"`,
      "CHANGELOG.md": "## 1.1.0\n- Removed the `--spool-dir` flag (#1, @ann)\n## 1.0.0\n- Added the `--spool-dir` flag",
      "guide.md": "# Guide\nText.",
    });
    await page.goto(`${await host(build(source))}releases/1.1.0.html`);
    const tops = await page.$$eval(".top nav > *", (tabs) => tabs.map((tab) => tab.offsetTop));
    assert.deepEqual(tops, Array(5).fill(tops[0]), catalogue);
  }
});

test("by keyboard the outline comes before the notes", async (t) => {
  const page = await open(browser, t, `${url}releases/2.0.0.html`);
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await page.keyboard.press("Tab");
  assert.equal(await page.evaluate(() => document.activeElement.textContent), "Before you upgrade");
});

test("names are filtered by their state, which is in the address", async (t) => {
  const page = await open(browser, t, `${url}names/index.html`);
  await page.check("[name=state][value=removed]");
  await page.reload();
  assert.deepEqual([...new Set(await page.locator("[data-item]:visible .badge").allTextContents())], ["Removed"]);
  assert.match(await page.textContent(".list-filter [role=status]"), /^\d+ of \d+$/);
});

test("support ends by the reader's calendar", async (t) => {
  const page = await open(browser, t, `${url}index.html`);
  for (const [day, text] of [["2028-11-30", /is supported until/], ["2028-12-01", /ended on Nov 30, 2028/]]) {
    await page.clock.setFixedTime(`${day}T12:00:00Z`);
    await page.goto(`${url}series/2.2.html`);
    assert.match(await page.innerText("[data-end-of-life]"), text);
  }
});

test("a theme's own scripts run after the bundled ones, with their helpers, and may replace page.js", async (t) => {
  const theme = folder({
    "scripts/site/a.js": 'const mark = (text) => one("main").append(make("p", { class: "mine" }, text));',
    "scripts/site/page.js": 'mark(t("{count} results", { count: 1 }));',
    "scripts/upgrade/mine.js": 'mark("guide");',
  });
  const root = await host(build(EXAMPLE, "--theme", theme));
  const page = await open(browser, t, `${root}upgrade.html?from=2.1.0&to=2.2.0`);
  assert.match((await results(page)).join(), /Tokens issued before/);
  assert.deepEqual(await page.locator(".mine").allTextContents(), ["1 result", "guide"]);
  assert.equal(await page.locator("button.theme").count(), 0);
});

test("the scripts still run on the templates of the last release", async (t) => {
  const copy = await host(build(EXAMPLE, "--theme", join(REPOSITORY, "tests/fixtures/copied-theme")));
  const page = await open(browser, t, `${copy}search.html?q=spool`);
  assert.match((await results(page)).join(), /--spool-dir/);
  await page.goto(`${copy}upgrade.html?from=1.9.0&to=2.1.0`);
  assert.match((await results(page, "main")).join(), /--spool-dir/);
  await page.goto(`${copy}names/index.html`);
  await page.getByPlaceholder(/^Filter/).fill("--spool-dir");
  assert.deepEqual(await page.locator("[data-item]:visible > a").allInnerTexts(), ["--spool-dir"]);
  for (const path of ["index.html", "releases/2.2.0.html", "404.html"]) await page.goto(copy + path);
});

test("an address with a stray percent sign breaks nothing", async (t) => {
  const page = await open(browser, t, `${url}releases/2.2.0.html`);
  await page.fill(".list-filter input", "raftlog");
  await page.evaluate(() => new Promise((done) => (addEventListener("hashchange", done), (location.hash = "#100%"))));
  assert.equal(await page.inputValue(".list-filter input"), "raftlog");
});
