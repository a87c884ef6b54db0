import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { EXAMPLE, REPOSITORY, build, clipboard, folder, host, launch, open, results, run } from "./harness.js";
import { copied } from "./upgrade-helpers.js";

const browser = await launch();
after(() => browser.close());
const site = build(EXAMPLE);
const url = await host(site);
const MOST_PAIRS = 12;

const tunings = Array.from({ length: 1100 }, (_, at) => `- Tune part ${at}x`);
const bumps = Array.from({ length: 1100 }, (_, at) => `- Bump lib${at} from 1.0.0 to 1.0.1`);
const longSource = folder({ "CHANGELOG.md": ["## 2.0.0", "- BREAKING: zzwarning", ...tunings, ...bumps, "## 1.0.0", "- x"].join("\n") });
const longGuide = `${await host(build(longSource))}upgrade.html?from=1.0.0&to=2.0.0`;
const countOf = (page, section) => page.locator(`[data-result=${section}]`).count();

/** The titles of the sections in markdown, each with the number of its own list items. */
function countsInMarkdown(markdown) {
  const sections = markdown.split(/^## /m).slice(1);
  return sections.map((section) => [section.split("\n")[0].replace(/ \(\d+\)$/, ""), section.match(/^- (\[ \] )?\*\*/gm)?.length ?? 0]);
}

const SOURCES = {
  "the example": EXAMPLE,
  lineage: join(REPOSITORY, "tests/fixtures/lineage"),
  detours: join(REPOSITORY, "tests/fixtures/detours"),
  "text that needs escaping": folder({
    "CHANGELOG.md": "## 2.0.0\n\nMind a_b, _c, é_é, Q&A and &amp;amp;\n\n### Dependencies\n\n- Bump my_lib_ from ~1.0 to ~2.0\n\n## 1.0.0\n\n- x",
  }),
  // Any project can be added.
  ...(process.env.UPGRADE_SOURCE && { UPGRADE_SOURCE: process.env.UPGRADE_SOURCE }),
};

for (const [title, source] of Object.entries(SOURCES)) {
  test(`page and command agree on ${title}`, async (t) => {
    const { releases } = JSON.parse(run("export", source));
    const name = releases[0].package;
    const versions = releases.filter((release) => release.package === name).map((release) => release.version).reverse();
    const pairs = versions.flatMap((from, at) => versions.slice(at + 1).map((to) => [from, to]));
    const root = await host(build(source));
    const page = await open(browser, t, `${root}upgrade.html`);
    for (const [from, to] of pairs.filter((_, at) => at % Math.ceil(pairs.length / MOST_PAIRS) === 0)) {
      const printed = run("upgrade", from, to, source, ...(name ? ["--package", name] : []));
      await page.goto(`${root}upgrade.html?${new URLSearchParams({ from, to, package: name ?? "" })}`);
      await results(page, "h1");
      assert.equal(await copied(page), printed, `${from} to ${to}`);
      await page.keyboard.press("Control+f");
      await page.waitForFunction(() => !document.querySelector(".held-back"));
      const drawn = await page.$$eval("[data-results] > *", (sections) =>
        sections.map((section) => [section.querySelector("h2").firstChild.data.trim(), section.querySelectorAll(":scope > ul > [data-result]").length]),
      );
      assert.deepEqual(drawn, countsInMarkdown(printed), `${from} to ${to}`);
    }
  });
}

test("each card is in the words of its release on the way", async (t) => {
  const source = folder({
    "1.0.md": "# 1.0.1\n- Stop a crash on empty subjects (#1)\n- Keep the order of jobs (#2)\n# 1.0.0\n- First",
    "1.1.md": "# 1.1.0\n- Empty subjects no longer crash the agent (#1)\n- Keep the order of jobs (#2)",
  });
  const root = await host(build(source));
  const page = await open(browser, t, `${root}upgrade.html?from=1.0.0&to=1.0.1`);
  assert.deepEqual(await results(page, "[data-result] .text"), ["Stop a crash on empty subjects", "Keep the order of jobs"]);
  await page.goto(`${root}upgrade.html?from=1.0.0&to=latest`);
  assert.deepEqual(await results(page, "[data-result] .text"), ["Empty subjects no longer crash the agent", "Keep the order of jobs"]);
  assert.match(await page.title(), /^Upgrade from 1\.0\.0 to 1\.1\.0 · /);
});

test("it works from disk", async (t) => {
  const page = await open(browser, t, `${pathToFileURL(site)}/upgrade.html?from=2.1.1&to=2.1.3`);
  await results(page);
  assert.equal(await copied(page), run("upgrade", "2.1.1", "2.1.3", EXAMPLE));
});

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

test("the picker and Back keep to the address", async (t) => {
  const page = await open(browser, t, `${url}index.html`);
  await page.selectOption("[name=from]", "1.9.0");
  await page.click("text=Show what changes");
  await page.waitForURL(/upgrade\.html\?from=1\.9\.0&to=2\.2\.0$/);
  const whole = await results(page);
  assert.deepEqual(await page.locator("#cb-action > h3").allTextContents(), ["To 1.9", "To 2.0", "To 2.1", "To 2.2"]);
  assert.match(await page.textContent("#cb-action"), /withdrawn.*Do not use this release/s);
  await page.fill("main [name=q]", '"your firewall"');
  assert.equal((await results(page)).length, 1);
  await page.selectOption("[name=from]", "2.1.0");
  assert.equal((await results(page)).length, 0);
  for (let step = 0; step < 2; step++) await page.goBack();
  await page.waitForFunction((count) => document.querySelectorAll("[data-result]").length === count, whole.length);
});

test("a filter says what it hides in each section, in print and in the copy, and keeps warnings that name no SIG", async (t) => {
  const source = folder({
    "CHANGELOG.md": `## 2.0.0
- BREAKING: zznode (#1) [SIG Node]\n- BREAKING: zzeveryone (#2)\n- Fix zzcli (#3) [SIG CLI]\n- Fix zzplain (#4)
### Security\n- Fix zzsafe (#5) [SIG Node]\n## 1.0.0\n- x`,
  });
  const page = await open(browser, t, `${await host(build(source))}upgrade.html?from=1.0.0&to=2.0.0`);
  await results(page);
  await page.click("[data-facet=sig] summary");
  await page.check("[value=cli]");
  assert.deepEqual((await results(page)).map((text) => /zz[a-z]+/.exec(text)[0]), ["zzeveryone", "zzcli"]);
  assert.deepEqual(await page.locator("[data-results] h2").allTextContents(), ["Action required 1 of 2", "Security 0 of 1", "Other changes 1 of 2"]);
  await page.keyboard.press("Escape");
  const markdown = await copied(page);
  assert.match(markdown, /\*\*Filtered by sig:cli, which hides 3 of 5 notes\.\*\*/);
  assert.match(markdown, /## Action required\n\n\*\*The filters hide 1 of the notes here\. Shown because they name no SIG: 1\.\*\*/);
  assert.match(markdown, /## Security\n\n\*\*The filters hide 1 of the notes here\.\*\*/);
  await page.emulateMedia({ media: "print" });
  assert.match(await page.innerText("main"), /Filtered by sig:cli.*Security.*hide 1 of the notes here/s);
  await page.emulateMedia({ media: "screen" });
  await page.click("#cb-security >> text=Show all");
  assert.equal((await results(page)).length, 5);
});

test("a filter by SIG keeps the security notes that name none", async (t) => {
  const source = folder({ "CHANGELOG.md": "## 1.0.2\n- Fix CVE-2030-2222\n## 1.0.1\n- Fix CVE-2030-1111\n- Fix a typo\n- Fix zznode (#1) [SIG Node]\n## 1.0.0\n- x" });
  const page = await open(browser, t, `${await host(build(source))}upgrade.html?from=1.0.0&to=1.0.1&sig=node`);
  assert.deepEqual(await results(page, "[data-result] .text"), ["Fix CVE-2030-1111", "Fix CVE-2030-2222", "Fix zznode"]);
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

test("the home page offers the project's own changelog beside its packages", async (t) => {
  const source = folder({ "CHANGELOG.md": "## 2.0.0\n- In the root\n## 1.0.0\n- x", "sub/package.json": "{}", "sub/CHANGELOG.md": "## 0.2.0\n- In sub\n## 0.1.0\n- y" });
  const page = await open(browser, t, `${await host(build(source))}index.html`);
  assert.equal(await page.locator("[name=package] option").count(), 2);
  await page.click("text=Choose versions");
  assert.deepEqual(await results(page, "[data-result] .text"), ["In the root"]);
});

test("choosing a package keeps the versions that it has", async (t) => {
  const changelog = (...versions) => versions.map((version) => `## ${version}\n- In ${version}\n`).join("");
  const three = changelog("3.0.0", "2.0.0", "1.0.0");
  const root = await host(build(folder({ "a/CHANGELOG.md": three, "b/CHANGELOG.md": three, "c/CHANGELOG.md": changelog("0.2.0", "0.1.0") })));
  const page = await open(browser, t, `${root}upgrade.html?from=1.0.0&to=2.0.0`);
  await results(page);
  for (const [name, pair] of [["a", "1.0.0 to 2.0.0"], ["b", "1.0.0 to 2.0.0"], ["c", "0.1.0 to 0.2.0"]]) {
    await page.selectOption("[name=package]", name);
    assert.deepEqual(await results(page, "h1"), [`Upgrade ${name} from ${pair}`]);
  }
});

test("the filter finds words with quotes, in a note and in its parent item", async (t) => {
  const source = folder({ "CHANGELOG.md": "## 2.0.0\n- All that isn't used goes\n  - One (#1)\n  - Two (#2)\n- It isn't here\n- Other\n## 1.0.0\n- x" });
  const page = await open(browser, t, `${await host(build(source))}upgrade.html?q=isn%27t`);
  assert.deepEqual(await results(page, "[data-result] .text"), ["One", "Two", "It isn't here"]);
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

test("the signs of a script's strings stay text in the search, the guide and its copy", async (t) => {
  const code = "a` ${window.ran = 1} \\` \\u0041 \\<b> $";
  const note = `BREAKING: quote \`\`${code}\`\``;
  const root = await host(build(folder({ "CHANGELOG.md": `## 2.0.0\n- ${note}\n## 1.0.0\n- x` })));
  const page = await open(browser, t, `${root}upgrade.html?from=1.0.0&to=2.0.0`);
  await results(page);
  assert.equal(await page.innerText("[data-result] code"), code);
  assert.ok((await copied(page)).endsWith(`**2.0.0** ${note}\n`), await clipboard(page));
  await page.goto(`${root}search.html?q=quote`);
  await results(page);
  assert.equal(await page.innerText("[data-result] code"), code);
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

test("an unknown version gets the same suggestions as from the command, and a reversed pair a way round", async (t) => {
  const source = folder({ "CHANGELOG.md": ["1.3.0", "1.3.0-rc.2", "1.3.0-rc.1", "1.2.2", "1.2.1", "1.2.0", "1.1.0"].map((version) => `## ${version}\n- In ${version}\n`).join("") });
  const root = await host(build(source));
  const page = await open(browser, t, `${root}upgrade.html`);
  for (const [from, nearest] of [["V1.3.99", "1.2.2, 1.3.0"], ["1.0.x", "1.1.0, 1.2.0"], ["old", "1.2.2, 1.3.0"]]) {
    await page.goto(`${root}upgrade.html?from=${from}&to=1.3.0`);
    assert.equal((await results(page, "[role=status] a")).join(", "), nearest);
    assert.throws(() => run("upgrade", from, "1.3.0", source), ({ stderr }) => stderr.includes(`the nearest are ${nearest}\n`));
  }
  await page.goto(`${root}upgrade.html?from=1.2.2&to=v1.2`);
  assert.deepEqual(await results(page), []);
  await page.click("text=See the upgrade from 1.2.0 to 1.2.2");
  assert.deepEqual(await results(page, "[data-result] .text"), ["In 1.2.1", "In 1.2.2"]);
});

test("page and command let the same releases stand in for a range or a version without notes", async (t) => {
  const versions = ["3.0.0", "2.1.4", "2.1.0", "2.0.0", "2.0.0-rc.1", "1.2.2", "1.2.0", "0.3.0", "0.2.1", "0.2.0"];
  const source = folder({ "CHANGELOG.md": versions.map((version) => `## ${version}\n- In ${version}\n`).join("") });
  const root = await host(build(source));
  const page = await open(browser, t, `${root}upgrade.html`);
  for (const pair of ["1.2.9 2.1.3", "^1.2.1 ^2.0.0", "~0.2.0 ^0.2.0", "1.2.x 2.1.*", "==1.2.2 ~2.0.0", ">=0.3 ~=2.0", "2.0.0-rc.7 2.0.0-rc.8", "2.1.1 2.1.3"]) {
    const [from, to] = pair.split(" ");
    await page.goto(`${root}upgrade.html?${new URLSearchParams({ from, to })}`);
    assert.match((await results(page, "[role=status]"))[0], /is called .* starts at .* ends at/);
    assert.equal(await copied(page), run("upgrade", from, to, source), pair);
  }
});

test("page and command take the same spellings of a version", async (t) => {
  const source = folder({ "CHANGELOG.md": ["9.0.0", "3.0.0+k3s1", "2.0.0", "1.1.1a", "1.0.0-rc.1", "1.0.0-beta.2", "0.9.0"].map((version) => `## ${version}\n- x\n`).join("") });
  const root = await host(build(source));
  const page = await open(browser, t, `${root}upgrade.html`);
  for (const from of ["1.0.0-rc.1", "V1.0.0-RC.1", "1.0rc1", "1.0.0-c1", "1.0.0b2", "1.0.0.pre.beta2", "1.1.1a", "2", "2.0.0.Final", "3.0+k3s1", "00.09"]) {
    await page.goto(`${root}upgrade.html?${new URLSearchParams({ from, to: "9.0.0" })}`);
    assert.deepEqual(await results(page, "h1"), [`Upgrade ${/from .*/.exec(run("upgrade", from, "9.0.0", source))}`], from);
  }
});

test("page and command agree on versions that only the file's order explains", async (t) => {
  const versions = ["1:1.0", "9.4.1.v2023", "4.0.0-stable.1", "4.0.0", "3.5a", "3.5", "2.0~rc1"];
  const source = folder({ "CHANGELOG.md": versions.map((version) => `## ${version}\n- x\n`).join("") });
  const root = await host(build(source));
  const page = await open(browser, t, `${root}upgrade.html`);
  for (const from of ["v3.5a", "3.5", "4.0.0-stable.1", "4.0", "V9.4.1.V2023", "2.0-rc.1"]) {
    await page.goto(`${root}upgrade.html?${new URLSearchParams({ from, to: "1:1.0" })}`);
    assert.deepEqual(await results(page, "h1"), [`Upgrade ${/from .*/.exec(run("upgrade", from, "1:1.0", source))}`], from);
  }
});

test("each package has its own guide and ticks, and a doubtful package is asked about", async (t) => {
  const shared = "- BREAKING: both of these packages need a newer runtime (#1)";
  const source = folder({ "core/CHANGELOG.md": `## 2.0.0\n${shared}\n- In core\n## 1.0.0\n- x`, "v8-compat/CHANGELOG.md": `## 2.0.0\n${shared}\n- In compat\n## 1.0.0\n- y` });
  const root = await host(build(source));
  const page = await open(browser, t, `${root}releases/v8-compat/2.0.0.html`);
  await page.click("text=Upgrade guide");
  assert.deepEqual(await results(page, "[data-result=rest] .text"), ["In compat"]);
  await page.check("[data-result=action] > input");
  await page.selectOption("[name=package]", "core");
  assert.deepEqual(await results(page, "[data-result=rest] .text"), ["In core"]);
  assert.equal(await page.isChecked("[data-result=action] > input"), false);

  await page.goto(`${root}upgrade.html?package=v8-compat&action=required`);
  await page.click("text=Clear filters");
  assert.deepEqual(await results(page, "[data-result=rest] .text"), ["In compat"]);
  await page.goto(`${root}upgrade.html?from=1.0.0&to=2.0.0`);
  assert.deepEqual([await results(page), await results(page, "[role=status] a")], [[], ["core", "v8-compat"]]);
  await page.goto(`${root}upgrade.html?package=v8compat`);
  assert.equal((await results(page, "[role=status] a"))[0], "v8-compat");
  await page.goto(`${root}search.html?q=in&package=v8-compat`);
  assert.deepEqual(await results(page, "[data-result] .text"), ["In compat"]);
});

test("a package is found by the last part of its name, unless two end so", async (t) => {
  const files = Object.entries({ one: "@acme/cli", two: "@acme/core", three: "@other/core" }).flatMap(([place, name]) => [
    [`${place}/package.json`, JSON.stringify({ name })],
    [`${place}/CHANGELOG.md`, `## 2.0.0\n- In ${place}\n## 1.0.0\n- x`],
  ]);
  const root = await host(build(folder(Object.fromEntries(files))));
  const page = await open(browser, t, `${root}upgrade.html?package=cli`);
  assert.deepEqual(await results(page, "[data-result] .text"), ["In one"]);
  await page.goto(`${root}upgrade.html?package=core`);
  assert.match((await results(page, "[role=status]"))[0], /There is no package core/);
});

test("the reader's own day decides whether the target's support has ended", async (t) => {
  const source = folder({ "CHANGELOG.md": "## 1.1.0\n- y\n## 1.0.0\n- x", "changebook.toml": '[series."1.1"]\nend_of_life = 2040-06-30' });
  const page = await open(browser, t, `${await host(build(source))}upgrade.html`);
  for (const [day, words] of [["2040-06-30", /1\.1 ends on 2040-06-30/], ["2040-07-01", /1\.1 ended on 2040-06-30/]]) {
    await page.clock.setFixedTime(`${day}T12:00:00Z`);
    await page.reload();
    assert.match((await results(page, "[role=status]"))[0], words);
  }
});
