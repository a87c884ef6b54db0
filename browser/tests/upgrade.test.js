// What a guide says, on the page and in its copy.
import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { EXAMPLE, REPOSITORY, build, clipboard, folder, host, launch, open, results, run } from "./harness.js";
import { copied } from "./upgrade-helpers.js";

const browser = await launch();
after(() => browser.close());
const MOST_PAIRS = 12;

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
  const page = await open(browser, t, `${pathToFileURL(build(EXAMPLE))}/upgrade.html?from=2.1.1&to=2.1.3`);
  await results(page);
  assert.equal(await copied(page), run("upgrade", "2.1.1", "2.1.3", EXAMPLE));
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
