// The seed and size of the world, kept in the URL.
import { showMessage } from "../shared/page.js";

export interface Address {
  seed: string;
  size: number;
}

const DEFAULT: Address = { seed: "1", size: 1024 };
const [SMALLEST, LARGEST] = [32, 4096];
const LONGEST_SEED = 100;

/** A value that makes no sense gets a message, and its default. */
export function readAddress(): Address {
  const query = new URLSearchParams(location.search);
  const address = { seed: query.get("seed") || DEFAULT.seed, size: Number(query.get("size") ?? DEFAULT.size) };
  if (!Number.isInteger(address.size) || address.size < SMALLEST || address.size > LARGEST) {
    const given = query.get("size")?.slice(0, 20);
    showMessage(`The size in the address must be a whole number from ${SMALLEST} to ${LARGEST}, but is "${given}". Using ${DEFAULT.size}.`);
    address.size = DEFAULT.size;
  }
  if (address.seed.length > LONGEST_SEED) {
    showMessage(`The seed in the address is longer than ${LONGEST_SEED} characters. Using ${DEFAULT.seed}.`);
    address.seed = DEFAULT.seed;
  }
  return address;
}

export function writeAddress({ seed, size }: Address): void {
  history.replaceState(null, "", `?${new URLSearchParams({ seed, size: String(size) })}`);
}
