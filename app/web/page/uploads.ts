// Files that the user picks or drops. All are taken in, and the workbench is told of the first that
// it asked for, so that a scene can come with its meshes and pictures.

import { picker } from "./elements";
import type { Page } from "./engine";
import { type Files, isAsset } from "./files";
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
    picker.click();
  }

  listen(page: Page, options: AddEventListenerOptions): void {
    const refuse = (error: unknown) => {
      page.tell("Nothing was opened", error instanceof Error ? error.message : String(error));
    };
    const onPick = () => {
      const uploads = [...(picker.files ?? [])].map((file) => ({ path: file.name, file }));
      this.take(uploads, this.wanted).then((path) => page.choose(path), refuse);
    };
    const onDrop = (event: DragEvent) => {
      event.preventDefault();
      if (!event.dataTransfer?.types.includes("Files")) return;
      page.moveMouse(...pixelOf(event));
      uploadsIn(event.dataTransfer)
        .then((uploads) => this.take(uploads, [".json"]))
        .then((path) => page.drop(path), refuse);
    };
    picker.addEventListener("change", onPick, options);
    addEventListener("dragover", (event) => event.preventDefault(), options);
    addEventListener("drop", onDrop, options);
  }

  /** Returns the path of the first with a wanted extension, or else of the first. */
  private async take(uploads: Upload[], wanted: string[]): Promise<string> {
    if (
      uploads.length > maxFiles ||
      uploads.reduce((sum, { file }) => sum + file.size, 0) > maxBytes
    )
      throw new Error("That is past the browser's limit of 1,000 files or 500 MB at a time.");
    const paths: string[] = [];
    for (const { path, file } of uploads)
      paths.push(this.files.add(path, new Uint8Array(await file.arrayBuffer())));
    const chosen =
      paths.find((path) => wanted.some((end) => path.toLowerCase().endsWith(end))) ?? paths[0];
    if (chosen === undefined) throw new Error("There is no scene, mesh or picture there.");
    return chosen;
  }
}
