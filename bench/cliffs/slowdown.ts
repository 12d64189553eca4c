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

/** How many times as long the awkward call takes. The two take turns, and each counts with its best time, which a busy machine spares. */
export function slowdown(awkward: () => unknown, ordinary: () => unknown): number {
  const turns = Array.from({ length: TURNS }, () => [timeOf(awkward), timeOf(ordinary)]);
  return Math.min(...turns.map(([time]) => time)) / Math.min(...turns.map(([, time]) => time));
}
