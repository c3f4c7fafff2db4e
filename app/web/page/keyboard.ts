// Keys, typed text and the clipboard. Keys go by the names that Carom's manual gives them.

import { closer, copied, copying, typing, view } from "./elements";
import type { Page } from "./engine";

function namedKey(event: KeyboardEvent): string | undefined {
  if (event.key === "Escape") return "Esc";
  const named =
    /^(?:Arrow(.+)|Tab|Page(?:Up|Down)|Home|End|Insert|Delete|Enter|Backspace|F[1-9]|F1[0-2])$/.exec(
      event.key,
    );
  return named?.[1] ?? named?.[0];
}

/** The letter on the key in the user's layout; where that is not Latin, the one in its US place. */
function latinKey(event: KeyboardEvent): string | undefined {
  if (event.code.startsWith("Digit")) return event.code.slice(5);
  if (/^[a-z+=, -]$/i.test(event.key)) return event.key.toLowerCase();
  return event.code === "Backquote" ? "`" : /^Key(.)$/.exec(event.code)?.[1]?.toLowerCase();
}

/** What it would type with no Caps Lock on a Latin layout, if it types a letter of any script. */
function plainKey(event: KeyboardEvent): string {
  const latin = /^[ -@[-`{-~]$/.test(event.key) ? "" : (latinKey(event) ?? "");
  return event.shiftKey ? latin.toUpperCase() : latin;
}

function isInCanvas(event: Event): boolean {
  return event.target === view || event.target === typing;
}

/** One that reaches the workbench from a lesson's text. Editing, finding and zooming stay the browser's. */
function isShortcut(event: KeyboardEvent): boolean {
  const isInDialog = event.target instanceof Element && event.target.closest("dialog") !== null;
  return (
    (event.ctrlKey || event.metaKey) &&
    !event.altKey &&
    !isInDialog &&
    /^[bkos]$/.test(latinKey(event) ?? "")
  );
}

export class Keyboard {
  /** The last text that was copied here or pasted in, which is all that a page may know. */
  clipboard = "";
  /** By physical key, since the name can change while it is down. */
  private readonly held = new Map<string, string>();

  /** Whether Tab has been through the workbench's panels, so that the next one leaves the canvas. */
  private hasToured = false;

  copy(text: string): void {
    this.clipboard = text;
    const write = async () => navigator.clipboard.writeText(text);
    write().catch(() => {
      copied.value = text;
      closer.onclick = () => copying.close();
      copying.showModal();
      copied.select();
    });
  }

  listen(page: Page, options: AddEventListenerOptions): void {
    const onDown = (event: KeyboardEvent) => {
      if (isInCanvas(event) ? !this.leavesCanvas(page, event) : isShortcut(event))
        this.onDown(page, event);
    };
    addEventListener("keydown", onDown, options);
    view.addEventListener("pointerdown", () => (this.hasToured = false), options);
    addEventListener("keyup", (event) => this.onUp(page, event), options);
    addEventListener("blur", () => page.loseFocus(), options);
    addEventListener(
      "paste",
      (event) => document.activeElement?.matches("#view, #typing") && this.onPaste(page, event),
      options,
    );
    const onText = (event: Event) => {
      if (event instanceof InputEvent && event.isComposing) return;
      for (const letter of typing.value) page.pressKey(letter, "", false, false, false);
      typing.value = "";
    };
    typing.addEventListener("input", onText, options);
    typing.addEventListener("compositionend", onText, options);
    // A phone shows its keyboard only for a field that is focused during a touch.
    view.addEventListener("click", () => page.isTyping() && typing.focus(), options);
  }

  /** Dead keys, input methods and phones' keyboards need a real field to type in. */
  follow(isTyping: boolean): void {
    const [from, to] = isTyping ? [view, typing] : [typing, view];
    if (document.hasFocus() && document.activeElement === from) to.focus({ preventScroll: true });
  }

  /** Whether a key is left to the browser, so that the canvas traps neither the focus nor the zoom. */
  private leavesCanvas(page: Page, event: KeyboardEvent): boolean {
    const isLesson = document.documentElement.classList.contains("lesson");
    if (isLesson && (event.ctrlKey || event.metaKey) && /^[-+=0]$/.test(event.key)) return true;
    if (event.key !== "Tab" || page.isAsking() || page.isTyping()) return false;
    const leaves = isLesson || (this.hasToured && !page.isNavigating());
    this.hasToured =
      !leaves && (page.isNavigating() || !page.takesKey("Tab", event.shiftKey, false));
    return leaves;
  }

  /** Alt stands in for Ctrl, for the shortcuts that a browser keeps. With Ctrl it is AltGr. */
  private onDown(page: Page, event: KeyboardEvent): void {
    if (event.isComposing) return;
    const named = namedKey(event);
    const latin = named ?? latinKey(event);
    const hasCtrl = event.ctrlKey || event.metaKey;
    const altIsCtrl =
      event.altKey && !page.isTyping() && page.takesKey(latin ?? " ", event.shiftKey, true);
    const ctrl = hasCtrl ? !event.altKey : altIsCtrl;
    const name = ctrl ? latin : (named ?? ([...event.key].length === 1 ? event.key : undefined));
    if (name === undefined || (hasCtrl && ctrl && name === "v")) return; // a paste event follows
    if (latin !== undefined && !hasCtrl && !event.altKey && !event.repeat) {
      this.held.set(event.code, latin);
      page.holdKey(latin, true);
    }
    const isBrowsers = (ctrl || /^F\d+$/.test(name)) && !page.isTyping();
    if (isBrowsers && !page.takesKey(name, event.shiftKey, ctrl)) return;
    event.preventDefault();
    page.pressKey(name, ctrl || named ? "" : plainKey(event), event.shiftKey, ctrl, event.repeat);
  }

  private onUp(page: Page, event: KeyboardEvent): void {
    const name = this.held.get(event.code);
    this.held.delete(event.code);
    if (name !== undefined) page.holdKey(name, false);
  }

  private onPaste(page: Page, event: ClipboardEvent): void {
    event.preventDefault();
    this.clipboard = event.clipboardData?.getData("text/plain") ?? "";
    page.pressKey("v", "", false, true, false);
  }
}
