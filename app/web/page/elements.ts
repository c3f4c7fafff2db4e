// The parts of head.html.

function element<Kind extends HTMLElement>(id: string, kind: new () => Kind): Kind {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no ${id}`);
  return found;
}

export const view = element("view", HTMLCanvasElement);
export const bar = element("bar", HTMLElement);
export const controls = element("controls", HTMLDivElement);
export const rest = element("rest", HTMLDivElement);
export const dialogs = element("dialogs", HTMLDivElement);
export const typing = element("typing", HTMLTextAreaElement);
export const messages = element("messages", HTMLDivElement);
export const picker = element("picker", HTMLInputElement);
export const copying = element("copying", HTMLDialogElement);
export const copied = element("copied", HTMLTextAreaElement);
export const closer = element("close", HTMLButtonElement);
export const rescue = element("rescue", HTMLButtonElement);
export const cover = element("cover", HTMLDivElement);
export const progress = element("progress", HTMLProgressElement);
export const sharedScene = element("scene", HTMLScriptElement);
export const isPackaged = element("gradebook", HTMLScriptElement).text === "scorm";
export const isFramed = window.top !== window;

/** Covers the workbench, for good. */
export function showEnding(heading: string, message: string): void {
  element("heading", HTMLHeadingElement).textContent = heading;
  element("message", HTMLParagraphElement).textContent = message;
  const reload = element("reload", HTMLButtonElement);
  reload.onclick = () => location.reload();
  cover.hidden = reload.hidden = false;
  progress.hidden = true;
  for (const part of [bar, controls, rest, dialogs]) part.hidden = true;
  dialogs.querySelector("dialog")?.close();
}
