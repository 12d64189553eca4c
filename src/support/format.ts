// Figures as people read them, the same in every locale.

function threeDigits(value: number): string {
  return Math.abs(value) >= 99.95 ? formatCount(Math.round(value)) : value.toFixed(Math.abs(value) >= 9.995 ? 1 : 2);
}

export function formatCount(count: number): string {
  return count.toLocaleString("en-US");
}

/** A count with its noun: "1 port", "1,200 ports". */
export function counted(count: number, noun: string): string {
  return `${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;
}

export function formatDuration(milliseconds: number): string {
  if (milliseconds >= 1000) return `${threeDigits(milliseconds / 1000)} s`;
  if (milliseconds >= 1) return `${threeDigits(milliseconds)} ms`;
  return milliseconds >= 0.001 ? `${threeDigits(milliseconds * 1e3)} µs` : `${threeDigits(milliseconds * 1e6)} ns`;
}

export function formatBytes(bytes: number): string {
  if (Math.abs(bytes) >= 2 ** 20) return `${threeDigits(bytes / 2 ** 20)} MiB`;
  return Math.abs(bytes) >= 2 ** 10 ? `${threeDigits(bytes / 2 ** 10)} KiB` : `${Math.round(bytes)} B`;
}

export function formatPercent(share: number): string {
  return `${(100 * share).toFixed(1)}%`;
}
