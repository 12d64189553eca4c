/** Where something stands in a file, as the offsets of its first byte and of the one after its last. */
export type Range = readonly [start: number, end: number];

export interface Edit {
  range: Range;
  text: string;
}

/** The ranges are those of the text as given, and do not overlap. */
export function applyEdits(source: string, edits: readonly Edit[]): string {
  let done = 0;
  let edited = "";
  for (const { range, text } of [...edits].sort((a, b) => a.range[0] - b.range[0])) {
    edited += source.slice(done, range[0]) + text;
    done = range[1];
  }
  return edited + source.slice(done);
}
