import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import axe from "axe-core";
import { EXAMPLE, REPOSITORY, build, folder, host, launch, open, results } from "./harness.js";

const browser = await launch();
after(() => browser.close());

const sisters = folder({
  "changebook.toml": `title = "Acme"
[[projects]]
path = "spool"
repo = "acme/spool"
series."2.0".end_of_life = 2099-01-01
series."1.0".end_of_life = 2024-06-01
[[projects]]
path = "relay"
repo = "acme/relay"
title = "Relay"
[[projects]]
path = ${JSON.stringify(EXAMPLE)}
name = "example"
title = "A project with a name that is far too long for a phone"`,
  "spool/CHANGELOG.md": `## 2.0.0 - 2024-03-01
- Removed the quokka cache (#7, @ann) [SIG Node]
- Fix CVE-2024-1111 (#9, @bo)
## 1.0.0 - 2024-01-01
- Add a quokka cache (#1)`,
  "relay/CHANGELOG.md": `## 1.0.0 - 2024-02-01
- Add a quokka relay (#7, @ann) [SIG Node]
- Follow acme/spool#7 for wombats (#8)`,
});
const site = build(sisters);
const url = await host(site);
const projectsOf = (page) => results(page, "[data-result] > .project");

test("the search over all projects labels each result and leads into its project", async (t) => {
  for (const root of [url, `${pathToFileURL(site)}/`]) {
    const page = await open(browser, t, `${root}search.html?q=quokka&sort=newest`);
    assert.deepEqual(await projectsOf(page), ["spool", "Relay", "spool"]);
    await page.locator("[data-result] .head a").nth(1).click();
    await page.waitForURL(`${root}relay/releases/1.0.0.html#pr-7`);
  }
});

test("filters hold across projects, and project: chooses among them", async (t) => {
  const expected = {
    "quokka project:relay": ["Relay"],
    "quokka -project:relay": ["spool", "spool"],
    "author:ann": ["spool", "Relay"],
    "#7": ["spool", "Relay", "Relay"],
    "quokka version:1.0.0": ["Relay", "spool"],
    "quokka spool 2.0": ["spool"],
  };
  for (const [q, projects] of Object.entries(expected)) {
    const page = await open(browser, t, `${url}search.html?${new URLSearchParams({ q, sort: "newest" })}`);
    assert.deepEqual(await projectsOf(page), projects, q);
  }
  const page = await open(browser, t, `${url}search.html?q=quokka`);
  await page.click("[data-facet=project] summary");
  await page.waitForSelector("[data-facet=project] label");
  assert.deepEqual(await page.locator("[data-facet=project] label").allTextContents(), ["spool2", "Relay1"]);
  await page.check("[data-facet=project] [value=relay]");
  await page.waitForFunction(() => document.querySelectorAll("[data-result]").length === 1);
  await page.fill("main [name=q]", "project:nothing");
  await page.getByText("project:nothing is unknown").waitFor();
});

test("a search from a project's page looks there, and offers all projects", async (t) => {
  const page = await open(browser, t, `${url}relay/pr/7.html`);
  await page.fill("header [name=q]", "quokka");
  await page.getByRole("option", { name: "1 result: show all" }).waitFor();
  await page.getByRole("option", { name: "Search all projects" }).click();
  await page.waitForURL(`${url}search.html?q=quokka`);
  assert.equal((await results(page)).length, 3);

  await page.goto(`${url}spool/search.html?q=wombats&series=2.0`);
  assert.deepEqual(await results(page), []);
  await page.click("[role=status] .search-all");
  await page.waitForURL(`${url}search.html?q=wombats`);
  assert.deepEqual(await projectsOf(page), ["Relay"]);
  await page.getByRole("link", { name: "acme/spool#7" }).first().click();
  await page.waitForURL((address) => address.href === `${url}spool/pr/7.html`);
});

test("the home page searches all projects, and knows that a series' support has ended since the build", async (t) => {
  const page = await open(browser, t, `${url}index.html`);
  await page.fill("main [name=q]", "wombats");
  await page.getByRole("option", { name: /^Relay 1\.0\.0 #8/ }).waitFor();
  await page.clock.setFixedTime("2099-06-01");
  await page.reload();
  assert.match(await page.locator(".project-cards li").first().innerText(), /Unsupported since Jan 1, 2099/);
});

for (const theme of readdirSync(join(REPOSITORY, "themes"))) {
  test(`the shared pages of ${theme} are accessible and fit a phone, with the bar in view`, async (t) => {
    const root = await host(build(sisters, "--theme", theme));
    const paths = ["index.html", "authors/index.html", "authors/ann.html", "cves/index.html", "cves/cve-2024-1111.html", "search.html?q=quokka", "relay/index.html"];
    for (const [width, colorScheme] of [[360, "dark"], [1280, "light"]]) {
      const page = await open(browser, t, root + paths[0], { viewport: { width, height: 800 }, colorScheme });
      for (const path of paths) {
        await page.goto(root + path);
        if (path.includes("?")) await results(page);
        await page.evaluate(axe.source);
        const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"] }));
        assert.deepEqual(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`), [], `${path} at ${width}`);
        assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), `${path} at ${width}`);
        assert.equal((await page.locator(".projects-bar").boundingBox()).y, 0);
      }
      await page.locator(".projects-bar").getByRole("link", { name: "spool" }).click();
      await page.waitForURL(`${root}spool/index.html`);
    }
  });
}

test("with fifty projects, a query loads under 200 kB and the home page can be filtered", async (t) => {
  const files = { "changebook.toml": "pr_pages = false\n" };
  for (let project = 0; project < 50; project++) {
    const note = (release, at) => `- Fix the spool of worker${(project * 31 + at * 7) % 200} in queue${release} (#${release * 10 + at + 1})\n`;
    const release = (_, number) => `## 1.${number}.0 - 2024-01-1${number}\n${Array.from({ length: 8 }, (_, at) => note(number, at)).join("")}`;
    files[`p${project}/CHANGELOG.md`] = Array.from({ length: 5 }, release).reverse().join("");
    files["changebook.toml"] += `[[projects]]\npath = "p${project}"\n`;
  }
  let bytes = 0;
  const root = await host(build(folder(files)), (body, _, file) => {
    if (file.includes("data")) bytes += body.length;
    return body;
  });
  const page = await open(browser, t, `${root}search.html?q=spool+queue3`);
  assert.ok(new Set(await projectsOf(page)).size > 1);
  assert.match(await page.textContent("[role=status]"), /^400 results/);
  assert.ok(bytes < 200_000, `${bytes} bytes`);

  await page.goto(`${root}p7/index.html`);
  assert.equal(await page.locator(".projects-bar a").count(), 4);
  await page.getByRole("link", { name: "50 projects" }).click();
  await page.getByPlaceholder("Filter by name").fill("p42");
  await page.waitForFunction(() => document.querySelectorAll(".project-cards > li:not([hidden])").length === 1);
});
