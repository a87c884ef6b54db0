import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { EXAMPLE, REPOSITORY, build, clipboard, folder, host, launch, open, results, run } from "./harness.js";

const browser = await launch();
after(() => browser.close());
const site = build(EXAMPLE);
const url = await host(site);
const squeezed = (text) => text.replace(/\s+/g, "");

// UPGRADE_SOURCE adds any project to those on which page and command are compared.
for (const source of [EXAMPLE, ...["lineage", "detours"].map((name) => join(REPOSITORY, "tests/fixtures", name)), process.env.UPGRADE_SOURCE].filter(Boolean)) {
  test(`page and command agree on ${source.split("/").findLast(Boolean)}`, async (t) => {
    const versions = JSON.parse(run("export", source)).releases.map((release) => release.version).reverse();
    const pairs = versions.flatMap((from, at) => versions.slice(at + 1).map((to) => [from, to]));
    const root = await host(build(source));
    const page = await open(browser, t, `${root}upgrade.html`);
    const most = pairs.length > 200 ? 12 : 40;
    for (const [from, to] of pairs.filter((_, at) => at % Math.ceil(pairs.length / most) === 0)) {
      const guide = JSON.parse(run("upgrade", from, to, source, "--format", "json"));
      await page.goto(`${root}upgrade.html?${new URLSearchParams({ from, to })}`);
      await results(page, "h1");
      if (guide.already.length) await page.click("#cb-already summary");
      await page.waitForFunction((count) => document.querySelectorAll("[data-result=already]").length === count, guide.already.length);
      const drawn = await page.$$eval("[data-result]", (items) => items.map((item) => [item.dataset.result, item.querySelector(".text").textContent]));
      const groupOf = (note) => (note.action_required ? "action" : note.cves.length || note.kind === "security" ? "security" : ["removal", "deprecation"].includes(note.kind) ? "removal" : "rest");
      const printed = [...guide.new.map((note) => [groupOf(note), note]), ...["already", "later", "skipped"].flatMap((list) => guide[list].map((note) => [list, note]))];
      for (const group of ["action", "skipped", "security", "later", "removal", "rest", "already"]) {
        // The page may show a rewording's punctuation and an attribution's words, so compare how each note starts.
        const start = (text) => squeezed(text.toLowerCase().replace(/^\W*action.required|[^\p{L}\p{N}]/gu, "")).slice(0, 12);
        const wanted = printed.filter(([its]) => its === group).map(([, note]) => start(note.text));
        const shown = drawn.filter(([its]) => its === group).map(([, text], at) => start(text).slice(0, wanted[at]?.length));
        assert.deepEqual(shown, wanted, `${from} to ${to}: ${group}`);
      }
    }
  });
}

test("it works from disk, and fetches only the releases on the way", async (t) => {
  const page = await open(browser, t, `${pathToFileURL(site)}/upgrade.html?from=2.1.1&to=2.1.3`);
  assert.equal((await results(page)).length, 4);
  // The index, the list of releases, 2.1.2 and 2.1.3.
  assert.equal(await page.locator("script[src*='assets/data']").count(), 4);
});

test("the picker, the filters and Back keep to the address", async (t) => {
  const page = await open(browser, t, `${url}index.html`);
  await page.selectOption("[name=from]", "1.9.0");
  await page.click("text=Show what changes");
  await page.waitForURL(/upgrade\.html\?from=1\.9\.0&to=2\.2\.0$/);
  const whole = await results(page);
  assert.deepEqual(await page.locator("#cb-action h3").allTextContents(), ["To 1.9", "To 2.0", "To 2.1", "To 2.2"]);
  assert.match(await page.textContent("#cb-action"), /withdrawn.*Do not use this release/s);

  await page.click("[data-facet=sig] summary");
  await page.check("[value=auth]");
  assert.equal((await results(page)).length, 4);
  assert.match(await page.textContent("[role=status]"), new RegExp(`hide ${whole.length - 4} notes`));
  await page.fill("main [name=q]", '"your firewall"');
  assert.equal((await results(page)).length, 1);
  await page.selectOption("[name=from]", "2.1.0");
  assert.equal((await results(page)).length, 0);
  for (let step = 0; step < 3; step++) await page.goBack();
  await page.waitForFunction((count) => document.querySelectorAll("[data-result]").length === count, whole.length);
});

test("ticks are remembered, and the guide copies as markdown and prints without its controls", async (t) => {
  const page = await open(browser, t, `${url}upgrade.html?from=2.1.3&to=2.2.0`);
  await page.check("[data-result=action] input >> nth=1");
  await page.reload();
  await results(page);
  assert.deepEqual(await page.$$eval("[data-result=action] input", (boxes) => boxes.map((box) => box.checked)), [false, true]);
  await page.click("[data-copy]");
  const markdown = await clipboard(page);
  assert.ok(markdown.startsWith("# Upgrade from 2.1.3 to 2.2.0\n\n## Action required\n\n### To 2.2"), markdown);
  assert.ok(markdown.includes(`- [ ] **2.2.0** [#688](<${url}pr/688.html>) agent: The \`--spool-dir\` flag is gone.`), markdown);
  assert.ok(markdown.includes("\n  ```\n  [spool]\n"), markdown);
  await page.emulateMedia({ media: "print" });
  assert.deepEqual(await Promise.all(["header.top", ".picker", ".tools", "#cb-action"].map((part) => page.isVisible(part))), [false, false, false, true]);
});

test("an unknown version gets the nearest, and a reversed pair a way round", async (t) => {
  const page = await open(browser, t, `${url}upgrade.html?from=2.0.7&to=2.2.0`);
  assert.deepEqual(await results(page, "[role=status] a"), ["2.0.2", "2.0.3", "2.1.0", "2.1.1"]);
  await page.goto(`${url}upgrade.html?from=2.2.0&to=v2.1`);
  assert.deepEqual(await results(page), []);
  await page.click("text=See the upgrade from 2.1.0 to 2.2.0");
  await page.waitForURL(/from=2\.1\.0/);
  assert.equal((await results(page)).length, 15);
});

test("each package has its own guide", async (t) => {
  const source = folder({ "a/CHANGELOG.md": "## 2.0.0\n- In a\n## 1.0.0\n- x", "v8-compat/CHANGELOG.md": "## 2.0.0\n- In b\n## 1.0.0\n- y" });
  const root = await host(build(source));
  const page = await open(browser, t, `${root}releases/v8-compat/2.0.0.html`);
  await page.click("text=Upgrade guide");
  assert.deepEqual(await results(page, "[data-result] .text"), ["In b"]);
  await page.selectOption("[name=package]", "a");
  assert.deepEqual(await results(page, "[data-result] .text"), ["In a"]);
  await page.goto(`${root}search.html?q=in&package=v8-compat`);
  assert.deepEqual(await results(page, "[data-result] .text"), ["In b"]);
});

test("the filter finds words with quotes, in a note and in its parent item", async (t) => {
  const source = folder({ "CHANGELOG.md": "## 2.0.0\n- All that isn't used goes\n  - One (#1)\n  - Two (#2)\n- It isn't here\n- Other\n## 1.0.0\n- x" });
  const page = await open(browser, t, `${await host(build(source))}upgrade.html?q=isn%27t`);
  assert.deepEqual(await results(page, "[data-result] .text"), ["One", "Two", "It isn't here"]);
});
