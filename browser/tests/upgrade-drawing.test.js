// How a guide gets onto the screen and onto paper: in stages, and with its longest lists held back.
import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";
import { REPOSITORY, build, folder, host, launch, open, results, run } from "./harness.js";
import { copied } from "./upgrade-helpers.js";

const browser = await launch();
after(() => browser.close());

const tunings = Array.from({ length: 1100 }, (_, at) => `- Tune part ${at}x`);
const bumps = Array.from({ length: 1100 }, (_, at) => `- Bump lib${at} from 1.0.0 to 1.0.1`);
const longSource = folder({ "CHANGELOG.md": ["## 2.0.0", "- BREAKING: zzwarning", ...tunings, ...bumps, "## 1.0.0", "- x"].join("\n") });
const longGuide = `${await host(build(longSource))}upgrade.html?from=1.0.0&to=2.0.0`;
const countOf = (page, section) => page.locator(`[data-result=${section}]`).count();

test("the checklist comes first, a slow load shows, and markdown is fetched only to copy", async (t) => {
  const source = folder({ "CHANGELOG.md": "## 3.0.0\n- BREAKING: zzthree\n## 2.0.0\n- BREAKING: zztwo\n- A **zzquiet** fix\n## 1.0.0\n- x" });
  const sent = [];
  const root = await host(build(source), (body) => (sent.push(String(body)), body));
  const page = await open(browser, t, `${root}index.html`);
  let release;
  const gate = new Promise((resolve) => (release = resolve));
  await page.route("**/assets/data/*", async (route) => {
    const response = await route.fetch();
    if ((await response.text()).includes('"announcements"')) await gate;
    await route.fulfill({ response });
  });
  await page.goto(`${root}upgrade.html?from=1.0.0&to=3.0.0`, { waitUntil: "domcontentloaded" });
  await page.waitForSelector("[data-result=action] >> text=zzthree");
  await page.waitForSelector(".pending");
  assert.equal(await page.locator("[data-result=rest]").count(), 0);
  release();
  assert.equal((await results(page)).length, 3);
  assert.ok(!(await page.isVisible(".pending")) && !sent.some((body) => body.includes("**zzquiet**")));
  assert.match(await copied(page), /A \*\*zzquiet\*\* fix/);
});

test("a long guide shows its first warnings before its last files arrive", async (t) => {
  const notes = (major) => Array.from({ length: 1000 }, (_, at) => `- Tune part ${major}x${at}`).join("\n");
  const changelog = [6, 5, 4, 3, 2, 1].map((major) => `## ${major}.0.0\n- BREAKING: zzwarning${major}\n${notes(major)}`);
  const page = await open(browser, t, `${await host(build(folder({ "CHANGELOG.md": changelog.join("\n") })))}index.html`);
  let release;
  const gate = new Promise((resolve) => (release = resolve));
  await page.route("**/assets/data/*", async (route) => {
    const response = await route.fetch();
    if ((await response.text()).includes("zzwarning6")) await gate;
    await route.fulfill({ response });
  });
  await page.goto(new URL("upgrade.html?from=1.0.0&to=6.0.0", page.url()).href, { waitUntil: "domcontentloaded" });
  await page.waitForSelector("[data-result=action] >> text=zzwarning2");
  assert.equal(await page.textContent("#cb-action h2 small"), "");
  release();
  assert.equal((await results(page, "[data-result=action]")).length, 5);
  assert.equal(await page.textContent("#cb-action h2 small"), "5");
});

test("a very long list is counted and drawn on request, and the filter and the copy have all of it", async (t) => {
  const page = await open(browser, t, longGuide);
  assert.equal((await results(page, "[data-result=rest]")).length, 100);
  assert.equal(await page.textContent("#cb-rest h2 small"), "1,100");
  assert.equal(await page.textContent("#cb-rest .held-back span"), "1,000 more notes are not shown yet.");
  assert.equal(await copied(page), run("upgrade", "1.0.0", "2.0.0", longSource));

  await page.click("#cb-rest >> text=Show the rest");
  await page.waitForSelector("#cb-rest .held-back", { state: "detached" });
  assert.deepEqual(await results(page, "[data-result=rest] .text"), tunings.map((note) => note.slice(2)));
  assert.match(await page.textContent(":focus"), /Tune part 99x/);

  assert.equal(await countOf(page, "dependencies"), 0);
  await page.click("text=The notes behind this table");
  await page.waitForSelector(".held-back", { state: "detached" });
  assert.equal(await countOf(page, "dependencies"), 1100);

  await page.goto(`${longGuide}&q=1099x`);
  assert.deepEqual(await results(page, "[data-result] .text"), ["Tune part 1099x"]);
});

test("printing and finding first draw what was held back", async (t) => {
  const page = await open(browser, t, longGuide);
  await page.addInitScript(() => (window.print = () => (window.printed = document.querySelectorAll("[data-result=rest]").length)));
  for (const print of [() => page.click("[data-print]"), () => page.keyboard.press("Control+p")]) {
    await page.reload();
    await results(page);
    await print();
    assert.equal(await (await page.waitForFunction(() => window.printed)).jsonValue(), 1100);
  }
  await page.reload();
  await results(page);
  await page.keyboard.press("Control+f");
  await page.waitForSelector("text=Tune part 1099x", { state: "attached" });
});

test("held-back notes that cannot be loaded keep their count", async (t) => {
  const page = await open(browser, t, longGuide);
  await results(page);
  await page.route("**/assets/data/*", (route) => route.abort());
  await page.click("#cb-rest >> text=Show the rest");
  const notice = await page.textContent("#cb-rest .held-back:has(.warn)");
  const left = Number(/^([\d,]+) more notes.*could not be loaded/.exec(notice)[1].replace(",", ""));
  assert.equal(left + (await countOf(page, "rest")), 1100);
});

test("the first change that may break is in the first screen, below an empty part of one line", async (t) => {
  const patches = Array.from({ length: 16 }, (_, at) => `## 1.0.${16 - at}\n\nA small release, which mends faults.\n\n- Fix ${at} (#${at + 1}, @ann)\n`);
  const source = folder({ "CHANGELOG.md": `## 2.0.0\n- Removed the \`--spool-dir\` flag\n${patches.join("")}## 1.0.0\n- x` });
  for (const theme of ["default", "ledger"]) {
    const root = await host(build(source, "--theme", theme));
    const page = await open(browser, t, `${root}upgrade.html?from=1.0.0&to=2.0.0`, { viewport: { width: 1280, height: 800 } });
    await results(page);
    const { y, height } = await page.locator("[data-result=may-break] .text").boundingBox();
    assert.ok(y + height < 800, `${theme}: ${y}`);
    await page.click("text=The opening words of 16 releases");
    assert.equal(await page.locator("#cb-action .text:visible").count(), 16);
  }
});

test("print has what is folded, and no controls", async (t) => {
  const root = await host(build(join(REPOSITORY, "tests/fixtures/lineage")));
  const page = await open(browser, t, `${root}upgrade.html?from=1.9.2&to=1.10.1`);
  await results(page);
  await page.emulateMedia({ media: "print" });
  await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
  const parts = ["header.top", ".picker", ".tools", ".own-files", "#cb-action", "[data-result=already]"];
  assert.deepEqual(await Promise.all(parts.map((part) => page.isVisible(part))), [false, false, false, false, true, true]);
});

test("a link to a section opens there", async (t) => {
  const many = (words) => Array.from({ length: 150 }, (_, at) => `- ${words} ${at}\n`).join("");
  const source = folder({ "CHANGELOG.md": `## 2.0.0\n${many("BREAKING: step")}${many("Fix fault")}### Security\n- Fix it\n## 1.0.0\n- x` });
  const page = await open(browser, t, `${await host(build(source))}upgrade.html?from=1.0.0&to=2.0.0#cb-security`);
  await results(page);
  await page.waitForFunction(() => Math.abs(document.querySelector("#cb-security").getBoundingClientRect().top - 100) < 150);
});
