// A short run in a second engine. Puppeteer drives an ordinary Firefox, where Playwright needs a patched one.
// FIREFOX names the browser where it is not on PATH.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import puppeteer from "puppeteer-core";
import { EXAMPLE, build, host, onPath } from "./harness.js";

const browser = await puppeteer.launch({ browser: "firefox", executablePath: process.env.FIREFOX ?? onPath("firefox", "firefox-esr") });
after(() => browser.close());
const url = await host(build(EXAMPLE));
const page = await browser.newPage();

async function textOf(selector) {
  return (await page.waitForSelector(selector)).evaluate((element) => element.textContent);
}

test("search works in Firefox", async () => {
  await page.goto(`${url}search.html?q=${encodeURIComponent("daylight OR quota from:2.1")}`);
  assert.match(await textOf('[data-results][data-state="done"]'), /daylight saving/);
  await page.goto(`${url}releases/2.2.0.html`);
  await page.type("[role=search] input", "#667");
  assert.match(await textOf("[role=option]:has(mark)"), /^2\.1\.2 #667/);
});

test("the guide works in Firefox, with the reader's own text", async () => {
  await page.goto(`${url}upgrade.html?from=2.1.0&to=2.2.0`);
  assert.match(await textOf('[data-results][data-state="done"]'), /Tokens issued before/);
  await page.click("button::-p-text(Paste text)");
  await page.type("textarea", "agent --spool-dir /var/spool");
  assert.match(await textOf("#cb-affected [data-result]"), /Removed.*The --spool-dir flag is gone.*pasted text:1/);
});
