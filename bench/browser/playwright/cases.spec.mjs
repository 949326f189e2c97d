// The way that Playwright's manual compares screenshots.
import { expect, test } from "@playwright/test";

for (let number = 0; number < 100; ++number) {
  test(`case ${number}`, async (/** @type {{ page: any }} */ { page }) => {
    await page.goto(new URL("page.html", import.meta.url).href);
    await page.evaluate(`draw(${number})`);
    await expect(page).toHaveScreenshot();
  });
}
