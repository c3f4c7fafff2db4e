// What the compiled workbench and this script know of each other.

import type { Lessons } from "./lesson/model";
import type { StudentRecord } from "./records";

/** Bound in bindings.cpp. Positions are in pixels. A method that can refuse returns why, or "". */
export interface Page extends Lessons {
  moveMouse(x: number, y: number): void;
  pressButton(button: number, down: boolean, shift: boolean, ctrl: boolean): void;
  turnWheel(notches: number): void;
  touch(finger: number, phase: number, x: number, y: number, seconds: number): void;
  pressKey(name: string, plain: string, shift: boolean, ctrl: boolean, isRepeat: boolean): void;
  holdKey(name: string, down: boolean): void;
  takesKey(name: string, shift: boolean, ctrl: boolean): boolean;
  loseFocus(): void;
  drop(paths: string[]): void;
  choose(path: string): void;

  turn(width: number, height: number, scale: number): boolean;
  title(): string;
  cursor(): number;
  messages(): string;
  isPresenting(): boolean;
  isTyping(): boolean;
  isNavigating(): boolean;
  isAsking(): boolean;
  hasQuit(): boolean;
  tell(title: string, message: string): void;
  warn(cause: string): void;
  takeInput(mostFrames: number): void;
  prepareToLeave(): boolean;

  openBundles(text: string): string;
  openBuiltIn(name: string): string;
  openText(json: string): string;
  setParameter(name: string, value: number): string;
  setRunning(running: boolean): void;
  seek(time: number): void;
  workOn(): boolean;
  fault(): string;
  summary(): string;
  scene(): string;
  delete(): void;
}

export type HostScreen = "gallery" | "welcome";

/** What the workbench asks of the page. */
export interface Host {
  record: StudentRecord;
  language(): string;
  show(screen: HostScreen): void;
  address(): string;
  markup(): string;
  clipboard(): string;
  copy(text: string): void;
  pick(extensions: string): void;
  fileChanged(path: string): void;
  newFolder(): string;
  addFile(path: string, bytes: Uint8Array): void;
}

export type Bytes = Uint8Array<ArrayBuffer>;

/** Emscripten's files, which are in memory. */
export interface FileSystem {
  analyzePath(path: string): { exists: boolean };
  chdir(path: string): void;
  mkdirTree(path: string): void;
  readFile(path: string): Bytes;
  unlink(path: string): void;
  utime(path: string, accessed: number, modified: number): void;
  writeFile(path: string, contents: Uint8Array | string): void;
}

export interface Engine {
  host: Host;
  FS: FileSystem;
  Page: new () => Page;
  getExceptionMessage(error: unknown): [type: string, message: string];
}

declare function createEngine(settings: { wasmBinary: ArrayBuffer }): Promise<Engine>;

/** `pieces` are the WebAssembly, in gzip and then base64. */
export async function startEngine(pieces: string[]): Promise<Engine> {
  const parts = pieces.map((piece) => Uint8Array.from(atob(piece), (each) => each.charCodeAt(0)));
  const stream = new Blob(parts).stream().pipeThrough(new DecompressionStream("gzip"));
  return createEngine({ wasmBinary: await new Response(stream).arrayBuffer() });
}
