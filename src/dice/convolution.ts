// Exact distributions, one die at a time. A distribution is an array of chances, from the lowest total upwards.
// Faces come in runs of neighbouring numbers, and adding a run is a sliding sum, so a d100 costs no more than a d6.

/** Neighbouring faces, starting `offset` above the lowest face. */
interface Run {
  offset: number;
  length: number;
}

/** The runs that make up sorted faces. A repeated face starts a new run. */
export function runsOf(faces: readonly number[]): Run[] {
  const runs: Run[] = [];
  faces.forEach((face, i) => {
    if (i > 0 && face === faces[i - 1] + 1) runs[runs.length - 1].length++;
    else runs.push({ offset: face - faces[0], length: 1 });
  });
  return runs;
}

/**
 * Cuts the chances into blocks as long as the run, so that each window is the tail of one block plus the head of the next.
 * Nothing is subtracted, which keeps tiny chances as precise as large ones.
 */
function addRun(chances: Float64Array, { offset, length }: Run, sums: Float64Array): void {
  for (let start = 0; start < chances.length; start += length) {
    const end = Math.min(start + length, chances.length);
    let head = 0;
    for (let i = start; i < start + length; i++) {
      if (i < end) head += chances[i];
      sums[offset + i] += head;
    }
    let tail = 0;
    for (let i = end - 1; i > start; i--) {
      tail += chances[i];
      sums[offset + i + length - 1] += tail;
    }
  }
}

/** The distribution after adding `count` dice with these sorted faces. */
export function addDice(before: Float64Array, faces: readonly number[], count: number): Float64Array {
  const runs = runsOf(faces);
  const spread = faces[faces.length - 1] - faces[0];
  if (spread === 0) return before;
  let chances = before;
  for (let die = 0; die < count; die++) {
    const sums = new Float64Array(chances.length + spread);
    for (const run of runs) addRun(chances, run, sums);
    for (let i = 0; i < sums.length; i++) sums[i] /= faces.length;
    chances = sums;
  }
  return chances;
}
