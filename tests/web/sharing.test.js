// Links and shared pages, honest and hostile.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { bundleOf, meshScene, pagePath, pyramid, root, Site, Visit } from "./support.js";

const site = new Site();
const projectile = readFileSync(join(root, "scenes", "lessons", "projectile.json"), "utf8");

test("the page is under 3.5 MB compressed", () => {
  assert.ok(gzipSync(readFileSync(pagePath)).length < 3.5e6);
});

test("a link opens, its slider moves, and it plays, saves and reopens", async () => {
  const visit = await site.open(`#scene=${bundleOf(projectile)}`);
  await visit.page
    .locator("#sheet")
    .getByRole("slider")
    .first()
    .click({ position: { x: 120, y: 12 } });
  await visit.until(() => carom.summary().measures.range > 0);
  const [angle, speed] = (await visit.scene()).parameters.map((each) => each.value);
  assert.ok(angle > 20 && angle < 45, `${angle}`);
  const range = (speed ** 2 * Math.sin((angle * Math.PI) / 90)) / 9.8;
  assert.ok(Math.abs((await visit.summary()).measures.range - range) < 1e-6);

  await visit.page.getByRole("button", { name: "Workbench" }).click();
  await visit.settle();
  await visit.page.evaluate(() => carom.goTo(0.5));
  const before = await visit.scene();
  await visit.keys("Control+s");
  await visit.type("my throw é");
  const saved = await visit.download(() => visit.keys("Enter"));
  assert.equal(saved.name, "my throw é.json");
  assert.deepEqual(JSON.parse(saved.bytes), before);

  const again = await site.open();
  await again.pick({ [saved.name]: saved.bytes }, () => again.keys("Control+o"));
  await again.until(() => document.title.startsWith("my throw é.json"));
  const sliders = ({ parameters }) => parameters.filter(({ draw }) => !draw);
  assert.deepEqual(sliders(await again.scene()), sliders(before));
});

test("Copy link carries a mesh, which is downloaded with the scene", async () => {
  const visit = await site.open();
  await visit.pick({ "pyramid.obj": pyramid, "scene.json": JSON.stringify(meshScene) }, () =>
    visit.keys("Control+o"),
  );
  await visit.until(() => carom.summary().bodies === 1);
  await visit.page.evaluate(() => carom.goTo(0.25));
  await visit.command("Copy link");
  const link = await visit.page.evaluate(() => navigator.clipboard.readText());
  assert.ok(link.startsWith(`${site.address}#scene=`));

  const other = await site.open(link);
  await other.page.evaluate(() => carom.goTo(0.25));
  const bodiesOf = async (each) =>
    JSON.stringify((await each.scene()).bodies).replace(/uploads\/\d+/, "");
  assert.equal(await bodiesOf(other), await bodiesOf(visit));
  const names = [];
  other.page.on("download", (file) => names.push(file.suggestedFilename()));
  const second = other.page.waitForEvent("download", () => names.length === 2);
  await other.keys("Control+s", "Enter");
  await second;
  assert.deepEqual(names.sort(), ["my-sandbox.json", "pyramid.obj"]);
});

test("a link's mesh does not replace the user's of the same name", async () => {
  const visit = await site.open();
  await visit.drop({ "scene.json": JSON.stringify(meshScene), "pyramid.obj": pyramid });
  await visit.until(() => carom.summary().bodies === 1);
  const mine = (await visit.scene()).bodies[0].shape.file;
  const scene = { bodies: [{ shape: { type: "mesh", file: "pyramid.obj" } }] };
  const bundle = bundleOf(scene, "pyramid.obj", `${pyramid}\n# another`);
  await visit.page.evaluate((text) => (location.hash = `scene=${text}`), bundle);
  await visit.settle();
  assert.notEqual((await visit.scene()).bodies[0].shape.file, mine);
});

test("a bad link gets a message, and the workbench goes on", async () => {
  const visit = await site.open("?scene=projektile");
  assert.match(await visit.messages(), /no built-in scene.*projektile.*projectile/);
  const withMesh = (file) => ({ bodies: [{ shape: { type: "mesh", file } }] });
  for (const [bundle, complaint] of [
    [bundleOf(projectile).slice(0, -20), /damaged or cut short/],
    ["%ff<b>", /damaged or cut short/],
    [bundleOf(" ".repeat(40e6)), /limit of 32,000,000 bytes/],
    [bundleOf({ make: [{ type: "gas", count: 4e6 }] }), /limit of 100,000 balls/],
    [bundleOf({ make: [{ type: "lattice", counts: [65536, 65536, 2] }] }), /limit of/],
    [bundleOf({ balls: [{ radius: -1 }] }), /\/balls\/0\/radius/],
    [bundleOf(withMesh("/dev/stdin")), /does not carry/],
    [bundleOf(withMesh(`${site.address}a.obj`)), /does not carry/],
    [bundleOf({}, "../config/preferences.json", "{}"), /damaged/],
  ]) {
    await visit.keys("Escape");
    await visit.page.evaluate((text) => (location.hash = `scene=${text}`), bundle);
    await visit.settle();
    assert.match(await visit.messages(), complaint);
    assert.equal((await visit.summary()).balls, 16);
  }
});

test("a shared page runs from disk, keeps its text as text, and shares itself again", async () => {
  const title = "</title></script><script>window.hacked = 1</script><!-- & é";
  mkdirSync(join(site.folder, "meshes"));
  writeFileSync(join(site.folder, "meshes", "pyramid.obj"), pyramid);
  writeFileSync(join(site.folder, "a.json"), JSON.stringify({ ...meshScene, title }));
  site.carom("share", "a.json", "--out", "a.html");
  const { energy } = JSON.parse(site.carom("run", "a.json", "--time", "1"));
  for (const name of ["a.html", "b.html"]) {
    const visit = await site.open(pathToFileURL(join(site.folder, name)).href, { offline: true });
    await visit.page.evaluate(() => carom.goTo(1));
    assert.deepEqual((await visit.summary()).energy, energy);
    assert.equal(await visit.page.title(), `${title} - Carom`);
    assert.equal(await visit.page.evaluate(() => window.hacked), undefined);
    await visit.page.evaluate(() => carom.goTo(0));
    await visit.command("Save as web page");
    writeFileSync(
      join(site.folder, "b.html"),
      (await visit.download(() => visit.keys("Enter"))).bytes,
    );
    await visit.page.close();
  }
});

test("an install can share, and a program without the page says how to add it", () => {
  const run = (...words) =>
    execFileSync(words[0], words.slice(1), { cwd: site.folder, stdio: "pipe" });
  run("cmake", "--install", join(root, "build"), "--prefix", "root");
  run("root/bin/carom", "share", "atwood", "--out", "a.html");
  assert.match(readFileSync(join(site.folder, "a.html"), "utf8"), /<title>Atwood/);
  copyFileSync(join(root, "build", "carom"), join(site.folder, "carom"));
  assert.throws(() => run("./carom", "share", "atwood", "--out", "b.html"), /package\.sh web/);
});

test("a course's page drives a lesson in a frame, and a sandboxed frame runs too", async () => {
  site.pages["/course"] = `<iframe src="/?scene=projectile" width="480" height="400"></iframe>
    <iframe src="/?scene=atwood" sandbox="allow-scripts" width="480" height="400"></iframe>`;
  const page = await site.newPage();
  await page.goto(`${site.address}course`);
  const range = await page.evaluate(async () => {
    const { carom } = frames[0];
    await carom.ready;
    carom.set("angle", 45);
    await carom.goTo(3);
    return carom.summary().measures.range;
  });
  assert.ok(Math.abs(range - 144 / 9.8) < 1e-6);
  const sandboxed = await new Visit(page.frames()[2]).ready();
  await sandboxed.until(() => carom.summary().time > 0);
});

test("a browser without WebGL 2, and a page that is cut short, are told so", async () => {
  const page = await site.newPage();
  site.pages["/cut"] = readFileSync(pagePath).subarray(0, 1e6);
  await page.goto(`${site.address}cut`);
  await page.getByText("This page is cut short").waitFor();
  await page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
  await page.goto(site.address);
  await page.getByText("Carom draws with WebGL 2").waitFor();
});
