// The student's view by keyboard, to a screen reader, in each language and on a phone.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { builtInScenes, root, Site } from "./support.js";

const site = new Site();
const axe = readFileSync(join(root, "node_modules", "axe-core", "axe.min.js"), "utf8");
const lessons = builtInScenes().filter(([, text]) => JSON.parse(text).lesson);
const still = { reducedMotion: "reduce" };

async function expectNoViolations({ page }, what) {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe);
  const { violations } = await page.evaluate(() =>
    window.axe.run({ rules: { "target-size": { enabled: true } } }),
  );
  assert.deepEqual(
    violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`),
    [],
    what,
  );
}

async function unfold(visit) {
  await visit.page.evaluate(() =>
    document.querySelectorAll("details").forEach((each) => (each.open = true)),
  );
  await visit.settle(2);
}

/** Presses Tab until the focus is on something that matches. Every stop must show it. */
async function tabTo({ page }, selector) {
  for (let stop = 0; stop < 60; ++stop) {
    await page.keyboard.press("Tab");
    const [matches, isShown] = await page.evaluate((wanted) => {
      const focused = document.activeElement;
      const outline = getComputedStyle(
        focused,
        focused.matches("li button") ? "::after" : null,
      ).outlineStyle;
      return [focused.matches(wanted), focused === document.body || outline !== "none"];
    }, selector);
    assert.ok(isShown, selector);
    if (matches) return;
  }
  assert.fail(`Tab never reaches ${selector}`);
}

test("axe-core finds nothing in any lesson, and all their TeX is typeset", async () => {
  const visit = await site.open("?scene=cliff", still);
  for (const [name, text] of lessons) {
    await visit.page.evaluate((json) => (carom.load(json), carom.goTo(0.2)), text);
    await visit.settle(2);
    await unfold(visit);
    await expectNoViolations(visit, name);
    assert.equal(await visit.page.locator(".math:not(:has(math))").count(), 0, name);
    assert.doesNotMatch(await visit.page.locator("#sheet").innerText(), /[\\${}]/, name);
  }
});

test("nor in marks, instruments and the gallery, in either theme or at 200% and 400%", async () => {
  const visit = await site.open("?scene=cliff", still);
  const { page } = visit;
  await visit.choose(1, 1);
  await visit.answer(2, "100");
  await visit.answer(3, "?");
  await page.getByRole("button", { name: "Start", exact: true }).click();
  await unfold(visit);
  for (const name of ["Ruler", "Stopwatch"]) await page.getByRole("button", { name }).click();
  await page.evaluate(() => carom.goTo(2.5));
  for (const [width, height] of [
    [1280, 720],
    [640, 360],
    [320, 256],
  ]) {
    await page.setViewportSize({ width, height });
    for (const theme of ["one", "other"]) {
      await page.getByRole("button", { name: "Switch theme" }).click();
      await unfold(visit);
      await expectNoViolations(visit, `${width} ${theme}`);
    }
    const spills = await page.evaluate(
      () =>
        [...document.querySelectorAll("body, main, #rest, #sheet, #graphs")].filter(
          (each) => each.scrollWidth > each.clientWidth,
        ).length,
    );
    assert.equal(spills, 0, `sideways scrolling at ${width}`);
  }
  await page.getByRole("button", { name: "Lessons" }).click();
  await page.getByRole("dialog").waitFor();
  await expectNoViolations(visit, "gallery");
});

test("a lesson is found and done by keyboard, and its result is spoken", async () => {
  const visit = await site.open("", { ...still, viewport: { width: 640, height: 400 } });
  const { page } = visit;
  for (let stop = 0; !(await page.locator("#bar button:focus").count()); ++stop) {
    assert.ok(stop < 200, "the canvas traps the focus");
    await page.keyboard.press("Shift+Tab");
    await visit.settle(4);
  }
  await visit.keys("Enter");
  await tabTo(
    visit,
    `[data-card="${await page.locator("li:has-text('A ball is thrown over level') canvas").getAttribute("data-card")}"] + button`,
  );
  await visit.keys("Enter");
  await tabTo(visit, "#sheet [type=range]");
  await visit.keys("PageDown");
  assert.match(await page.locator(":focus").getAttribute("aria-valuetext"), /^45 °/);
  assert.equal((await visit.summary()).time, 0, "with reduced motion nothing starts by itself");
  await tabTo(visit, ".question input");
  await visit.type(`12^2*sin(${2 * (await visit.numbers()).your_angle}°)/9.8\n`);
  assert.match(await visit.verdict(1), /^Right/);
  await tabTo(visit, ".toggle");
  await visit.keys("Space");
  await page
    .getByRole("status")
    .getByText(/Stopped at 3.2.s\. Range: 14.69.m/)
    .waitFor({ state: "attached" });

  await unfold(visit);
  const heard = await page.locator("main").ariaSnapshot();
  assert.match(heard, /application "The scene. Balls: 1/);
  assert.match(heard, /img "A graph against .* its greatest 8.485/);
  assert.match(heard, /table:[^]*columnheader "Speed \(m\/s\)"/);
});

test("words, numbers and direction follow the lesson, or else the browser", async () => {
  for (const [locale, direction, mark] of [
    ["fr-FR", "ltr", ","],
    ["zh-CN", "ltr", "."],
    ["ar", "rtl", "."],
  ]) {
    const visit = await site.open("?scene=atwood", { ...still, locale });
    await unfold(visit);
    assert.deepEqual(
      await visit.page.evaluate(() => [document.documentElement.lang, document.dir]),
      [locale.slice(0, 2), direction],
    );
    assert.equal(await visit.page.locator("#sheet .number").nth(1).inputValue(), `1${mark}1`);
    const labels = await visit.page
      .locator("button:visible, summary, h2, h3, .tools label")
      .evaluateAll((all) => all.map((each) => each.ariaLabel ?? each.textContent));
    if (mark === ".")
      assert.deepEqual(
        labels.filter((label) => /[a-z]/i.test(label)),
        [],
      );
    await visit.page.evaluate((json) => carom.load(json), Object.fromEntries(lessons)["yoyo-es"]);
    await visit.page.getByRole("button", { name: "Iniciar", exact: true }).waitFor();
    await visit.page.close();
  }
});

test("on a phone the scene keeps 40% of the height, and each lesson opens at its top", async () => {
  const visit = await site.open("?scene=cliff", {
    ...still,
    viewport: { width: 360, height: 640 },
    hasTouch: true,
    isMobile: true,
  });
  for (const [name, text] of lessons) {
    await visit.page.evaluate(
      (json) => ((document.getElementById("rest").scrollTop = 300), carom.load(json)),
      text,
    );
    await visit.settle(2);
    const [scene, rest] = await Promise.all(
      ["#view", "#rest"].map((part) => visit.page.locator(part).boundingBox()),
    );
    assert.ok(
      scene.height >= 0.4 * 640 && rest.height >= 130,
      `${name}: ${scene.height}, ${rest.height}`,
    );
    assert.equal(await visit.page.locator("#rest").evaluate((each) => each.scrollTop), 0);
  }
});
