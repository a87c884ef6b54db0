import { clipboard } from "./harness.js";

/** The guide as its button copies it. */
export async function copied(page) {
  await page.$eval("[data-copy]", (button) => delete button.dataset.said);
  await page.click("[data-copy]");
  await page.waitForSelector("[data-copy][data-said]");
  return clipboard(page);
}
