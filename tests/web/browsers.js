// The page in Firefox and in WebKit, which Playwright cannot drive as Debian builds them.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach, before, beforeEach, describe, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { By, Key, WebDriver } from "selenium-webdriver";
import http from "selenium-webdriver/http/index.js";
import { waitForServer } from "selenium-webdriver/http/util.js";
import { findFreePort } from "selenium-webdriver/net/portprober.js";
import { builtInScenes, meshScene, pagePath, pyramid, root } from "./support.js";

const patience = 120_000;
const browsers = {
  Firefox: {
    command: "geckodriver",
    capabilities: {
      "moz:firefoxOptions": { prefs: { "webgl.force-enabled": true } },
      unhandledPromptBehavior: "accept",
    },
  },
  WebKit: { command: "WebKitWebDriver", capabilities: { unhandledPromptBehavior: "accept" } },
};

/** One browser with a fresh profile, and what a user does in it. */
class Browser {
  async start({ command, capabilities }, folder) {
    const port = await findFreePort("127.0.0.1");
    const env = { ...process.env, HOME: folder };
    this.process = spawn(command, [`--port=${port}`], { env, stdio: "ignore" });
    const address = `http://127.0.0.1:${port}`;
    await waitForServer(address, patience);
    const executor = new http.Executor(new http.HttpClient(address));
    this.driver = WebDriver.createSession(executor, capabilities);
    await this.driver.manage().setTimeouts({ script: patience });
    await this.driver.manage().window().setRect({ width: 1100, height: 760 });
    return this;
  }

  async stop() {
    await this.driver.quit().finally(() => this.process.kill());
  }

  run(script, ...args) {
    return this.driver.executeScript(script, ...args);
  }

  until(script, ...args) {
    return this.driver.wait(() => this.run(script, ...args), patience, String(script));
  }

  settle() {
    return this.run(async () => {
      for (let i = 0; i < 8; ++i) await new Promise(requestAnimationFrame);
    });
  }

  async open(address) {
    await this.driver.get("about:blank");
    await this.driver.get(address);
    await this.run(() => carom.ready.then(() => undefined));
    await this.settle();
    if (await this.run(() => document.getElementById("welcome")?.checkVisibility()))
      await this.keys(Key.ESCAPE);
  }

  async keys(...texts) {
    for (const text of texts) {
      await this.driver.actions({ async: true }).sendKeys(text).perform();
      await this.settle();
    }
  }

  async shortcut(letter) {
    const actions = this.driver.actions({ async: true });
    await actions.keyDown(Key.CONTROL).sendKeys(letter).keyUp(Key.CONTROL).perform();
  }

  async command(label) {
    await this.shortcut("k");
    await this.settle();
    await this.keys(label, Key.ENTER);
  }

  async tabTo(selector) {
    const isThere = () => this.run((wanted) => document.activeElement.matches(wanted), selector);
    for (let stop = 0; !(await isThere()); ++stop) {
      assert.ok(stop < 60, `Tab never reaches ${selector}`);
      await this.keys(Key.TAB);
    }
  }

  /** Fails unless the browser really opens its chooser. WebKit's driver cancels that by itself. */
  async pick(paths, action) {
    await this.run(() => {
      const picker = document.getElementById("picker");
      picker.dataset.asked = "";
      picker.oncancel = () => (picker.dataset.asked = "yes");
    });
    await action();
    const hasAsked = () => this.run(() => document.getElementById("picker").dataset.asked !== "");
    for (let tries = 0; !(await hasAsked()); ++tries) {
      assert.ok(tries < 30, "no chooser opens");
      await sleep(500);
      spawn("xdotool", ["search", "--name", "File Upload", "windowfocus", "key", "Escape"]);
    }
    await this.driver.findElement(By.id("picker")).sendKeys(paths.join("\n"));
  }

  /** Drivers round some numbers that they pass on, so these go as text. */
  async read(member) {
    return JSON.parse(await this.run((name) => JSON.stringify(carom[name]()), member));
  }
}

for (const [name, settings] of Object.entries(browsers))
  describe(name, () => {
    const server = createServer((request, response) => {
      response.setHeader("Content-Type", "text/html");
      response.end(readFileSync(pagePath));
    });
    let address, folder, browser;
    before(async () => {
      await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
      address = `http://127.0.0.1:${server.address().port}/`;
    });
    beforeEach(async () => {
      folder = mkdtempSync(join(tmpdir(), "carom-"));
      browser = await new Browser().start(settings, folder);
    });
    afterEach(async () => {
      if (process.env.CAROM_SCREENSHOTS) {
        const file = join(process.env.CAROM_SCREENSHOTS, `${name}-${Date.now()}.png`);
        writeFileSync(file, await browser.driver.takeScreenshot(), "base64");
      }
      await browser.stop();
      rmSync(folder, { recursive: true, maxRetries: 10 });
    });
    after(() => server.close());

    test("every built-in scene ends on the desktop's bits", async () => {
      await browser.open(address);
      for (const [scene, text] of builtInScenes()) {
        // A lesson would draw its numbers, and might wait for a prediction.
        const json = JSON.stringify({ ...JSON.parse(text), lesson: null });
        await browser.run((loaded) => (carom.load(loaded), carom.goTo(1)), json);
        const printed = execFileSync(join(root, "build", "carom"), ["run", scene, "--time", "1"]);
        const untimed = (summary) => JSON.stringify({ ...summary, solver_seconds: 0 });
        assert.equal(untimed(await browser.read("summary")), untimed(JSON.parse(printed)), scene);
      }
    });

    test("a scene is opened with its mesh, and its copied link opens again", async () => {
      const paths = [join(folder, "scene.json"), join(folder, "pyramid.obj")];
      writeFileSync(paths[0], JSON.stringify(meshScene));
      writeFileSync(paths[1], pyramid);
      await browser.open(address);
      await browser.pick(paths, () => browser.shortcut("o"));
      await browser.until(() => carom.summary().bodies === 1);
      await browser.run(() => carom.goTo(0.25));
      const { energy } = await browser.read("summary");

      await browser.run(() => document.getElementById("view").focus());
      await browser.command("Copy link");
      const link = execFileSync("xclip", ["-o", "-selection", "clipboard"], { encoding: "utf8" });
      assert.ok(link.startsWith(`${address}#scene=`), link);
      await browser.open(link);
      await browser.run(() => carom.goTo(0.25));
      assert.equal((await browser.read("summary")).energy.kinetic, energy.kinetic);
    });

    test("homework is done by keyboard, and its mark outlasts a reload", async () => {
      const score = () => browser.run(() => document.getElementById("score").innerText);
      await browser.open(`${address}?scene=projectile`);
      const { parameters } = await browser.read("scene");
      const angle = parameters.find((each) => each.name === "your_angle").value;
      await browser.tabTo("#sheet [type=range]");
      await browser.keys(Key.PAGE_DOWN);
      const spoken = await browser.run(() => document.activeElement.ariaValueText);
      assert.match(spoken, /^45.°/);
      await browser.tabTo(".question input");
      await browser.keys(`144*sin(${2 * angle}*pi/180)/9.8`, Key.ENTER);
      await browser.until(() => document.querySelector(".question .right") !== null);
      assert.match(await score(), /^Score: 1 of/);
      await browser.open(`${address}?scene=projectile`);
      await browser.until(() => document.querySelector(".question .right") !== null);
      assert.match(await score(), /^Score: 1 of/);
    });
  });
