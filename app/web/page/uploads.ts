// Files that the user picks or drops. Those that come together go in a folder of their own, so that
// a scene finds its meshes and pictures, and no file replaces an earlier one of the same name.

import { picker } from "./elements";
import type { Page } from "./engine";
import { type Files, isAsset, newFolder } from "./files";
import { pixelOf } from "./pointer";

const maxBytes = 500_000_000;
const maxFiles = 1000;

interface Upload {
  path: string;
  file: File;
}

/** Adds a file, or those in a folder that the workbench can use. */
async function collect(entry: FileSystemEntry, uploads: Upload[]): Promise<void> {
  if (uploads.length > maxFiles) return;
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => {
      (entry as FileSystemFileEntry).file(resolve, reject);
    });
    uploads.push({ path: entry.fullPath.slice(1), file });
    return;
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  for (let count = 1; count > 0;) {
    const batch = await new Promise<FileSystemEntry[]>(reader.readEntries.bind(reader));
    for (const each of batch)
      if (each.isDirectory || isAsset(each.name) || /\.json$/i.test(each.name))
        await collect(each, uploads);
    count = batch.length;
  }
}

async function uploadsIn(transfer: DataTransfer): Promise<Upload[]> {
  const items = [...transfer.items].map(
    (item) => [item.webkitGetAsEntry(), item.getAsFile()] as const,
  );
  const uploads: Upload[] = [];
  for (const [entry, file] of items)
    if (entry?.isDirectory) await collect(entry, uploads);
    else if (file) uploads.push({ path: file.name, file });
  return uploads;
}

export class Uploads {
  private wanted: string[] = [];

  constructor(private readonly files: Files) {}

  /** `extensions` have their dots, and commas between. */
  pick(extensions: string): void {
    this.wanted = extensions.split(",");
    picker.accept = this.wanted.includes(".json") ? ".json,.obj,.png,.jpg,.jpeg" : extensions;
    picker.value = "";
    // WebKit allows this for some seconds after a gesture, but a frame from another site may not call it.
    try {
      picker.showPicker();
    } catch {
      picker.click();
    }
  }

  listen(page: Page, options: AddEventListenerOptions): void {
    const refuse = (error: unknown) => {
      page.tell("Nothing was opened", error instanceof Error ? error.message : String(error));
    };
    const onPick = () => {
      const uploads = [...(picker.files ?? [])].map((file) => ({ path: file.name, file }));
      const isWanted = (path: string) =>
        this.wanted.some((end) => path.toLowerCase().endsWith(end));
      this.take(uploads).then((paths) => page.choose(paths.find(isWanted) ?? paths[0]), refuse);
    };
    const onDrop = (event: DragEvent) => {
      event.preventDefault();
      if (!event.dataTransfer?.types.includes("Files")) return;
      page.moveMouse(...pixelOf(event));
      uploadsIn(event.dataTransfer)
        .then((uploads) => this.take(uploads))
        .then((paths) => page.drop(paths), refuse);
    };
    picker.addEventListener("change", onPick, options);
    addEventListener("dragover", (event) => event.preventDefault(), options);
    addEventListener("drop", onDrop, options);
  }

  /** Returns their paths. */
  private async take(uploads: Upload[]): Promise<[string, ...string[]]> {
    if (
      uploads.length > maxFiles ||
      uploads.reduce((sum, { file }) => sum + file.size, 0) > maxBytes
    )
      throw new Error("That is past the browser's limit of 1,000 files or 500 MB at a time.");
    const folder = newFolder();
    for (const { path, file } of uploads)
      this.files.add(`${folder}/${path}`, new Uint8Array(await file.arrayBuffer()));
    const [first, ...rest] = uploads.map(({ path }) => `${folder}/${path}`);
    if (first === undefined) throw new Error("There is no scene, mesh or picture there.");
    return [first, ...rest];
  }
}
