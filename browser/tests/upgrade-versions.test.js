// Which package and which two versions a guide is for.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { EXAMPLE, build, folder, host, launch, open, results, run } from "./harness.js";
import { copied } from "./upgrade-helpers.js";

const browser = await launch();
after(() => browser.close());
const url = await host(build(EXAMPLE));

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
