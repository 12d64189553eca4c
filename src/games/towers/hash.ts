import { Random } from "../../index.js";

/** 16 hex digits from the JSON of a value. Seeding mixes every character into every word, and is the same in every release. */
export function hashOf(value: unknown): string {
  const words = new Random(JSON.stringify(value)).state.slice(0, 2);
  return words.map((word) => word.toString(16).padStart(8, "0")).join("");
}
