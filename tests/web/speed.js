// Prints the solvers' seconds in Chromium beside those of one native thread: node speed.js SCENE=TIME...

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { builtInScenes, launch, pagePath, root } from "./support.js";

const repeats = 3;
const browser = await launch();
const page = await browser.newPage({ viewport: { width: 64, height: 64 } });
await page.goto(pathToFileURL(pagePath).href);
await page.evaluate(() => carom.ready);
// Drawing in software would take the solver's core.
await page.evaluate(() => (window.requestAnimationFrame = () => 0));

for (const [scene, time] of process.argv.slice(2).map((each) => each.split("="))) {
  const text = new Map(builtInScenes()).get(scene) ?? readFileSync(scene, "utf8");
  const [native, web] = [[], []];
  for (let i = 0; i < repeats; ++i) {
    const summary = execFileSync(join(root, "build", "carom"), [
      "run",
      scene,
      "--time",
      time,
      "--threads",
      "1",
    ]);
    native.push(JSON.parse(summary).solver_seconds);
    web.push(
      await page.evaluate(
        async ([json, seconds]) => {
          carom.load(json);
          const before = carom.summary().solver_seconds;
          await carom.goTo(seconds);
          return carom.summary().solver_seconds - before;
        },
        [text, Number(time)],
      ),
    );
  }
  const [ours, theirs] = [Math.min(...native), Math.min(...web)];
  console.log(
    `${scene}: native ${ours.toFixed(2)} s, browser ${theirs.toFixed(2)} s, ${(ours / theirs).toFixed(2)} of native speed`,
  );
}
await browser.close();
