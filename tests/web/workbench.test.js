// The workbench in a browser: its bits, files, keys and fingers.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { builtInScenes, meshScene, pyramid, Site } from "./support.js";

const site = new Site();

test("every built-in scene draws, and ends on the desktop's bits", async () => {
  const visit = await site.open("", { viewport: { width: 320, height: 240 } });
  for (const [name, text] of builtInScenes()) {
    // A lesson would draw its numbers, and might wait for a prediction.
    const scene = { ...JSON.parse(text), lesson: null };
    await visit.page.evaluate((json) => (carom.load(json), carom.goTo(3)), scene);
    await visit.settle(2);
    const summary = JSON.parse(site.carom("run", name, "--time", "3", "--out", "end.json"));
    const untimed = { solver_seconds: 0 };
    assert.deepEqual({ ...(await visit.summary()), ...untimed }, { ...summary, ...untimed }, name);
    const [found, saved] = [
      await visit.scene(),
      JSON.parse(readFileSync(join(site.folder, "end.json"))),
    ];
    for (const part of ["balls", "bodies", "links", "mobile"])
      assert.deepEqual(found[part], saved[part], name);
  }
});

test("window.carom refuses bad input and changes nothing", async () => {
  const { page } = await site.open("?scene=projectile");
  await assert.rejects(
    page.evaluate(() => carom.load("{")),
    /line 1/,
  );
  await assert.rejects(
    page.evaluate(() => carom.set("angel", 3)),
    /angle/,
  );
  await assert.rejects(
    page.evaluate(() => carom.set("angle", NaN)),
    /finite/,
  );
  await assert.rejects(
    page.evaluate(() => carom.goTo("soon")),
    /finite/,
  );
  const times = await page.evaluate(async () => {
    carom.pause();
    const first = carom.summary().time;
    for (let i = 0; i < 5; ++i) await new Promise(requestAnimationFrame);
    return [first, carom.summary().time];
  });
  assert.equal(times[0], times[1]);
  await page.evaluate(() => (carom.set("angle", 80), carom.play()));
  await page.waitForFunction(() => carom.summary().time > 0.2);
});

test("a reload warns, and then recovers the edits, their mesh and the preferences", async () => {
  const visit = await site.open();
  await visit.command("Switch theme");
  await visit.drop({ "scene.json": JSON.stringify(meshScene), "pyramid.obj": pyramid });
  await visit.until(() => carom.summary().bodies === 1);
  await visit.keys("Control+a", "Control+c", "Control+v");
  await visit.until(() => carom.summary().bodies === 2);
  const warnings = [];
  visit.page.on("dialog", (dialog) => (warnings.push(dialog.type()), dialog.accept()));
  await visit.page.reload();
  await visit.ready();
  assert.deepEqual(warnings, ["beforeunload"]);
  assert.match(await visit.messages(), /Recover your edits/);
  await visit.keys("Enter");
  assert.equal((await visit.summary()).bodies, 2);
  assert.match(
    await visit.page.evaluate(() => localStorage["carom preferences"]),
    /"light_theme": true/,
  );

  await visit.keys("Alt+n");
  assert.match(await visit.messages(), /Save your edits first/);
});

test("edits can be downloaded after the graphics are lost", async () => {
  const visit = await site.open();
  await visit.keys("+");
  await visit.page.evaluate(() =>
    document
      .querySelector("canvas")
      .getContext("webgl2")
      .getExtension("WEBGL_lose_context")
      .loseContext(),
  );
  const { bytes } = await visit.download(() => visit.page.getByText("Download the scene").click());
  assert.equal(JSON.parse(bytes).balls.length, 17);
  site.faults = site.faults.filter((line) => !line.includes("CONTEXT_LOST"));
});

test("a scene that comes without its mesh says what to do", async () => {
  const visit = await site.open();
  await visit.drop({ "scene.json": JSON.stringify(meshScene) });
  await visit.page
    .getByText(/pyramid\.obj.*together with the scene/)
    .waitFor({ state: "attached" });
});

test("a trajectory that is dropped on an assignment gets its verdict and hint", async () => {
  const visit = await site.open();
  const scene = { assignment: { duration: 0.3 }, forces: [{ type: "gravity" }], balls: [{}] };
  await visit.drop({
    "lab.json": JSON.stringify({ parts: [{ name: "Fall", hint: "Check g.", scene }] }),
  });
  await visit.until(() => carom.summary().balls === 1);
  const rows = Array.from({ length: 16 }, (_, i) => i / 50).map(
    (t) => `${t},0,0,${-5.145 * t * t},0,0,${-10.29 * t},0\n`,
  );
  await visit.drop({ "OUT.csv": "time,id,x,y,z,vx,vy,vz\n" + rows.join("") });
  await visit.page
    .getByText(/0 of 10 points for Fall[^]*gravity is 5% too strong[^]*Check g/)
    .waitFor({ state: "attached" });
});

test("an export is downloaded, with the desktop's bytes", async () => {
  const visit = await site.open("?scene=viewer");
  await visit.page.evaluate(() => carom.goTo(0));
  await visit.page.evaluate(() => carom.goTo(8));
  await visit.keys("Control+e", "Enter");
  const rows = (await visit.download(() => visit.keys("Enter"))).bytes.toString();
  site.carom("run", "viewer", "--time", "8", "--out", "a.csv");
  assert.equal(rows, readFileSync(join(site.folder, "a.csv"), "utf8"));
});

test("frames keep coming while a heavy scene falls behind", async () => {
  const visit = await site.open("", { viewport: { width: 320, height: 240 } });
  await visit.page.evaluate(() => {
    carom.load({ make: [{ type: "gas", count: 2000, radius: 0.02, speed: 50 }] });
    void carom.goTo(1e6);
  });
  await visit.settle(20);
  const { time } = await visit.summary();
  assert.ok(time > 0 && time < 1e6);
});

test("a held key flies the ship", async () => {
  const visit = await site.open("?scene=asteroids", { viewport: { width: 480, height: 360 } });
  await visit.page.keyboard.down("ArrowUp");
  await visit.until(() => carom.summary().time > 0.2);
  await visit.page.keyboard.up("ArrowUp");
  const ship = (await visit.scene()).bodies[0];
  assert.ok(ship.velocity[1] > 0 && Math.abs(ship.velocity[0]) < 1e-9, `${ship.velocity}`);
});

test("a finger orbits and two zoom, at any size and pixel ratio", async () => {
  const visit = await site.open("?scene=sandbox", {
    hasTouch: true,
    deviceScaleFactor: 2,
    viewport: { width: 500, height: 400 },
  });
  await visit.page.setViewportSize({ width: 480, height: 360 });
  await visit.until(() => document.querySelector("canvas").width === 960);

  const range = ({ eye, target }) => Math.hypot(...eye.map((each, i) => each - target[i]));
  const first = (await visit.scene()).camera;
  await visit.touch([[100, 120]], [[120, 120]], [[180, 120]], []);
  const turned = (await visit.scene()).camera;
  assert.notDeepEqual(turned.eye, first.eye);
  assert.ok(Math.abs(range(turned) / range(first) - 1) < 1e-9);
  await visit.touch(
    [
      [200, 150],
      [260, 150],
    ],
    [
      [170, 150],
      [290, 150],
    ],
    [],
  );
  assert.ok(Math.abs(range((await visit.scene()).camera) / range(first) - 0.5) < 0.01);
});
