// The workbench in the page, from its first frame until it quits or fails.

import { Display } from "./display";
import { cover, isPackaged, rescue, sharedScene, showEnding, view } from "./elements";
import type { Engine, Page } from "./engine";
import { download, type Files, newFolder } from "./files";
import { Keyboard } from "./keyboard";
import { StudentView } from "./lesson/view";
import { listenToPointers } from "./pointer";
import { BrowserRecord, gradedRecord } from "./records";
import { Uploads } from "./uploads";

/** The workbench takes one change of a key or a button in each frame. */
const framesForCommand = 8;
const recoveryHint = "Reload the page, and any unsaved edits will be offered.";

/** Opens what the address or else the file holds. A package holds only its own lessons. */
function openFirstScene(page: Page): void {
  const linked = isPackaged ? null : new URLSearchParams(location.hash.slice(1)).get("scene");
  const name = isPackaged ? null : new URLSearchParams(location.search).get("scene");
  if (linked === null && name === null && sharedScene.text === "") return page.welcome();
  const refusal =
    linked === null && name !== null
      ? page.openBuiltIn(name)
      : page.openBundles(linked ?? sharedScene.text);
  const source = linked === null && name === null ? "This page's scene" : "This link";
  if (refusal !== "") page.tell(`${source} cannot be opened`, `${refusal.replace(/^it /, "It ")}.`);
}

export class Session {
  private readonly workbench: Page;
  private readonly studentView: StudentView;
  private readonly keyboard = new Keyboard();
  private readonly ending = new AbortController();

  constructor(
    private readonly engine: Engine,
    files: Files,
    markup: string,
  ) {
    const uploads = new Uploads(files);
    const record = isPackaged ? gradedRecord() : new BrowserRecord();
    engine.host = {
      record,
      language: () => navigator.language,
      show: (screen) => this.studentView.show(screen),
      address: () => location.href.replace(/[?#].*/s, ""),
      markup: () => markup,
      clipboard: () => this.keyboard.clipboard,
      copy: (text) => this.keyboard.copy(text),
      pick: (extensions) => uploads.pick(extensions),
      fileChanged: (path) => files.changed(path),
      newFolder,
      addFile: (path, bytes) => files.add(path, bytes),
    };
    const page = (this.workbench = new engine.Page());
    this.studentView = new StudentView(page, record);
    const options = { signal: this.ending.signal };
    files.onFailure = (cause) => page.warn(cause);
    listenToPointers(page, options);
    this.keyboard.listen(page, options);
    uploads.listen(page, options);
    this.listenToGestures(page, options);
    this.listenToPage(page, options);
    openFirstScene(page);
    this.studentView.update(); // the canvas takes its size from this
    this.showFrames(new Display(page, options));
  }

  get page(): Page {
    if (this.ending.signal.aborted) throw new Error("Carom has stopped");
    return this.workbench;
  }

  /**
   * WebKit lets a page copy text or ask for a file only while it is handling a click or a key. So
   * those that can give a command are acted on at once, and not at the next frame.
   */
  private listenToGestures(page: Page, options: AddEventListenerOptions): void {
    const act = () => this.guarded(() => page.takeInput(framesForCommand));
    const onKey = (event: KeyboardEvent) => {
      const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
      if (!event.repeat && (isShortcut || event.key === "Enter" || event.key === " ")) act();
    };
    view.addEventListener("pointerup", act, options);
    addEventListener("keydown", onKey, options);
  }

  private listenToPage(page: Page, options: AddEventListenerOptions): void {
    const onAddress = () => {
      if (location.hash.includes("scene=") && !isPackaged) openFirstScene(page);
    };
    addEventListener("hashchange", onAddress, options);
    addEventListener(
      "beforeunload",
      (event) => page.prepareToLeave() && event.preventDefault(),
      options,
    );
    document.addEventListener("visibilitychange", () => page.prepareToLeave(), options);
    const onLoss = () => {
      rescue.hidden = !page.prepareToLeave(); // there may be no storage to recover from
      rescue.onclick = () => download("scene.json", page.scene());
      this.end("The browser has reset its graphics", recoveryHint);
    };
    view.addEventListener("webglcontextlost", onLoss, options);
    const stillness = matchMedia("(prefers-reduced-motion: reduce)");
    stillness.addEventListener("change", () => page.reduceMotion(stillness.matches), options);
    page.reduceMotion(stillness.matches);
    cover.hidden = true;
  }

  private showFrames(display: Display): void {
    if (this.ending.signal.aborted) return;
    this.guarded(() => {
      if (display.turn()) this.studentView.update();
      this.keyboard.follow(this.workbench.isTyping());
      if (this.workbench.hasQuit()) this.quit();
    });
    requestAnimationFrame(() => this.showFrames(display));
  }

  private guarded(work: () => void): void {
    try {
      work();
    } catch (error) {
      const cause =
        error instanceof Error ? error.message : this.engine.getExceptionMessage(error)[1];
      this.end("Carom has stopped", `${cause}\n${recoveryHint}`);
    }
  }

  private quit(): void {
    this.end("Carom has closed", "");
    this.workbench.delete();
  }

  private end(heading: string, message: string): void {
    this.ending.abort();
    showEnding(heading, message);
  }
}
