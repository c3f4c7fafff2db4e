// The canvas: its context, its size, and what goes with each frame.

import { messages, view } from "./elements";
import type { Page } from "./engine";

/** In the order of Cursor in ui/shell.hpp. */
const cursors = ["default", "text", "ew-resize", "ns-resize", "pointer"];

interface ProvokingVertex {
  FIRST_VERTEX_CONVENTION_WEBGL: number;
  provokingVertexWEBGL(mode: number): void;
}

/** Returns whether there is WebGL 2. The scene is multisampled by the workbench itself. */
export function createContext(): boolean {
  const context = view.getContext("webgl2", { alpha: false, antialias: false });
  // Direct3D and Metal are slow at the other convention, and no shader tells them apart.
  const extension = context?.getExtension("WEBGL_provoking_vertex") as
    ProvokingVertex | null | undefined;
  extension?.provokingVertexWEBGL(extension.FIRST_VERTEX_CONVENTION_WEBGL);
  return context !== null;
}

export class Display {
  private wasPresenting = false;

  constructor(
    private readonly page: Page,
    options: AddEventListenerOptions,
  ) {
    // The browser keeps the Esc that leaves a full screen.
    const onChange = () => {
      if (!document.fullscreenElement && page.isPresenting())
        page.pressKey("Esc", "", false, false, false);
    };
    document.addEventListener("fullscreenchange", onChange, options);
  }

  /** Returns whether anything has changed. */
  turn(): boolean {
    const width = Math.max(1, Math.round(view.clientWidth * devicePixelRatio));
    const height = Math.max(1, Math.round(view.clientHeight * devicePixelRatio));
    if (view.width !== width || view.height !== height) Object.assign(view, { width, height });
    if (!this.page.turn(width, height, Math.min(Math.max(devicePixelRatio, 0.5), 4))) return false;
    const title = this.page.title();
    if (document.title !== title) document.title = title;
    const words = this.page.messages();
    if (messages.textContent !== words) messages.textContent = words; // for a screen reader
    view.style.cursor = cursors[this.page.cursor()] ?? "";
    this.fillScreen(this.page.isPresenting());
    return true;
  }

  /** Where that is not allowed, a presentation fills the page alone. */
  private fillScreen(isPresenting: boolean): void {
    if (this.wasPresenting === isPresenting || !document.fullscreenEnabled) return;
    this.wasPresenting = isPresenting;
    const change = isPresenting
      ? document.documentElement.requestFullscreen()
      : document.exitFullscreen();
    change.catch(() => undefined);
  }
}
