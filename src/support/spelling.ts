import { distance } from "fastest-levenshtein";

const lettersOf = (word: string): string => [...word].sort().join("");

/** Levenshtein distance, but the two edits of swapped letters count as one slip. */
function slipsBetween(a: string, b: string): number {
  return lettersOf(a) === lettersOf(b) ? Math.ceil(distance(a, b) / 2) : distance(a, b);
}

const LONGEST_WORD = 64;

/** The known word that this one looks like a misspelling of, if any. */
export function closestWord(word: string, known: Iterable<string>): string | undefined {
  if (word.length > LONGEST_WORD) return undefined;
  let best: string | undefined;
  let allowed = word.length > 5 ? 2 : 1;
  for (const candidate of known) {
    if (Math.abs(candidate.length - word.length) > allowed) continue;
    const slips = slipsBetween(word.toLowerCase(), candidate.toLowerCase());
    if (slips <= allowed) [best, allowed] = [candidate, slips - 1];
  }
  return best;
}

/** A sentence to append to a message, or nothing. */
export function didYouMean(word: string, known: Iterable<string>): string {
  const closest = closestWord(word, known);
  return closest === undefined ? "" : ` Did you mean "${closest}"?`;
}
