// The least that Playwright can do: one page, one screenshot a case, and pixelmatch. `accept` writes the references.
import { readFileSync, writeFileSync } from "node:fs";
import { chromium } from "@playwright/test";
import pixelmatch from "pixelmatch";
import { PNG } from "pngjs";

const browser = await chromium.launch(JSON.parse(process.env.LAUNCH ?? "{}"));
const page = await browser.newPage({ viewport: { width: 512, height: 512 } });
await page.goto(new URL("page.html", import.meta.url).href);
for (let number = 0; number < 100; ++number) {
  await page.evaluate(`draw(${number})`);
  const [shot, file] = [await page.screenshot(), new URL(`${number}.png`, import.meta.url)];
  if (process.argv[2] === "accept") writeFileSync(file, shot);
  else if (pixelmatch(PNG.sync.read(shot).data, PNG.sync.read(readFileSync(file)).data, undefined, 512, 512) > 0) process.exitCode = 1;
}
await browser.close();
