// The browser's storage, which may be blocked or full.

type Area = "localStorage" | "sessionStorage";

export function readStored(area: Area, key: string): string | undefined {
  try {
    return window[area].getItem(key) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Removes the key when there is no value. To learn whether it worked, read it back. */
export function store(area: Area, key: string, value: string | undefined): void {
  try {
    if (value === undefined) window[area].removeItem(key);
    else window[area].setItem(key, value);
  } catch {
    // What could not be stored makes the page ask before it is left.
  }
}
