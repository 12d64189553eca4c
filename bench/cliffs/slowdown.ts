const TURNS = 15;
const SLICE_MILLISECONDS = 3;

function timeOf(call: () => unknown): number {
  const start = performance.now();
  let calls = 0;
  do {
    call();
    calls++;
  } while (performance.now() - start < SLICE_MILLISECONDS);
  return (performance.now() - start) / calls;
}

type Pair = readonly [awkward: () => unknown, ordinary: () => unknown];

/**
 * The two take turns, and each counts with its best time. A busy machine spares that only if a call is short, so split
 * long work into pairs.
 */
export function slowdownOfAll(pairs: readonly Pair[]): number {
  const totals = [0, 0];
  for (const pair of pairs) {
    const turns = Array.from({ length: TURNS }, () => pair.map(timeOf));
    for (const side of totals.keys()) totals[side] += Math.min(...turns.map((times) => times[side]));
  }
  return totals[0] / totals[1];
}

/** How many times as long the awkward call takes. */
export const slowdown = (...pair: Pair): number => slowdownOfAll([pair]);
