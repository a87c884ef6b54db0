// Announcements, the element for other sites, and what a page shows on a phone or without scripts.
import assert from "node:assert/strict";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import axe from "axe-core";
import { EXAMPLE, build, folder, host, launch, open } from "./harness.js";

const browser = await launch();
after(() => browser.close());
const PHONE = { width: 360, height: 700 };
const themes = {};
for (const theme of ["default", "ledger", "journal"]) themes[theme] = await host(build(EXAMPLE, "--theme", theme));
const url = themes.default;

const OLD = "## 1.1.0 - 2024-02-01\n- Escape `<img src=x onerror=alert(1)>` in Zürich\n## 1.0.0 - 2024-01-01\n- First\n";
const site = build(folder({ "CHANGELOG.md": OLD }));
const notes = await host(site);
const styles = "* { color: #a00; font: 40px serif; letter-spacing: 5px; } button, h2, a { display: none; }";
const app = await host(
  folder({
    "app.html": `<!doctype html><html lang="en"><meta charset="iso-8859-1"><title>App</title>
<meta http-equiv="content-security-policy" content="default-src 'self' ${new URL(notes).origin}"><link rel="stylesheet" href="app.css">
<script src="${notes}assets/whats-new.js"></script><main><h1>App</h1><p><changebook-news>\n</changebook-news></p></main>`,
    "app.css": styles,
    "404.html": "",
  }),
);
const series = Array.from({ length: 8 }, (_, minor) => `1.${8 - minor}`);
const supported = await host(
  build(
    folder({
      "CHANGELOG.md": series.map((name) => `## ${name}.1 - 2020-01-02\n- Fix ${name}\n## ${name}.0 - 2020-01-01\n- Add ${name}\n`).join(""),
      "changebook.toml": series.map((name) => `[series."${name}"]\nend_of_life = 2021-06-30\n`).join(""),
    }),
  ),
);
const advisories = Array.from({ length: 50 }, (_, number) => `CVE-2099-${1000 + number}`).join(" ");
const crowded = await host(build(folder({ "CHANGELOG.md": `## 1.0.0\n- Fix ${advisories} (#7, @ann)\n` })));

async function faults(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"] }));
  return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.target}`));
}

test("the element works by keyboard on another origin, whatever that page's styles, encoding and policy are", async (t) => {
  assert.ok(gzipSync(readFileSync(join(site, "assets/whats-new.js"))).length < 5000);
  const page = await open(browser, t, `${app}app.html`, { viewport: PHONE });
  await page.getByRole("button", { name: "What’s new 1 unread" }).waitFor();
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  const panel = page.getByRole("dialog");
  assert.match(await panel.innerText(), /Escape <img src=x onerror=alert\(1\)> in Zürich/);
  const { x, width } = await panel.boundingBox();
  assert.ok(x >= 0 && x + width <= PHONE.width);
  const look = (element) => [getComputedStyle(element).fontSize, getComputedStyle(element).letterSpacing];
  assert.deepEqual(await panel.evaluate(look), ["14px", "normal"]);
  assert.deepEqual(await page.locator("main > p").evaluate(look), ["40px", "5px"]);
  assert.deepEqual(await faults(page), []);
  await page.keyboard.press("Tab");
  assert.equal(await page.locator("a:focus").getAttribute("href"), `${notes}releases/1.1.0.html`);
  await page.keyboard.press("Escape");
  assert.ok((await panel.isHidden()) && (await page.locator("button:focus").isVisible()));
  assert.deepEqual(await page.context().cookies(), []);

  await page.reload();
  await page.getByRole("button", { name: "What’s new", exact: true }).waitFor();
  cpSync(build(folder({ "CHANGELOG.md": `## 1.3.0\n- Third\n## 1.2.0\n- Second\n${OLD}` })), site, { recursive: true });
  await page.reload();
  await page.getByRole("button", { name: "What’s new 2 unread" }).waitFor();
});

for (const [theme, root] of Object.entries(themes)) {
  test(`in the ${theme} theme, an announcement leaves what needs action in the first screen, and a jump lands in view`, async (t) => {
    const page = await open(browser, t, `${root}releases/2.2.0.html`, { viewport: PHONE });
    const { y, height } = await page.locator(".heads-up").boundingBox();
    assert.ok(y + height <= PHONE.height, `${y}`);
    await page.click(".heads-up a");
    const [bar, target] = [await page.locator(".outline").boundingBox(), await page.locator("#cb-action").boundingBox()];
    assert.ok(target.y >= bar.y + bar.height && target.y < 200, `${target.y}`);
  });

  test(`in the ${theme} theme, the home page offers the feeds`, async (t) => {
    const page = await open(browser, t, `${root}index.html`, { viewport: PHONE });
    await page.click("summary:text-is('Subscribe')");
    assert.deepEqual(await page.locator(".subscribe code").allInnerTexts(), ["https://example.org/atom.xml", "https://example.org/security.xml"]);
    const { x, width } = await page.locator(".subscribe > div").boundingBox();
    assert.ok(x >= 0 && x + width <= PHONE.width);
  });

  test(`in the ${theme} theme, a phone without scripts shows the site's name and the title`, async (t) => {
    const page = await open(browser, t, `${root}releases/2.2.0.html`, { viewport: PHONE, javaScriptEnabled: false });
    assert.ok((await page.locator(".brand span").boundingBox()).width > 25);
    assert.ok((await page.locator("h1").boundingBox()).y < 400);
  });
}

test("a video is played by its controls, and fits a phone", async (t) => {
  const page = await open(browser, t, `${url}index.html`, { viewport: PHONE });
  const film = await page.evaluate(async () => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 640, height: 360 });
    const painting = setInterval(() => canvas.getContext("2d").fillRect(0, 0, 640 * Math.random(), 360), 20);
    const recorder = new MediaRecorder(canvas.captureStream(), { mimeType: "video/webm" });
    const parts = [];
    recorder.start(100);
    await new Promise((enough) => (recorder.ondataavailable = ({ data }) => data.size && parts.push(data) > 3 && enough()));
    clearInterval(painting);
    return [...new Uint8Array(await new Blob(parts).arrayBuffer())];
  });
  const source = folder({ "1.0.0.md": "---\ntitle: Tours\n---\n![A tour](tour.webm)\n", "tour.webm": Buffer.from(film) });
  await page.goto(`${await host(build(source))}releases/1.0.0.html`);
  await page.waitForFunction(() => document.querySelector("video").videoWidth === 640);
  const { x, width } = await page.locator("video").boundingBox();
  assert.ok(x + width <= PHONE.width);
  await page.locator("video").press("Space");
  await page.waitForFunction(() => document.querySelector("video").played.length > 0);
});

test("on a phone a long name is not broken to make room for its state", async (t) => {
  const changelog = "## 2.0.0\n- Deprecate `Application.make_handler_of()`\n## 1.0.0\n- Add `Application.make_handler_of()`\n";
  const page = await open(browser, t, `${await host(build(folder({ "CHANGELOG.md": changelog })))}names/index.html`, { viewport: PHONE });
  assert.ok((await page.locator(".names li:has(.badge) > a").boundingBox()).height < 20);
});

test("on a phone a checksum says what it is", async (t) => {
  const page = await open(browser, t, `${url}releases/2.2.0.html#cb-downloads`, { viewport: PHONE });
  assert.equal(await page.$eval("td:has(.sum)", (cell) => getComputedStyle(cell, "::before").content), '"SHA-256"');
});

test("every series on the home page has its badge, and an upgrade starts from the release at hand", async (t) => {
  const page = await open(browser, t, `${supported}index.html`);
  assert.equal(await page.locator(".badge.warn:visible").count(), series.length);
  for (const [path, from] of [["releases/1.2.0.html", "1.2.0"], ["series/1.2.html", "1.2.1"]]) {
    await page.goto(supported + path);
    await page.click("text=Plan an upgrade");
    await page.locator(`h1:has-text("from ${from} to 1.8.1")`).waitFor();
  }
});

test("without scripts, a page gives the day that support ends and does not judge it", async (t) => {
  const page = await open(browser, t, `${supported}index.html`, { javaScriptEnabled: false });
  for (const path of ["index.html", "series/1.2.html"]) {
    await page.goto(supported + path);
    assert.equal((await page.innerText("[data-end-of-life]")).trim(), "End of support: Jun 30, 2021");
  }
});

test("a note that is cut short keeps its author", async (t) => {
  const page = await open(browser, t, `${crowded}pr/7.html`);
  assert.match(await page.innerText(".changes .meta"), /Read the whole note.*@ann/s);
});
