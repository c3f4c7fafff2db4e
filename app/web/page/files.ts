// The workbench's folders. What it writes in /config is kept, and what it writes anywhere else is
// downloaded. What the user brings goes in /uploads.

import type { Bytes, FileSystem } from "./engine";
import { loadPreferences, RecoveryStore, savePreferences, type StoredFile } from "./storage";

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

/** One that no other tab or visit has, since copies of unsaved work refer to the files in it. */
export function newFolder(): string {
  return `/uploads/${crypto.getRandomValues(new BigUint64Array(1)).join()}`;
}

/** Scenes name their assets by relative paths, which end as the whole path does. */
function names(scene: string, asset: string): boolean {
  return scene.includes(JSON.stringify(asset).slice(1));
}

export class Files {
  /** Told once, when edits first cannot be kept. */
  onFailure: (cause: string) => void = () => undefined;
  private store: RecoveryStore | undefined;
  private readonly assets = new Set<string>();
  /** For each stored copy of a scene, the assets that were stored with it. */
  private readonly storedAssets = new Map<string, string[]>();

  constructor(private readonly memory: FileSystem) {}

  async restore(): Promise<void> {
    this.memory.mkdirTree("/files");
    this.memory.chdir("/files");
    this.write(preferencesPath, loadPreferences());
    try {
      const store = await RecoveryStore.open();
      await this.load(store);
      this.store = store;
      store.watch(() => this.load(store));
    } catch {
      this.store = undefined;
    }
  }

  add(path: string, bytes: Uint8Array): void {
    this.write(path, bytes);
    if (isAsset(path)) this.assets.add(path);
  }

  changed(path: string): void {
    if (!this.memory.analyzePath(path).exists) this.forget(path);
    else if (path === preferencesPath) savePreferences(this.textOf(path));
    else if (path.startsWith("/config/")) this.keep(path);
    else this.handOver(path);
  }

  /** Leaves out the copies that an open tab is looking after, and deletes assets that none needs. */
  private async load(store: RecoveryStore): Promise<void> {
    const isInUse = await RecoveryStore.inUse();
    const files = await store.all();
    const scenes = files
      .filter(({ path }) => path.endsWith(".json"))
      .map(({ bytes }) => new TextDecoder().decode(bytes));
    for (const { path, bytes, time } of files) {
      if (isAsset(path) && !scenes.some((scene) => names(scene, path)))
        void store.remove(path).catch(() => undefined);
      else if (!isInUse(path)) {
        this.add(path, bytes);
        this.memory.utime(path, time, time);
      }
    }
  }

  private forget(path: string): void {
    this.storedAssets.delete(path);
    this.store?.remove(path).catch(() => undefined);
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
    const text = this.textOf(path);
    const assets = [...this.assets].filter((asset) => names(text, asset));
    const stored = this.storedAssets.get(path) ?? [];
    this.storedAssets.set(path, assets);
    const read = (each: string): StoredFile => ({
      path: each,
      bytes: this.memory.readFile(each),
      time: Date.now(),
    });
    this.store
      ?.put([path, ...assets.filter((asset) => !stored.includes(asset))].map(read))
      .catch((error: unknown) => {
        this.storedAssets.delete(path);
        this.fail(String(error));
      });
  }

  private fail(cause: string): void {
    this.onFailure(`Unsaved edits will not outlast this tab: ${cause}`);
    this.onFailure = () => undefined;
  }

  private handOver(path: string): void {
    download(nameOf(path), this.memory.readFile(path));
    if (!isAsset(path) && !/\.json$/i.test(path)) this.memory.unlink(path);
  }
}
