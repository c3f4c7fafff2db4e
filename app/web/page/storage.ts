// What outlasts the tab and the browser. A sandboxed frame or a private window may refuse any of it.

import type { Bytes } from "./engine";

const store = "files";
const watchMilliseconds = 500;

export function loadPreferences(): string {
  try {
    return localStorage.getItem("carom preferences") ?? "";
  } catch {
    return "";
  }
}

export function savePreferences(json: string): void {
  try {
    localStorage.setItem("carom preferences", json);
  } catch {
    // They are never worth an error.
  }
}

function resultOf<Result>(request: IDBRequest<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error ?? new Error("the browser's storage failed"));
  });
}

export interface StoredFile {
  path: string;
  bytes: Bytes;
  /** When it was stored, in milliseconds since 1970. */
  time: number;
}

function folderOf(path: string): string {
  return path.slice(0, path.lastIndexOf("/"));
}

/** A page that is not served securely has no locks, and so also offers other open tabs' copies. */
function locks(): LockManager | undefined {
  return isSecureContext ? navigator.locks : undefined;
}

/** The copies of unsaved work, which all tabs share. Each tab writes in a folder of its own. */
export class RecoveryStore {
  /** By path. */
  private readonly keys = new Map<string, string>();
  private readonly claimed = new Set<string>();

  private constructor(private readonly database: IDBDatabase) {}

  static async open(): Promise<RecoveryStore> {
    const request = indexedDB.open("carom");
    request.onupgradeneeded = () => request.result.createObjectStore(store);
    return new RecoveryStore(await resultOf(request));
  }

  /** Tells whether a file is in the folder of a tab that is open. */
  static async inUse(): Promise<(path: string) => boolean> {
    const { held = [] } = (await locks()?.query()) ?? {};
    return (path) => held.some(({ name }) => name === folderOf(path));
  }

  /** Calls back when a tab has stored a new file, or has closed. */
  watch(onChange: () => Promise<void>): void {
    let known = "";
    const look = async (): Promise<void> => {
      const { held = [] } = (await locks()?.query()) ?? {};
      const keys = await resultOf(this.database.transaction(store).objectStore(store).getAllKeys());
      const now = JSON.stringify([held.map(({ name }) => name).sort(), keys]);
      if (now === known) return;
      known = now;
      await onChange();
    };
    if (locks()) setInterval(() => void look().catch(() => undefined), watchMilliseconds);
  }

  /** Release 0.2 put the time in front of each key, and not in the record. */
  async all(): Promise<StoredFile[]> {
    const files = this.database.transaction(store).objectStore(store);
    const [keys, records] = await Promise.all([
      resultOf(files.getAllKeys()) as Promise<string[]>,
      resultOf(files.getAll()) as Promise<(Omit<StoredFile, "time"> & { time?: number })[]>,
    ]);
    return records.map((record, index) => {
      const key = keys[index] ?? record.path;
      this.keys.set(record.path, key);
      return { ...record, time: record.time ?? parseInt(key) };
    });
  }

  /** All or none. A folder in which this tab stores a scene is its own until it closes. */
  put(files: StoredFile[]): Promise<void> {
    for (const { path } of files) if (path.endsWith(".json")) this.claim(folderOf(path));
    return this.change((stored) => {
      for (const file of files) {
        if (!this.keys.has(file.path)) this.keys.set(file.path, file.path);
        stored.put(file, this.keys.get(file.path));
      }
    });
  }

  /** A file, or all in a folder. */
  remove(path: string): Promise<void> {
    return this.change((files) => {
      for (const [each, key] of this.keys) if (`${each}/`.startsWith(`${path}/`)) files.delete(key);
    });
  }

  private claim(folder: string): void {
    if (this.claimed.has(folder)) return;
    this.claimed.add(folder);
    void locks()?.request(folder, () => new Promise(() => undefined));
  }

  /** It is committed at once, because the page may be closing. */
  private change(edit: (files: IDBObjectStore) => void): Promise<void> {
    return new Promise((resolve, reject) => {
      const transaction = this.database.transaction(store, "readwrite");
      transaction.oncomplete = () => resolve();
      transaction.onabort = () => reject(transaction.error ?? new Error("it was stopped"));
      edit(transaction.objectStore(store));
      transaction.commit();
    });
  }
}
