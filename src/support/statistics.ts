/** A 95% confidence interval. */
export interface Interval {
  low: number;
  high: number;
}

const Z_95 = 1.959964;
/** Two-sided 95% points of Student's t for 1 to 10 degrees of freedom. */
const T_95 = [12.7062, 4.3027, 3.1824, 2.7764, 2.5706, 2.4469, 2.3646, 2.306, 2.2622, 2.2281];

export function sum(values: ArrayLike<number>): number {
  let total = 0;
  for (let i = 0; i < values.length; i++) total += values[i];
  return total;
}

export function mean(values: ArrayLike<number>): number {
  return sum(values) / values.length;
}

/** Interpolates between the two nearest values. NaN when there are none. */
export function quantile(values: ArrayLike<number>, share: number): number {
  const sorted = Float64Array.from(values).sort();
  const rank = share * (sorted.length - 1);
  const below = Math.floor(rank);
  return sorted[below] + (rank - below) * (sorted[Math.ceil(rank)] - sorted[below]);
}

export function median(values: ArrayLike<number>): number {
  return quantile(values, 0.5);
}

/** Wilson's interval for a rate, which stays sound near 0 and 1. */
export function rateInterval(successes: number, trials: number): Interval {
  if (trials === 0) return { low: 0, high: 1 };
  const weight = trials + Z_95 * Z_95;
  const centre = (successes + (Z_95 * Z_95) / 2) / weight;
  const reach = (Z_95 * Math.sqrt((successes * (trials - successes)) / trials + (Z_95 * Z_95) / 4)) / weight;
  return { low: successes === 0 ? 0 : centre - reach, high: successes === trials ? 1 : centre + reach };
}

/** Student's interval for a mean, or null for fewer than two values. */
export function meanInterval(values: readonly number[]): Interval | null {
  const freedom = values.length - 1;
  if (freedom < 1) return null;
  const centre = mean(values);
  const variance = sum(values.map((value) => (value - centre) * (value - centre))) / freedom;
  // Past the table, the series in 1/freedom is right to two decimals.
  const t = T_95[freedom - 1] ?? Z_95 + 2.3723 / freedom + 2.8225 / (freedom * freedom);
  const reach = t * Math.sqrt(variance / values.length);
  return { low: centre - reach, high: centre + reach };
}
