// Serves the built page as a plain static host would, and opens it in headless Chromium.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach, before, beforeEach } from "node:test";
import { deflateSync } from "node:zlib";
import { chromium } from "playwright-core";

export const root = join(import.meta.dirname, "..", "..");
export const pagePath = join(root, "build", "web", "index.html");
const patience = 120_000;

export const pyramid = readFileSync(join(root, "tests", "fuzz", "inputs", "mesh", "pyramid.obj"));
export const meshScene = {
  forces: [{ type: "gravity" }],
  bodies: [{ shape: { type: "mesh", file: "meshes/pyramid.obj" }, rotation: [20, 0, 10] }],
};

/** As pairs of a name and a file's text. */
export function builtInScenes() {
  return ["labs", "lessons"].flatMap((folder) =>
    readdirSync(join(root, "scenes", folder)).map((name) => [
      name.replace(".json", ""),
      readFileSync(join(root, "scenes", folder, name), "utf8"),
    ]),
  );
}

export function launchSettings(args = []) {
  const names = (process.env.PATH ?? "").split(":").map((folder) => join(folder, "chromium"));
  return {
    executablePath: process.env.CHROMIUM ?? names.find(existsSync),
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic", ...args],
  };
}

export function launch(args = []) {
  return chromium.launch(launchSettings(args));
}

/** A bundle as the manual describes it, made without Carom. */
export function bundleOf(...parts) {
  const bytes = (part) =>
    typeof part === "string" || Buffer.isBuffer(part) ? part : JSON.stringify(part);
  return parts.map((part) => deflateSync(bytes(part)).toString("base64url")).join(".");
}

/** One open page, with what a user does to it. */
export class Visit {
  constructor(page) {
    this.page = page;
  }

  async ready() {
    await this.page.evaluate(() => carom.ready);
    await this.settle();
    return this;
  }

  async welcomed() {
    await this.ready();
    if (await this.page.locator("#welcome").isVisible()) await this.keys("Escape");
    return this;
  }

  /** The workbench takes a key or a click every few frames. */
  settle(frames = 8) {
    return this.page.evaluate(async (count) => {
      for (let i = 0; i < count; ++i) await new Promise(requestAnimationFrame);
    }, frames);
  }

  async keys(...names) {
    for (const name of names) {
      await this.page.keyboard.press(name);
      await this.settle();
    }
  }

  async type(text) {
    await this.page.keyboard.type(text);
    await this.settle();
  }

  async click(x, y) {
    await this.page.mouse.click(x, y);
    await this.settle();
  }

  async command(label) {
    await this.keys("Control+k");
    await this.type(label);
    await this.keys("Enter");
  }

  /** Returns the name and bytes of what `action` downloads. */
  async download(action) {
    const [file] = await Promise.all([this.page.waitForEvent("download"), action()]);
    return { name: file.suggestedFilename(), bytes: readFileSync(await file.path()) };
  }

  /** `files` has contents by name. */
  async pick(files, action) {
    const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), action()]);
    await chooser.setFiles(
      Object.entries(files).map(([name, bytes]) => ({
        name,
        mimeType: "",
        buffer: Buffer.from(bytes),
      })),
    );
  }

  drop(files) {
    const contents = Object.entries(files).map(([name, bytes]) => [name, [...Buffer.from(bytes)]]);
    return this.page.evaluate((named) => {
      const dataTransfer = new DataTransfer();
      for (const [name, bytes] of named)
        dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
      dispatchEvent(new DragEvent("drop", { dataTransfer }));
    }, contents);
  }

  /** Types into one question's field, and returns what is said of it. */
  async answer(number, text) {
    await this.question(number).getByRole("textbox").fill(String(text));
    await this.page.keyboard.press("Enter");
    return this.verdict(number);
  }

  async choose(number, choice) {
    await this.question(number).getByRole("radio").nth(choice).check();
    await this.question(number).getByRole("button").click();
    return this.verdict(number);
  }

  question(number) {
    return this.page.locator(".question").nth(number - 1);
  }

  async verdict(number) {
    await this.settle(3);
    const verdict = this.question(number).getByRole("status");
    await verdict.locator(".right, .wrong, .refused").waitFor();
    return verdict.innerText();
  }

  /** The value of each parameter, by its name. */
  async numbers() {
    return Object.fromEntries(
      (await this.scene()).parameters.map(({ name, value }) => [name, value]),
    );
  }

  /** Each step lists where the fingers are. */
  async touch(...steps) {
    const browser = await this.page.context().newCDPSession(this.page);
    for (const [i, fingers] of steps.entries()) {
      await browser.send("Input.dispatchTouchEvent", {
        type: i === 0 ? "touchStart" : fingers.length > 0 ? "touchMove" : "touchEnd",
        touchPoints: fingers.map(([x, y], id) => ({ x, y, id })),
      });
      await this.settle(4);
    }
  }

  until(test, argument) {
    return this.page.waitForFunction(test, argument);
  }

  /** Waits until the browser has stored a file with these words in its path or its text. */
  async untilKept(words) {
    const isKept = async (wanted) => {
      const done = (request) =>
        new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
      const database = await done(indexedDB.open("carom"));
      const files = await done(database.transaction("files").objectStore("files").getAll());
      database.close();
      return files.some((file) =>
        (file.path + new TextDecoder().decode(file.bytes)).includes(wanted),
      );
    };
    const deadline = Date.now() + patience;
    while (!(await this.page.evaluate(isKept, words))) {
      assert.ok(Date.now() < deadline, `nothing was stored with "${words}"`);
      await this.settle();
    }
  }

  scene() {
    return this.page.evaluate(() => carom.scene());
  }

  summary() {
    return this.page.evaluate(() => carom.summary());
  }

  messages() {
    return this.page.locator("#messages").textContent();
  }
}

/**
 * Gives each test of a file a fresh profile and folder. A test fails if its page logs an error, or
 * asks for anything but a page.
 */
export class Site {
  /** By path, besides Carom's own. */
  pages = {};

  constructor() {
    before(async () => {
      this.server = createServer((request, response) => {
        response.setHeader("Content-Type", "text/html");
        response.end(this.pages[request.url] ?? readFileSync(pagePath));
      });
      await new Promise((resolve) => this.server.listen(0, "127.0.0.1", resolve));
      this.address = `http://127.0.0.1:${this.server.address().port}/`;
      this.browser = await launch();
    });
    beforeEach(() => {
      this.folder = mkdtempSync(join(tmpdir(), "carom-"));
      this.faults = [];
    });
    afterEach(async () => {
      for (const context of this.browser.contexts()) await context.close();
      rmSync(this.folder, { recursive: true, maxRetries: 10 });
      assert.deepEqual(this.faults, []);
    });
    after(async () => {
      await this.browser.close();
      this.server.close();
    });
  }

  async newPage(settings = {}) {
    const page = await this.browser.newPage({
      viewport: { width: 1024, height: 600 },
      permissions: ["clipboard-read", "clipboard-write"],
      ...settings,
    });
    page.setDefaultTimeout(patience);
    page.on("filechooser", () => undefined); // takes a moment to begin catching them
    page.on("pageerror", (error) => this.faults.push(error.message));
    page.on("console", (line) => {
      if (line.type() === "error" || /GL_INVALID|WebGL: /.test(line.text()))
        this.faults.push(line.text());
    });
    page.on("request", (request) => {
      if (!request.isNavigationRequest() && !/^(data|blob):/.test(request.url()))
        this.faults.push(request.url());
    });
    return page;
  }

  /** As someone who closes the welcome of a first visit. */
  async open(address = "", settings = {}) {
    const page = await this.newPage(settings);
    await page.goto(new URL(address, this.address).href);
    return new Visit(page).welcomed();
  }

  /** Runs the desktop program in the test's folder. */
  carom(...args) {
    return execFileSync(join(root, "build", "carom"), args, { cwd: this.folder, encoding: "utf8" });
  }
}
