// Doing homework in the page, alone and inside a course site.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { bundleOf, root, Site, Visit } from "./support.js";

const site = new Site();
const runtime = readFileSync(
  join(root, "node_modules", "scorm-again", "dist", "scorm12.js"),
  "utf8",
);

/** Of the lesson "cliff", by bisection on the exact fall against drag. */
function rangeOf({ height, speed, drag }) {
  const spread = (t) => (1 - Math.exp(-drag * t)) / drag;
  let [early, late] = [0, 10];
  while (late - early > 1e-12) {
    const t = (early + late) / 2;
    [early, late] = (9.8 / drag) * (t - spread(t)) < height ? [t, late] : [early, t];
  }
  return speed * spread(early);
}

/** Puts a package behind an independent SCORM runtime, which starts with that data. */
async function launchPackage(lessons, cmi) {
  site.carom("share", ...lessons, "--out", "package.zip");
  execFileSync("python3", ["-m", "zipfile", "-e", "package.zip", "."], { cwd: site.folder });
  const entry = /adlcp:scormtype="sco" href="(.*?)"/.exec(
    readFileSync(join(site.folder, "imsmanifest.xml"), "utf8"),
  )[1];
  site.pages["/sco"] = readFileSync(join(site.folder, entry));
  site.pages["/course"] = `<meta charset="utf-8"><script>${runtime}</script><script>
    window.API = new Scorm12API({ logLevel: 4 });
    API.loadFromJSON(${JSON.stringify({ cmi })});
    API.on("LMSCommit", () => (window.kept = JSON.parse(JSON.stringify(API.cmi))));
    API.on("LMSFinish", () => (window.hasFinished = true));
    </script><iframe src="/sco" width="980" height="560"></iframe>`;
  const page = await site.newPage();
  await page.goto(`${site.address}course`);
  const visit = await new Visit(
    Object.assign(page.frames()[1], { keyboard: page.keyboard }),
  ).ready();
  return { page, visit, kept: () => page.evaluate(() => window.kept) };
}

test("a student predicts, is marked on their own numbers, runs the scene and reloads", async () => {
  const visit = await site.open("?scene=cliff");
  const { page } = visit;
  const numbers = await visit.numbers();
  await page.evaluate(() => (carom.play(), carom.goTo(1)));
  assert.equal((await visit.summary()).time, 0);
  assert.equal(await page.locator("#graphs, #controls dl").count(), 0);

  assert.match(await visit.choose(1, 1), /^Right/);
  assert.match(await visit.answer(2, "far"), /cost no try/);
  assert.match(
    await visit.answer(2, `${numbers.speed}*sqrt(2*${numbers.height}/9,8)`),
    /range in a vacuum/,
  );
  await page.reload();
  await visit.ready();
  assert.deepEqual(await visit.numbers(), numbers);
  assert.match(await visit.question(2).innerText(), /Tries left: 2[^]*range in a vacuum/);
  assert.match(await visit.answer(2, `${Math.round(100 * rangeOf(numbers))} cm`), /^Right/);
  assert.equal(await page.locator("#score").innerText(), "Score: 3 of 4");

  await page.getByRole("button", { name: "Start", exact: true }).click();
  await page
    .getByText(`Range: ${Number(rangeOf(numbers).toPrecision(4))}`)
    .waitFor({ state: "attached" });
  assert.equal((await visit.summary()).time, 2.5);
});

test("a first visit offers the lessons, and a shared page has a way back from the gallery", async () => {
  const page = await site.newPage();
  await page.goto(site.address);
  await page
    .getByRole("dialog", { name: "Welcome" })
    .getByRole("button", { name: "Lessons" })
    .click();
  await page.getByRole("button", { name: "Yo-yo" }).click();
  await page.getByRole("heading", { name: "Yo-yo", level: 1 }).waitFor();

  await page.goto(`${site.address}?#scene=${bundleOf({ title: "Mine", lesson: {} })}`);
  for (const title of ["Yo-yo", "Mine"]) {
    await page.getByRole("button", { name: "Lessons" }).click();
    await page.getByRole("button", { name: title }).click();
    await page.getByRole("heading", { name: title, level: 1 }).waitFor();
  }
});

test("a slider that is tried changes neither the link nor the title", async () => {
  const visit = await site.open("?scene=projectile");
  await visit.page.locator("#sheet").getByRole("slider").first().press("ArrowRight");
  assert.equal((await visit.numbers()).angle, 56);
  await visit.command("Copy link");
  await visit.page.getByText("Copied a link").waitFor({ state: "attached" });
  assert.doesNotMatch(await visit.page.title(), /\*/);
  const other = await site.open(await visit.page.evaluate(() => navigator.clipboard.readText()));
  assert.equal((await other.numbers()).angle, 55);
});

test("a lesson's text stays text, in its mathematics too", async () => {
  const text = String.raw`<img src=x onerror="window.hacked=1"> $\href{javascript:1}{a}$ $\text{<b>b</b>}$ $\frac{1}{$`;
  const scene = {
    title: text,
    description: text,
    parameters: [{ name: "a", label: text, unit: "<i>", range: [0, 1], value: 1 }],
    measures: [{ name: "m", formula: "t", label: text }],
    graphs: [{ type: "curves", title: text, curves: [{ y: "t", label: text }] }],
    lesson: { text, questions: [{ text, answer: text, choices: [text, text], tries: 1 }] },
  };
  const visit = await site.open(`#scene=${bundleOf(scene)}`);
  await visit.choose(1, 1);
  await visit.page.getByRole("button", { name: "Lessons" }).click();
  await visit.page.getByRole("heading", { name: "Set for you" }).waitFor();
  assert.equal(await visit.page.locator("a, body [href], i, math b, img[src=x]").count(), 0);
  assert.equal(
    await visit.page.locator("#graphs img").evaluate((image) => image.naturalWidth > 0),
    true,
  );
  assert.match(await visit.page.locator("#sheet").innerText(), /<img src=x.*\\href/);
  assert.equal(await visit.page.evaluate(() => window.hacked), undefined);
});

test("a package takes its numbers from the student's id, reports the score and resumes", async () => {
  const lessons = ["cliff", "yoyo"];
  const first = await launchPackage(lessons, { core: { student_id: "ada" } });
  const numbers = await first.visit.numbers();
  const { measures } = JSON.parse(site.carom("run", "cliff", "--student", "ada", "--time", "2.5"));
  assert.ok(Math.abs(measures.range - rangeOf(numbers)) < 1e-6);
  assert.equal(await first.visit.page.getByRole("button", { name: "Workbench" }).count(), 0);
  await first.visit.choose(1, 0);
  await first.visit.answer(2, measures.range);
  const { core, suspend_data } = await first.kept();
  assert.deepEqual(
    [core.score.raw, core.score.max, core.lesson_status, core.exit],
    ["33.33", "100", "incomplete", "suspend"],
  );
  await first.page.evaluate(() => document.querySelector("iframe").remove());
  assert.ok(await first.page.evaluate(() => window.hasFinished));
  await first.page.close();

  const { visit, kept } = await launchPackage(lessons, {
    core: { student_id: "ada", lesson_status: "incomplete" },
    suspend_data,
  });
  assert.deepEqual(await visit.numbers(), numbers);
  assert.match(await visit.verdict(1), /not right/);
  await visit.answer(3, numbers.speed * Math.exp(-numbers.drag * measures.flight));
  await visit.page.getByRole("button", { name: "Next lesson" }).click();
  await visit.page.getByText("Lesson 2 of 2").waitFor();
  await visit.answer(1, 9.8 / (1 + 0.15 ** 2 / 2 / (await visit.numbers()).your_axle ** 2));
  await visit.choose(3, 2);
  const last = (await kept()).core;
  assert.deepEqual([last.score.raw, last.lesson_status], ["83.33", "completed"]);
});

test("the largest package resumes within 4,096 characters, and a failed commit is told", async () => {
  const questions = Array(16).fill({ text: "?", value: "1", tries: 99 });
  const files = Array.from({ length: 50 }, (_, i) => `${i}.json`);
  for (const title of files)
    writeFileSync(join(site.folder, title), JSON.stringify({ title, lesson: { questions } }));
  const first = await launchPackage(files, { core: { student_id: "bo" } });
  await first.visit.answer(1, 1);
  const others = Array.from({ length: 49 }, (_, i) => `${1e7 + i}:0${";98o".repeat(16)}=1.234567`);
  const suspend_data = [(await first.kept()).suspend_data, ...others].join(" ");
  await first.page.close();

  const { page, visit, kept } = await launchPackage(files, {
    core: { student_id: "bo" },
    suspend_data,
  });
  for (let number = 2; number <= 16; ++number) await visit.answer(number, "-1e-100/3");
  assert.ok((await kept()).suspend_data.length <= 4096);
  assert.equal((await kept()).suspend_data.match(/;1o/g).length, 15);
  assert.equal((await kept()).suspend_data.split(" ").length, 50);
  await page.evaluate(() => (window.API.LMSCommit = () => "false"));
  await visit.answer(2, 5);
  assert.match(await visit.page.getByRole("alert").innerText(), /did not take your last answer/);
});

test("a package that is opened outside a course says that its score goes nowhere", async () => {
  await launchPackage(["yoyo"], {});
  const { page } = await site.open("/sco");
  assert.match(await page.getByRole("alert").innerText(), /will not reach the gradebook/);
});
