// The workbench's two folders: /files, where what it writes is downloaded, and /config, where what
// it writes is kept.

import type { Bytes, FileSystem } from "./engine";
import { loadPreferences, RecoveryStore, savePreferences } from "./storage";

const preferencesPath = "/config/preferences.json";
/** A download must have begun by then. */
const downloadMilliseconds = 60_000;

function nameOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

export function download(name: string, bytes: Bytes | string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), downloadMilliseconds);
}

export function isAsset(path: string): boolean {
  return /\.(obj|png|jpe?g)$/i.test(path);
}

export class Files {
  /** Told once, when edits first cannot be kept. */
  onFailure: (cause: string) => void = () => undefined;
  private store: RecoveryStore | undefined;
  /** Assets that are stored only once there is an edit to recover. */
  private readonly unstored = new Set<string>();
  /** Assets that came in a link, so that the user has no copy to put beside a saved scene. */
  private readonly carried = new Set<string>();

  constructor(private readonly memory: FileSystem) {}

  async restore(): Promise<void> {
    this.memory.mkdirTree("/files");
    this.memory.chdir("/files");
    this.write(preferencesPath, loadPreferences());
    try {
      this.store = await RecoveryStore.open();
      for (const { path, bytes } of await this.store.all()) this.write(path, bytes);
    } catch {
      this.store = undefined;
    }
  }

  /** Returns its path. */
  add(name: string, bytes: Uint8Array): string {
    const path = `/files/${name}`;
    this.write(path, bytes);
    if (isAsset(path)) this.unstored.add(path);
    return path;
  }

  addCarried(name: string, bytes: Uint8Array): void {
    this.carried.add(this.add(name, bytes));
  }

  changed(path: string): void {
    if (!this.memory.analyzePath(path).exists) this.store?.remove(path).catch(() => undefined);
    else if (path === preferencesPath) savePreferences(this.textOf(path));
    else if (path.startsWith("/config/")) this.keep(path);
    else this.handOver(path);
  }

  private write(path: string, contents: Uint8Array | string): void {
    this.memory.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    this.memory.writeFile(path, contents);
  }

  private textOf(path: string): string {
    return new TextDecoder().decode(this.memory.readFile(path));
  }

  private keep(path: string): void {
    if (!this.store) this.fail("this page is allowed no storage");
    for (const each of [...this.unstored, path])
      this.store?.put({ path: each, bytes: this.memory.readFile(each) }).catch((error: unknown) => {
        this.fail(String(error));
      });
    this.unstored.clear();
  }

  private fail(cause: string): void {
    this.onFailure(`Edits cannot be recovered after a reload: ${cause}`);
    this.onFailure = () => undefined;
  }

  private handOver(path: string): void {
    download(nameOf(path), this.memory.readFile(path));
    if (!/\.json$/i.test(path)) {
      if (!isAsset(path)) this.memory.unlink(path);
      return;
    }
    for (const asset of this.carried)
      if (this.textOf(path).includes(JSON.stringify(nameOf(asset))) && this.carried.delete(asset))
        download(nameOf(asset), this.memory.readFile(asset));
  }
}
