import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { tokenize } from "../search/tokens.js";
import { EXAMPLE, PREFIX, REPOSITORY, build, folder, host, launch, open, results, run } from "./harness.js";

const browser = await launch();
after(() => browser.close());
const site = build(EXAMPLE);
const url = await host(site);

const fix = "- Close the spool file when the agent stops, for CVE-2030-11111";
const backports = await host(build(folder({
  "CHANGELOG.md": [
    "## 2.1.0-alpha.1 - 2024-09-01\n- Tune the spool (#90)\n- Removed the `--spool-dir` flag (#91)",
    `## 2.0.0 - 2024-07-01\n${fix} (#2000, @ann)\n- Add the \`--lease-size\` flag, to limit each lease of the agent (#70)`,
    `## 2.0.0-rc.1 - 2024-06-30\n${fix} (#2000, @ann)\n- Add the \`--lease-max-count\` flag, to limit each lease of the agent (#70)`,
    ...[5, 4, 3, 2, 1].map((minor) => `## 1.${minor}.1 - 2024-07-02\n${fix} (#100${minor}0, @bob)\n## 1.${minor}.0 - 2024-0${minor}-01\n- Spool number ${minor} is a walrus test`),
    "## 1.0.0 - 2023-01-01\n- Add a zebra spool (3f2a9c1d00)\n- Add the `--spool-dir` flag",
  ].join("\n"),
})));

async function ask(page, query) {
  await page.fill("[role=search] input", query);
  return results(page);
}

test("queries are cut into the terms that the index has", () => {
  const vectors = JSON.parse(readFileSync(join(REPOSITORY, "tests/fixtures/tokens.json")));
  const flat = (token) => [token.term + token.sigil, ...token.pieces.flatMap(flat)];
  for (const [text, expected] of Object.entries(vectors)) assert.equal(tokenize(text).flatMap(flat).join(" "), expected);
});

test("each kind of query finds its note first", async (t) => {
  const filler = Array.from({ length: 3000 }, (_, at) => `- Filler word${at} about gates of a feature and the progress of a pod in a resize`);
  const notes = [
    "Add --feature-gates to the agent (#43745, @Ann-B)", "Set PodResizeInProgress early", "Read node.example.io/instance-type", "Export queue_wait_seconds",
    "Mend CVE-2030-12345", "Build with go1.16.10", "Evict stale policies", "Le café est prêt", "修复表格的内存泄露问题", "データベースを更新", "Rotate the certificate", "The lease expires, token kept", "The token lease expires",
  ];
  const source = folder({ "CHANGELOG.md": `## 1.3.0\n${filler.join("\n")}\n## 1.2.0\nRead the zebra notice before anything else.\n\n- ${notes.join("\n- ")}`, "guide.md": "# Guide\n## Setup\nUse a giraffe." });
  const page = await open(browser, t, `${await host(build(source))}search.html`);
  const expected = {
    "--feature-gates": 0, "#43745": 0, 43745: 0, "https://github.com/o/r/pull/43745/files": 0, "o/r#43745": 0, "@ann-b": 0, PodResizeInProgress: 1, "pod resize in progress": 1, PodResizeInProg: 1, podresizeinprogress: 1,
    "node.example.io/instance-type": 2, "example.io/instance": 2, queue_wait_seconds: 3, "cve-2030-12345": 4, "go 1.16": 5, "stale policy": 6, CAFE: 7,
    内存泄露: 8, 露: 8, ベース: 9, certificates: 10, certif: 10, certifciate: 10, sertificate: 10, "rotate certifcate": 10, "how rotate the certificate": 10, '"token lease"': 12,
  };
  for (const [query, note] of Object.entries(expected)) {
    const first = (await ask(page, query)).find((result) => !result.startsWith("History"));
    assert.ok(first?.includes(notes[note].split(" (")[0]), query);
  }
  assert.equal((await ask(page, '"token lease"')).length, 1);
  assert.match((await ask(page, "v1.2.0"))[0], /^Release 1\.2\.0/);
  assert.match((await ask(page, "zebra"))[0], /zebra notice/);
  assert.match((await ask(page, "giraffe"))[0], /Guide › Setup/);
  assert.deepEqual(await ask(page, "xyzzyplugh"), []);
  assert.equal((await ask(page, "filler")).length, 10);
  await page.click("[data-more]");
  assert.equal((await results(page)).length, 40);
});

test("a change appears once, highlighted, with its releases and in the words that matched", async (t) => {
  const page = await open(browser, t, `${url}search.html?q=file+handles`);
  const found = await results(page);
  assert.equal(found.length, 1);
  for (const part of ["2.2.0", "2.1.2", "2.0.3", "#664", "#667"]) assert.ok(found[0].includes(part), part);
  assert.deepEqual(await page.locator("mark").allTextContents(), ["file", "handles"]);
  assert.match((await ask(page, "favour"))[0], /is gone.*In 2\.2\.0-rc\.1:.*in favour/s);
  assert.doesNotMatch((await ask(page, "gone"))[0], /favour/);
});

test("filters count, combine, can be typed, and live in the address", async (t) => {
  const page = await open(browser, t, `${url}search.html`);
  await page.click("[data-facet=sig] summary");
  assert.equal(await page.textContent("label:has([value=auth]) small"), "4");
  await page.check("[value=auth]");
  assert.equal((await results(page)).length, 4);
  await page.click("[data-facet=kind] summary");
  assert.equal(await page.textContent("label:has([value=feature]) small"), "2");
  await page.check("[value=feature]");
  const narrowed = await results(page);
  assert.equal(narrowed.length, 2);
  assert.equal(new URL(page.url()).search, "?sig=auth&kind=feature");

  await page.goBack();
  await page.waitForFunction(() => document.querySelectorAll("[data-result]").length === 4);
  await page.click("text=Clear filters");
  assert.deepEqual(await ask(page, "sig:auth kind:feat"), narrowed);
  const counts = { "sig:auth action:required": 2, "sig:auth series:2.1": 1, "sig:auth from:2.1 to:2.2": 2, "sig:auth to:2.0.0-rc.1": 1, "author:@knot-demo,godwit-demo": 4, "component:agent spool": 4 };
  for (const [query, count] of Object.entries(counts)) assert.equal((await ask(page, query)).length, count, query);

  await ask(page, "sig:auth");
  await page.click("[data-range] summary");
  await page.selectOption("[data-range] select >> nth=0", "2.2.0");
  assert.equal((await results(page)).length, 1);
});

async function suggest(page, query) {
  await page.fill("[role=search] input", query);
  await page.waitForSelector(`[role=listbox]:not([inert]) [role=option][href$="${new URLSearchParams({ q: query })}"]:not(:has-text('Searching'))`);
  return page.$$eval("[role=option]", (options) => options.map((option) => ({ text: option.textContent, href: option.getAttribute("href") })));
}

test("the box puts what was asked for first, and counts the releases that it leaves out", async (t) => {
  const page = await open(browser, t, `${backports}index.html`);
  assert.match((await suggest(page, "CVE-2030-11111"))[0].text, /^2\.0\.0 #2000 · 1\.5\.1 · 1\.4\.1 · 1\.3\.1 · 1\.2\.1 · and 2 more/);
  const [pull] = await suggest(page, "#10010");
  assert.deepEqual([pull.text.split(" · ")[0], pull.href], ["1.1.1 #10010", "releases/1.1.1.html#pr-10010"]);
  assert.equal((await suggest(page, "agent stops to:1.2"))[0].href, "releases/1.2.1.html#pr-10020");
  assert.deepEqual((await suggest(page, "#1001")).map(({ text }) => text), ["No results"]);
  assert.match((await suggest(page, "zebar")).at(-1).text, /allowing for a typo/);
  assert.match((await suggest(page, "--spool-dir"))[0].href, /^names\/--spool-dir\.html$/);
});

test("on a phone the box has the whole line while one types, and its list is in view", async (t) => {
  const page = await open(browser, t, `${backports}releases/2.0.0.html`);
  await page.setViewportSize({ width: 360, height: 640 });
  await suggest(page, "walrus");
  const [box, list] = await Promise.all(["[role=search] input", "[role=listbox]"].map((part) => page.locator(part).boundingBox()));
  assert.ok(box.width > 240 && list.x > 0 && list.x + list.width < 360, JSON.stringify([box, list]));
});

test("a result leads to the wording that has the query", async (t) => {
  const page = await open(browser, t, `${backports}search.html?q=${encodeURIComponent("--lease-max-count kind:feature")}`);
  await results(page);
  assert.equal(await page.getAttribute("[data-result] > .head > a", "href"), "releases/2.0.0-rc.1.html#pr-70");
});

test("OR, -word, hashes, open ranges, CVEs as security, and the order of versions", async (t) => {
  const page = await open(browser, t, `${backports}search.html`);
  const counts = {
    "walrus OR zebra": 6, 'spool "number 2" OR zebra': 2, "walrus -test": 0, "spool -walrus -agent -flag": 2, 'walrus -"number 3"': 4, "series:1.0 -zebra": 1,
    "3f2a9c1d00aabbccddeeff": 1, "spool from:1.5 to:2.1": 4, "walrus from:1.2.7 to:1.9.9": 3, "kind:security": 1, "breaking:yes": 1,
  };
  for (const [query, count] of Object.entries(counts)) assert.equal((await ask(page, query)).length, count, query);
  await ask(page, "walrus OR zebra");
  await page.selectOption(".order", "oldest");
  assert.deepEqual(await results(page, "[data-result] > .head > a"), ["1.0.0", "1.1.0", "1.2.0", "1.3.0", "1.4.0", "1.5.0"]);
});

test("a version or a package among the words stands for its releases, and a filter can exclude", async (t) => {
  const page = await open(browser, t, `${backports}search.html`);
  const counts = { "walrus 1.3": 1, "v1.2.0 walrus": 1, "zebra 1.3": 0, '"walrus 1.3"': 0, "walrus -series:1.3": 4, "spool series:1.3 -author:bob": 1, "-kind:security -series:2.1 to:1.1": 3 };
  for (const [query, count] of Object.entries(counts)) assert.equal((await ask(page, query)).length, count, query);
  await ask(page, "agent stops 1.2");
  assert.equal(await page.getAttribute("[data-result] > .head > a", "href"), "releases/1.2.1.html#pr-10020");
  await ask(page, "spool from:2.0 to:1.2");
  assert.match(await page.textContent("[role=status]"), /No release matches from:2\.0 to:1\.2/);

  const source = folder({ "core/CHANGELOG.md": "## 0.7.0\n- Walrus\n## 0.6.0\n- Prepare 0.7", "cli/CHANGELOG.md": "## 0.7.0\n- Zebra" });
  await page.goto(`${await host(build(source))}search.html`);
  assert.match((await ask(page, "cli 0.7.0")).join("|"), /^Release cli 0\.7\.0[^|]*\|[^|]*Zebra[^|]*$/);
  assert.deepEqual((await ask(page, "0.7")).map((text) => text.startsWith("Release")), [true, true, false]);
});

test("ticking a filter leaves a flag a flag, and an exclusion an exclusion", async (t) => {
  const source = folder({ "CHANGELOG.md": "## 1.0.0\n- Fix the -vmodule flag (#1, @ann)\n- Fix a crash (#2, @ann)\n- Fix a leak (#3, @ann)" });
  const page = await open(browser, t, `${await host(build(source))}search.html`);
  for (const [query, count] of [["-vmodule", 1], ["kind:fix -vmodule", 2]]) {
    await page.goto(new URL(`?${new URLSearchParams({ q: query })}`, page.url()).href);
    assert.equal((await results(page)).length, count, query);
    await page.click("[data-facet=author] summary");
    await page.check("[value=ann]");
    assert.equal((await results(page)).length, count, query);
  }
});

test("the order of versions is that of the release which each result shows first", async (t) => {
  const [crash, leak] = ["- Stop the disk crash (#1)", "- Stop the disk leak (#2)"];
  const source = folder({ "1.1.md": `# 1.1.1\n${crash}\n# 1.1.0\n${leak}`, "1.0.md": `# 1.0.3\n- Tune the disk\n# 1.0.2\n${leak}\n# 1.0.1\n${crash}` });
  const root = await host(build(source));
  const page = await open(browser, t, `${root}search.html`);
  const orders = { "sort=newest": "1.1.1 1.1.0 1.0.3", "sort=oldest": "1.0.1 1.0.2 1.0.3", "sort=newest&series=1.0": "1.0.3 1.0.2 1.0.1" };
  for (const [asked, expected] of Object.entries(orders)) {
    await page.goto(`${root}search.html?q=disk&${asked}`);
    assert.equal((await results(page, "[data-result] > .head > a:first-of-type")).join(" "), expected, asked);
  }
});

test("a pull request, a person, a published package and an advisory are found as people write them", async (t) => {
  const source = folder({
    "core/package.json": '{ "name": "@acme/tern" }',
    "core/CHANGELOG.md": "## 5.0.0\n- Fix zzone (#104, Ann O'Neil)\n- Fix zztwo, CVE-2030-12345\n## 4.0.0\n- Fix zzthree, CVE-2030-1234",
    "cli/package.json": '{ "name": "ternctl" }',
    "cli/CHANGELOG.md": "## 5.0.0\n- Fix zzfour, CVE-2030-55555",
  });
  const page = await open(browser, t, `${await host(build(source))}search.html`);
  const expected = {
    "PR #104": "zzone", "pull request 104": "zzone", "ann o'neil": "zzone", "CVE-2030-1234": "zzthree", "CVE-2030-5555": "", "CVE-2030-555": "zzfour",
    "ternctl@5.0.0": "release zzfour", "@acme/tern@4.0.0": "release zzthree", "@acme/tern": "release release", "package:ternctl fix": "zzfour",
  };
  for (const [query, found] of Object.entries(expected)) {
    const kinds = (await ask(page, query)).map((text) => (text.startsWith("Release") ? "release" : /zz[a-z]+/.exec(text)?.[0]));
    assert.equal(kinds.join(" "), found, query);
  }
});

test("the page for a missing address has a search box", async (t) => {
  const page = await open(browser, t, `${await host(build(EXAMPLE, "--base-url", `https://example.org${PREFIX}`))}a/b/missing`);
  await page.fill("main [role=search] input", "daylight");
  await page.keyboard.press("Enter");
  assert.match((await results(page))[0], /daylight saving/);
});

test("the headings and the outline of names follow the filter", async (t) => {
  const source = folder({ "CHANGELOG.md": "## 1.1.0\n- Removed the `--spool-dir` flag\n## 1.0.0\n- Added the `--spool-dir` and `--queue-dir` flags\n- Added the `TERN_HOME` environment variable" });
  const page = await open(browser, t, `${await host(build(source))}names/index.html`);
  const shown = (selector) => page.locator(`${selector}:visible`).allTextContents();
  const [counts, links] = [await shown("h2 small"), await shown(".outline a")];
  await page.check("[name=state][value=removed]");
  assert.deepEqual([await shown("h2 small"), await shown(".outline a"), links.length], [["1 of 2"], ["Flags"], 2]);
  await page.click(".outline a:visible");
  assert.equal((await shown("[data-item]")).length, 1);
  await page.uncheck("[name=state][value=removed]");
  assert.deepEqual([await shown("h2 small"), await shown(".outline a")], [counts, links]);
});

test("a name stands out on its own page", async (t) => {
  const source = folder({ "CHANGELOG.md": "## 1.1.0\n- Removed the `--spool-dir` flag. Use `--queue-dir`.\n## 1.0.0\n- Added the `--queue-dir` flag" });
  const page = await open(browser, t, `${await host(build(source))}names/--spool-dir.html`);
  assert.deepEqual([await page.locator("a.name").count(), await page.locator("a.own").allTextContents()], [2, ["--spool-dir"]]);
});

test("typed filters are ticked, named, explained and cleared", async (t) => {
  const page = await open(browser, t, `${backports}search.html?q=${encodeURIComponent("spool kind:feat from:1.0")}`);
  await results(page);
  assert.equal(await page.getAttribute("[data-range] summary", "data-chosen"), "from 1.0");
  await page.click("[data-facet=kind] summary");
  assert.ok(await page.isChecked("[value=feature]"));
  await page.click("text=Clear filters");
  assert.deepEqual([await page.inputValue("[name=q]"), new URL(page.url()).search], ["spool", "?q=spool"]);
  await ask(page, "kind:bug");
  assert.match(await page.textContent("[role=status]"), /kind:bug is unknown\. Known values: .*feature/);
});

test("a range holds in every package, and its menu keeps them apart", async (t) => {
  const source = folder({ "a/CHANGELOG.md": "## 0.8.0\n- Walrus\n## 0.7.0\n- Old", "b/CHANGELOG.md": "## 0.7.5\n- A walrus too\n## 0.1.0\n- Old walrus" });
  const page = await open(browser, t, `${await host(build(source))}search.html?q=walrus&from=0.7.0&to=0.8.0`);
  assert.equal((await results(page)).length, 2);
  await page.click("[data-range] summary");
  await page.selectOption("[data-range] select >> nth=0", "0.1.0");
  assert.equal(new URL(page.url()).searchParams.get("package"), "b");
});

test("a slow or broken link loses neither the query nor the results, and Back keeps the place", async (t) => {
  const notes = Array.from({ length: 207 }, (_, at) => `- Walrus ${at}`).join("\n");
  const root = await host(build(folder({ "CHANGELOG.md": `## 1.0.0\n${notes}` })));
  const page = await open(browser, t, `${root}index.html`);
  await page.route("**/search.js*", (route) => route.abort(), { times: 1 });
  await page.route("**/data/*", () => {});
  await Promise.all([page.waitForEvent("requestfailed"), page.focus("[role=search] input")]);
  await page.keyboard.type("walrus", { delay: 30 });
  await page.waitForSelector("[role=option][href$='q=walrus']:text-is('Searching…')");
  await page.unrouteAll({ behavior: "ignoreErrors" });
  await page.keyboard.press("Enter");
  await page.waitForURL(`${root}search.html?q=walrus`);
  assert.equal((await results(page)).length, 10);

  await page.route("**/data/*", (route) => route.abort());
  await page.click("[data-more]");
  await page.waitForSelector("[data-more] + .notice");
  assert.equal(await page.locator("[data-result]").count(), 10);
  await page.unrouteAll();
  await page.click("[data-more]");
  assert.equal((await results(page)).length, 40);

  await page.click("[data-result]:nth-child(35) a");
  await page.waitForURL(/releases/);
  await page.goBack();
  assert.equal((await results(page)).length, 40);
  await page.waitForFunction(() => ((box) => box.top > 0 && box.bottom < innerHeight)(document.querySelector("[data-result]:nth-child(35)").getBoundingClientRect()));
});

test("a list's filter is there after Back, and gives way to a note that it hides", async (t) => {
  const notes = Array.from({ length: 20 }, (_, at) => `- Walrus ${at} (#${at + 1})`).join("\n");
  const page = await open(browser, t, `${await host(build(folder({ "CHANGELOG.md": `## 1.0.0\n${notes}\n- Zebra (#99)` })))}releases/1.0.0.html`);
  await page.fill(".list-filter input", "walrus 19");
  await page.click("#pr-20 .pr");
  await page.goBack();
  await page.waitForSelector("#pr-99", { state: "hidden" });
  assert.equal(await page.inputValue(".list-filter input"), "walrus 19");
  await suggest(page, "zebra");
  await page.click("[role=option]");
  await page.waitForSelector("#pr-99");
});

test("the box has the focus only without a query, and the arrow keys reach the results either way", async (t) => {
  const page = await open(browser, t, `${url}search.html`);
  assert.equal(await page.getAttribute(":focus", "name"), "q");
  await page.goto(`${url}search.html?q=spool`);
  await results(page);
  assert.equal(await page.locator(":focus").count(), 0);
  await page.keyboard.press("ArrowDown");
  assert.equal(await page.locator("[data-result]:first-child :focus").count(), 1);
});

test("while Japanese is being typed, the arrow keys stay with the input method", async (t) => {
  const page = await open(browser, t, `${url}search.html?q=quota`);
  await results(page);
  await page.focus("[name=q]");
  await page.dispatchEvent("[name=q]", "keydown", { key: "ArrowDown", isComposing: true });
  assert.equal(await page.getAttribute(":focus", "name"), "q");
});

test("Back undoes all that was typed in one go", async (t) => {
  const page = await open(browser, t, `${url}search.html?q=quota`);
  await page.fill("[role=search] input", "");
  await page.keyboard.type("token");
  assert.match((await results(page))[0], /Tokens issued/);
  await page.goBack();
  assert.equal(await page.inputValue("[role=search] input"), "quota");
  await results(page);
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await page.waitForURL(/releases\/2\.1\.0\.html#pr-590$/);
});

for (const [where, root] of [["under a sub-path", url], ["from disk", `${pathToFileURL(site)}/`]]) {
  test(`the box on any page works by keyboard ${where}`, async (t) => {
    const page = await open(browser, t, `${root}authors/index.html`);
    await page.keyboard.press("/");
    await page.keyboard.type("daylight");
    await page.waitForSelector("[role=option]:has-text('daylight saving') mark:text-is('daylight')");
    await page.keyboard.press("Escape");
    assert.ok(await page.isHidden("[role=listbox]"));
    await page.keyboard.type(" saving");
    await page.waitForSelector("[role=option] mark:text-is('saving')");
    await page.keyboard.press("ArrowDown");
    await page.keyboard.press("Enter");
    await page.waitForURL(`${root}releases/2.2.0.html#pr-709`);

    await page.keyboard.press("Control+k");
    await page.keyboard.type("quota");
    await page.keyboard.press("Enter");
    await page.waitForURL(`${root}search.html?q=quota`);
    await results(page);
    await page.click("[data-result] .pr");
    await page.waitForURL(`${root}pr/552.html`);
  });
}

test("markup stays inert in results", async (t) => {
  const root = await host(build(join(REPOSITORY, "tests/fixtures/markup.md")));
  const page = await open(browser, t, `${root}search.html?q=${encodeURIComponent("<img src=x onerror=window.ran=1> series:1.0")}`);
  await results(page);
  const found = (await ask(page, "series:1.0")).join();
  assert.ok(found.includes("get <kind>/<name> to list {{ items }}") && found.includes('</script><script>window.ran = "code"</script>'));
  await page.click("text=a link");
  assert.equal(await page.evaluate(() => window.ran), undefined);
  await page.goto(`${root}index.html`);
  await page.fill("[role=search] input", "window");
  await page.waitForSelector("[role=option] mark");
  assert.equal(await page.evaluate(() => window.ran), undefined);
});

test("a failed fetch is said to be one", async (t) => {
  const page = await open(browser, t, `${url}search.html`);
  await page.route("**/data/*", (route) => route.abort());
  await page.fill("[role=search] input", "quota");
  await page.waitForSelector("[data-state=error]", { state: "attached" });
  assert.match(await page.textContent("[role=status]"), /could not be loaded/);
  await page.unroute("**/data/*");
  assert.equal((await ask(page, "quotas")).length, 3);
});

test("an open page moves on to a new deployment as a whole", async (t) => {
  const source = folder({ "CHANGELOG.md": "## 1.0.0\n- An old walrus" });
  const out = build(source);
  const page = await open(browser, t, `${await host(out)}search.html`);
  writeFileSync(join(source, "CHANGELOG.md"), "## 1.0.0\n- Something else\n- A new walrus");
  run("build", source, "--quiet", "--out", out);
  assert.match((await ask(page, "walrus")).join(), /A new walrus/);
});
