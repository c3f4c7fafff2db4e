// The mouse, pens and fingers.

import { isFramed, view } from "./elements";
import type { Page } from "./engine";

/** By deltaMode: pixels, lines and pages. */
const deltaPerNotch = [100, 3, 1];
/** A touchpad's pinch comes as Ctrl and the wheel, in much smaller steps. */
const pinchDeltaPerNotch = 10;
const longestPinchStep = 30;
/** The bits of `buttons` for left, right and middle. */
const buttonBits = [1, 2, 4];
const touchPhases: Record<string, number> = {
  pointerdown: 0,
  pointermove: 1,
  pointerup: 2,
  pointercancel: 3,
};

export function pixelOf(event: MouseEvent): [x: number, y: number] {
  const { left, top, width, height } = view.getBoundingClientRect();
  return [
    ((event.clientX - left) * view.width) / width,
    ((event.clientY - top) * view.height) / height,
  ];
}

function notchesOf(event: WheelEvent): number {
  const isPinch = event.ctrlKey && Math.abs(event.deltaY) < longestPinchStep;
  return -event.deltaY / (isPinch ? pinchDeltaPerNotch : (deltaPerNotch[event.deltaMode] ?? 1));
}

export function listenToPointers(page: Page, options: AddEventListenerOptions): void {
  let held = 0;
  const onPointer = (event: PointerEvent) => {
    if (event.pointerType === "touch") {
      page.touch(
        event.pointerId,
        touchPhases[event.type] ?? 1,
        ...pixelOf(event),
        event.timeStamp / 1000,
      );
      return;
    }
    if (event.type === "pointerdown") view.setPointerCapture(event.pointerId);
    page.moveMouse(...pixelOf(event));
    // A second button comes as a move, so only the state of all of them tells.
    buttonBits.forEach((bit, button) => {
      if ((held ^ event.buttons) & bit)
        page.pressButton(
          button,
          (event.buttons & bit) !== 0,
          event.shiftKey,
          event.ctrlKey || event.metaKey,
        );
    });
    held = event.buttons;
  };
  const onWheel = (event: WheelEvent) => {
    if (isFramed && !document.hasFocus()) return; // the page around it scrolls until it is clicked
    event.preventDefault();
    page.turnWheel(notchesOf(event));
  };
  for (const type of ["pointerdown", "pointermove", "pointerup", "pointercancel"] as const)
    view.addEventListener(type, onPointer, options);
  view.addEventListener("wheel", onWheel, { ...options, passive: false });
  view.addEventListener("contextmenu", (event) => event.preventDefault(), options);
}
