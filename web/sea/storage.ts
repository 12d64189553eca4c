// One saved game, in this browser's local storage.
const KEY = "tilesim sea game";

export function storeGame(bytes: Uint8Array): void {
  localStorage.setItem(KEY, btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")));
}

export function storedGame(): Uint8Array | undefined {
  try {
    const text = localStorage.getItem(KEY);
    return text === null ? undefined : Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
  } catch {
    // Storage can be switched off, and then there is nothing to resume.
    return undefined;
  }
}
