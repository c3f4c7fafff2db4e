// window.carom, by which a course's own page drives the workbench.

import type { Page } from "./engine";

function check(refusal: string): void {
  if (refusal !== "") throw new Error(refusal);
}

function finite(value: unknown, what: string): number {
  const number = typeof value === "string" && value.trim() !== "" ? Number(value) : value;
  if (typeof number !== "number" || !Number.isFinite(number))
    throw new Error(`${what} must be a finite number`);
  return number;
}

/** Lets the page draw and take input. A timer would be slowed in a hidden tab. */
function yieldToPage(): Promise<unknown> {
  const channel = new MessageChannel();
  channel.port2.postMessage(null);
  return new Promise((resolve) => (channel.port1.onmessage = resolve));
}

/** `page` throws until the workbench has started, and once it has ended. */
export function createApi(ready: Promise<void>, page: () => Page) {
  return {
    ready,
    load(scene: string | object): void {
      check(page().openText(typeof scene === "string" ? scene : JSON.stringify(scene ?? null)));
    },
    set(parameter: string, value: number): void {
      check(page().setParameter(String(parameter), finite(value, "the value")));
    },
    play: (): void => page().setRunning(true),
    pause: (): void => page().setRunning(false),
    async goTo(time: number): Promise<void> {
      page().seek(finite(time, "the time"));
      while (page().workOn()) await yieldToPage();
      check(page().fault());
    },
    summary: (): unknown => JSON.parse(page().summary()),
    scene: (): unknown => JSON.parse(page().scene()),
  };
}
