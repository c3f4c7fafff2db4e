// What outlasts a reload. A sandboxed frame or a private window may refuse any of it.

import { isFramed } from "./elements";
import type { Bytes } from "./engine";

const store = "files";
const keptMilliseconds = 30 * 24 * 3600 * 1000;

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

/** The same after a reload, and different in each tab and frame. It begins with its date. */
function visitName(): string {
  const key = `carom ${isFramed ? location.href : location.pathname}`.slice(0, 500);
  const name = sessionStorage.getItem(key) ?? `${Date.now()}-${Math.random()}`;
  sessionStorage.setItem(key, name);
  return name;
}

interface StoredFile {
  path: string;
  bytes: Bytes;
}

/** The files that this visit needs to recover its edits. */
export class RecoveryStore {
  private constructor(
    private readonly database: IDBDatabase,
    private readonly visit: string,
  ) {}

  /** Also forgets old visits. */
  static async open(): Promise<RecoveryStore> {
    const visit = visitName();
    const request = indexedDB.open("carom");
    request.onupgradeneeded = () => request.result.createObjectStore(store);
    const opened = new RecoveryStore(await resultOf(request), visit);
    const old = IDBKeyRange.upperBound(String(Date.now() - keptMilliseconds));
    await opened.change((files) => files.delete(old));
    return opened;
  }

  all(): Promise<StoredFile[]> {
    const files = this.database.transaction(store).objectStore(store);
    return resultOf(files.getAll(this.under("/")) as IDBRequest<StoredFile[]>);
  }

  put(file: StoredFile): Promise<void> {
    return this.change((files) => files.put(file, this.visit + file.path));
  }

  /** A file, or all in a folder. */
  remove(path: string): Promise<void> {
    return this.change((files) => files.delete(this.under(path)));
  }

  private under(path: string): IDBKeyRange {
    return IDBKeyRange.bound(this.visit + path, `${this.visit}${path}\uffff`);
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
