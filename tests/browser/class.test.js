import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { judgeClass, launchBrowser, RIGHT, WRONG } from "./class.js";

const MARKUP = "</script><img src=x>";
const outputs = { Li: WRONG, "Ana Li": RIGHT, "O'Brien": RIGHT, "Bo Chen": MARKUP, ["Wolfeschlegelstein".repeat(5)]: WRONG };
for (let number = 1; number <= 25; number++) outputs[`Student ${number}`] = RIGHT;
const root = mkdtempSync(join(tmpdir(), "grader-page-"));
const address = pathToFileURL(judgeClass(root, outputs, 8)).href;
const browser = await launchBrowser();
after(async () => {
  await browser.close();
  rmSync(root, { recursive: true });
});

const names = (page) => page.locator("td a, .name").allTextContents();
async function follow(page, name, arrival = "h2") {
  await page.getByRole("link", { name, exact: true }).click();
  await page.waitForSelector(arrival);
}

const checks = {
  async "a name leads to all of the student's failures"(page) {
    await follow(page, "Li");
    assert.equal(await page.locator("details").count(), 8);
    assert.match(await page.locator("summary").first().textContent(), /hidden/);
    const last = page.locator("details").last();
    await last.locator("summary").click();
    await last.locator("svg").waitFor();
    const [input, output, answer] = await last.locator(".texts pre").allTextContents();
    assert.deepEqual([input.slice(0, 6), output.trim(), answer.trim()], ["4 4 10", WRONG, RIGHT]);
  },
  async "a case shows who failed it, and their text stays text"(page) {
    await follow(page, "Cases", "#sort-case");
    await follow(page, "week-3/case-2");
    assert.deepEqual(await names(page), Object.keys(outputs).filter((name) => outputs[name] !== RIGHT).sort());
    await page.locator(".texts pre", { hasText: MARKUP }).waitFor();
    assert.equal(await page.locator("img").count(), 0);
  },
  async "a header sorts, both ways"(page) {
    for (const score of ["0/8", "8/8"]) {
      await page.click("#sort-score");
      assert.equal(await page.locator("td").nth(1).textContent(), score);
    }
  },
  async "a link leaves Space to scroll, and the way back keeps the sort"(page) {
    await page.click("#sort-score");
    await follow(page, "Li");
    await page.keyboard.press("Space");
    assert.equal(await page.inputValue("#filter"), "");
    await follow(page, "Students", "#sort-score");
    assert.equal(await page.locator("th[aria-sort=ascending]").textContent(), "score");
  },
  async "an exact name is found alone, and words narrow"(page) {
    for (const [words, name] of [["Li", "Li"], ["li ana", "Ana Li"], ["wrong chen", "Bo Chen"], ["o’brien", "O'Brien"]]) {
      await page.fill("#filter", words);
      assert.deepEqual(await names(page), [name]);
    }
  },
  async "the counts and the filter follow Back"(page) {
    await page.fill("#filter", "Li");
    await follow(page, "Li");
    for (const [filter, counts] of [["Li", "1 of 30 students · 8 wrong-answer"], ["", "30 of 30 students · 24 wrong-answer"]]) {
      await page.goBack();
      await page.getByText(counts).waitFor();
      assert.equal(await page.inputValue("#filter"), filter);
    }
  },
  async "long names leave the marks in view"(page) {
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  },
  async "the filter comes first, and focus stays clear of the bar"(page) {
    await page.keyboard.press("Tab");
    assert.equal(await page.evaluate(() => document.activeElement.id), "filter");
    await page.locator("td a").last().focus();
    for (let step = 0; step < 29; step++) {
      await page.keyboard.press("Shift+Tab");
      assert.ok(await page.evaluate(() =>
        document.activeElement.getBoundingClientRect().top >= document.querySelector("nav").getBoundingClientRect().bottom));
    }
  },
  async "the title names the set, and a picture is legible"(page) {
    assert.equal(await page.textContent("h1"), "week-3");
    await follow(page, "Li");
    const picture = page.locator("svg").first();
    assert.match(await picture.textContent(), /the program's route/);
    assert.ok((await picture.locator("text").first().boundingBox()).height >= 12);
  },
};

for (const width of [1280, 390]) {
  for (const [name, check] of Object.entries(checks)) {
    test(`${name}, at ${width} px`, async (context) => {
      const page = await browser.newPage({ viewport: { width, height: 700 }, offline: true });
      context.after(() => page.close());
      await page.goto(address);
      await check(page);
    });
  }
}

test("the marks show without scripts", async () => {
  const page = await browser.newPage({ javaScriptEnabled: false });
  await page.goto(address);
  assert.equal(await page.locator("tbody tr").count(), 30);
});
