// Runs a notebook in a real JupyterLab. tests/python/installs.sh puts one on the PATH.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { launch, Visit } from "./support.js";

const sources = [
  "import carom\nsim = carom.Simulation('projectile', angle=45)\nsim",
  "sim['shot'].force = [-2, 0, 0]\nsim.run(1)",
];

/** Returns its address, with its token. */
function startLab(context, folder) {
  const lab = spawn(
    "python",
    [
      "-m",
      "jupyterlab",
      "--no-browser",
      "--allow-root",
      "--ip=127.0.0.1",
      "--expose-app-in-browser",
      "--LabApp.news_url=None",
    ],
    {
      cwd: folder,
      env: { ...process.env, JUPYTER_CONFIG_DIR: folder, JUPYTER_DATA_DIR: folder },
    },
  );
  context.after(() => lab.kill());
  return new Promise((resolve) =>
    lab.stderr.on("data", (text) => {
      const address = /http:\/\/127\S+token=\w+/.exec(text);
      if (address) resolve(address[0]);
    }),
  );
}

async function visitCell(page, index) {
  const frame = page.locator(".jp-OutputArea iframe").nth(index);
  await frame.scrollIntoViewIfNeeded();
  await frame.contentFrame().getByRole("button", { name: "Restart" }).waitFor();
  return new Visit(await (await frame.elementHandle()).contentFrame());
}

test("cells play their runs and share one page, also once the notebook is opened again", async (context) => {
  const folder = mkdtempSync(join(tmpdir(), "carom-"));
  const cells = sources.map((source, i) => ({
    cell_type: "code",
    id: `c${i}`,
    metadata: {},
    source,
    outputs: [],
    execution_count: null,
  }));
  const metadata = { kernelspec: { name: "python3", display_name: "Python 3" } };
  writeFileSync(
    join(folder, "a.ipynb"),
    JSON.stringify({ cells, metadata, nbformat: 4, nbformat_minor: 5 }),
  );
  const browser = await launch();
  context.after(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 1280, height: 900 } });
  page.setDefaultTimeout(120_000);
  await page.goto((await startLab(context, folder)).replace("/lab", "/lab/tree/a.ipynb"));
  context.after(() => rmSync(folder, { recursive: true, maxRetries: 10 }));
  await page.getByText("| Idle").waitFor();
  const run = (command) =>
    page.evaluate((id) => window.jupyterapp.commands.execute(id).then(() => null), command);
  await run("notebook:run-all-cells");
  await run("notebook:run-all-cells");
  await run("docmanager:save");
  const { size } = statSync(join(folder, "a.ipynb"));
  assert.ok(size > 3e6 && size < 6e6, `${size}`);

  await page.reload();
  const first = await visitCell(page, 0);
  await first.page.locator("#sheet").getByRole("slider").first().press("ArrowRight");
  assert.equal((await first.numbers()).angle, 46);
  const second = await visitCell(page, 1);
  await second.until(() => carom.summary().time === 1);
  assert.ok(Math.abs((await second.summary()).momentum[0] - (12 * Math.SQRT1_2 - 2)) < 1e-8);
  if (process.env.SCREENSHOT) await page.screenshot({ path: process.env.SCREENSHOT });
});
