// Unsaved work outlasts the tab and the browser.

import assert from "node:assert/strict";
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { chromium } from "playwright-core";
import { launchSettings, root, Site, Visit } from "./support.js";

const site = new Site();

/** A browser whose profile stays on the disk. */
async function startBrowser(context) {
  const { folder } = site;
  const browser = await chromium.launchPersistentContext(join(folder, "profile"), {
    ...launchSettings(),
    viewport: { width: 1024, height: 600 },
  });
  context.after(async () => {
    await browser.close();
    rmSync(folder, { recursive: true, force: true }); // closing writes the profile again
  });
  return browser;
}

async function openTab(browser) {
  const page = await browser.newPage();
  page.on("pageerror", (error) => site.faults.push(error.message));
  await page.goto(site.address);
  return new Visit(page).welcomed();
}

async function beginWork(visit, title, balls) {
  await visit.drop({ "scene.json": JSON.stringify({ title }) });
  await visit.until((wanted) => carom.scene().title === wanted, title);
  await visit.keys(...Array(balls).fill("+"));
  await visit.untilKept(title);
}

test("two tabs keep their own copies, and either is chosen after the browser has closed", async (context) => {
  let browser = await startBrowser(context);
  await beginWork(await openTab(browser), "Levers", 1);
  const second = await openTab(browser);
  assert.doesNotMatch(await second.messages(), /Recover/);
  await beginWork(second, "Pulleys", 2);
  await browser.close();

  browser = await startBrowser(context);
  const visit = await openTab(browser);
  assert.match(await visit.messages(), /Pulleys.*\d\d:\d\d[^]*Levers.*\d\d:\d\d/);
  await visit.keys("ArrowDown", "Enter");
  assert.deepEqual([(await visit.scene()).title, (await visit.summary()).balls], ["Levers", 1]);
  const next = await openTab(browser);
  assert.match(await next.messages(), /Pulleys/);
  assert.doesNotMatch(await next.messages(), /Levers/);
});

test("the work of a tab that has just closed is listed in one that was open already", async (context) => {
  const browser = await startBrowser(context);
  const staying = await openTab(browser);
  const closing = await openTab(browser);
  await beginWork(closing, "Levers", 1);
  await closing.page.close();
  for (let tries = 0; !/Levers/.test(await staying.messages()); ++tries) {
    assert.ok(tries < 20, await staying.messages());
    await staying.command("Recover unsaved");
  }
});

test("text that is still being typed outlasts the tab", async (context) => {
  const browser = await startBrowser(context);
  const first = await openTab(browser);
  await first.drop({ "scene.json": JSON.stringify({ balls: [{}] }) });
  await first.until(() => carom.summary().balls === 1);
  await first.keys("Control+a", "Control+F2");
  await first.type("halfway");
  await first.untilKept("halfway");
  await first.page.close();
  const visit = await openTab(browser);
  await visit.keys("Enter");
  assert.equal((await visit.scene()).balls[0].name, "halfway");
});

test("a save is still offered, since its download may have been cancelled", async (context) => {
  const browser = await startBrowser(context);
  const first = await openTab(browser);
  await beginWork(first, "Levers", 1);
  await first.download(() => first.keys("Control+s"));
  await first.untilKept("/downloaded");
  await first.page.close();
  const visit = await openTab(browser);
  assert.match(await visit.messages(), /Levers.*was downloaded/);
});

test("a second file or picture of the same name does not take the first one's place", async () => {
  const visit = await site.open();
  await beginWork(visit, "Mine", 1);
  await visit.drop({ "scene.json": JSON.stringify({ title: "Other" }) });
  await visit.until(() => /Save your edits/.test(document.querySelector("#messages").textContent));
  const { bytes } = await visit.download(() => visit.keys("Enter"));
  await visit.until(() => carom.scene().title === "Other");
  assert.equal(JSON.parse(bytes).title, "Mine");

  await visit.keys("Alt+5");
  for (const name of ["lesson", "joints"]) {
    await visit.drop({ "pic.png": readFileSync(join(root, "docs", "pictures", `${name}.png`)) });
    await visit.settle();
    await visit.keys("ArrowDown");
  }
  await visit.command("Copy link");
  const link = await visit.page.evaluate(() => navigator.clipboard.readText());
  const parts = link.split("#scene=")[1].split(".");
  assert.equal(new Set(parts).size, 5);
});
