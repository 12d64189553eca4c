/** Edits between two words, where swapping two neighbouring letters is one edit. */
function editDistance(a: string, b: string): number {
  const rows = [Array.from({ length: b.length + 1 }, (_, j) => j)];
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      const swapped = i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1];
      const replaced = rows[i - 1][j - 1] + (a[i - 1] === b[j - 1] ? 0 : 1);
      row[j] = Math.min(replaced, row[j - 1] + 1, rows[i - 1][j] + 1, swapped ? rows[i - 2][j - 2] + 1 : replaced);
    }
    rows.push(row);
  }
  return rows[a.length][b.length];
}

const LONGEST_WORD = 64;

/** The known word that this one looks like a misspelling of, if any. */
export function closestWord(word: string, known: Iterable<string>): string | undefined {
  if (word.length > LONGEST_WORD) return undefined;
  let best: string | undefined;
  let allowed = word.length > 5 ? 2 : 1;
  for (const candidate of known) {
    if (Math.abs(candidate.length - word.length) > allowed) continue;
    const distance = editDistance(word.toLowerCase(), candidate.toLowerCase());
    if (distance <= allowed) [best, allowed] = [candidate, distance - 1];
  }
  return best;
}

/** A sentence to append to a message, or nothing. */
export function didYouMean(word: string, known: Iterable<string>): string {
  const closest = closestWord(word, known);
  return closest === undefined ? "" : ` Did you mean "${closest}"?`;
}
