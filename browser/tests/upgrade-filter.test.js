// The filters of a guide.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { build, folder, host, launch, open, results } from "./harness.js";
import { copied } from "./upgrade-helpers.js";

const browser = await launch();
after(() => browser.close());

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

test("the filter finds words with quotes, in a note and in its parent item", async (t) => {
  const source = folder({ "CHANGELOG.md": "## 2.0.0\n- All that isn't used goes\n  - One (#1)\n  - Two (#2)\n- It isn't here\n- Other\n## 1.0.0\n- x" });
  const page = await open(browser, t, `${await host(build(source))}upgrade.html?q=isn%27t`);
  assert.deepEqual(await results(page, "[data-result] .text"), ["One", "Two", "It isn't here"]);
});
