// The ticks of a guide's checklists.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { EXAMPLE, build, clipboard, folder, host, launch, open, results } from "./harness.js";
import { copied } from "./upgrade-helpers.js";

const browser = await launch();
after(() => browser.close());
const url = await host(build(EXAMPLE));

test("two tabs show the same ticks", async (t) => {
  const page = await open(browser, t, `${url}upgrade.html?from=2.1.0&to=2.2.0`);
  const other = await page.context().newPage();
  await other.goto(page.url());
  await Promise.all([results(page), results(other)]);
  await other.check("[data-tick] >> nth=0");
  await page.waitForSelector("[data-tick]:checked");
  assert.match(await page.innerText("#cb-action .ticks"), /^1 of/);
  await page.click("#cb-action >> text=Clear ticks");
  await other.waitForSelector("[data-tick]:checked", { state: "detached" });
});

test("ticks are remembered, copied and cleared, and the copy keeps the authors' markdown", async (t) => {
  const rich = "BREAKING: ~~old~~ `<new>` &amp;lt;\n\n  3. three\n\n  | a | b |\n  | - | - |\n  | 1 | 2 |\n\n  ```toml\n  [spool]\n  ```";
  const source = folder({ "CHANGELOG.md": `## 2.0.0\n- BREAKING: first\n- ${rich}\n## 1.0.0\n- x` });
  const page = await open(browser, t, `${await host(build(source))}upgrade.html?from=1.0.0&to=2.0.0`);
  const ticks = () => page.$$eval("[data-result] > input", (boxes) => boxes.map((box) => box.checked));
  await page.check("[data-result=action] > input >> nth=1");
  await page.reload();
  await results(page);
  assert.deepEqual(await ticks(), [false, true]);
  assert.match(await page.innerText(".ticks"), /1 of 2 done/);
  assert.ok((await copied(page)).endsWith(`- [ ] **2.0.0** BREAKING: first\n- [x] **2.0.0** ${rich}\n`), await clipboard(page));
  await page.click("text=Clear ticks");
  assert.deepEqual(await ticks(), [false, false]);
  await page.reload();
  await results(page);
  assert.deepEqual(await ticks(), [false, false]);
});

test("a stray list item in a note stays in that note", async (t) => {
  const source = folder({ "CHANGELOG.md": "## 2.0.0\n- BREAKING: first <li>stray</li>\n- BREAKING: second\n## 1.0.0\n- x" });
  const page = await open(browser, t, `${await host(build(source))}upgrade.html`);
  const notes = await results(page, "[data-result]:has(> [data-tick])");
  assert.deepEqual(notes.map((note) => note.match(/first|stray|second/g)), [["first", "stray"], ["second"]]);
});
