import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { create } from "./dom.js";

export function download(name: string, contents: string | Uint8Array): void {
  const href = URL.createObjectURL(new Blob([typeof contents === "string" ? contents : contents.slice()]));
  create("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export async function readBytes(file: File, maxMebibytes: number): Promise<Uint8Array> {
  if (file.size > maxMebibytes * 2 ** 20) throw new Error(`${file.name} is larger than the limit of ${maxMebibytes} MiB.`);
  try {
    return new Uint8Array(await file.arrayBuffer());
  } catch {
    throw new Error(`${file.name} cannot be read. If it is a folder, open or drop the files in it.`);
  }
}

/** Reads UTF-8, or UTF-16 after its byte order mark, as Windows editors save it. `mayBeCut` is for a log, which can end mid-character. */
export async function readText(file: File, maxMebibytes = 16, mayBeCut = false): Promise<string> {
  const bytes = await readBytes(file, maxMebibytes);
  try {
    return new TextDecoder(getBOMEncoding(bytes) ?? "utf-8", { fatal: true }).decode(bytes, { stream: mayBeCut });
  } catch {
    throw new Error(`${file.name} is not UTF-8 text. Save the file as UTF-8.`);
  }
}

/** Hands over the files chosen with this input or dropped anywhere on the page. */
export function onFiles(input: HTMLInputElement, open: (files: File[]) => unknown): void {
  input.addEventListener("change", () => {
    const files = [...(input.files ?? [])];
    // Cleared, so that choosing the same file again counts as a change.
    input.value = "";
    if (files.length > 0) open(files);
  });
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    open([...event.dataTransfer.files]);
  });
}
