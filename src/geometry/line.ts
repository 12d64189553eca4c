/** How many whole tiles a straight line has gone along one axis, after some of its steps. Stored games depend on how halves round. */
export const alongLine = (way: number, step: number, steps: number): number => Math.round((way * step) / (steps || 1));

/** The signed way from one coordinate to another, across the seam if that is shorter. */
export function wayBetween(from: number, to: number, side: number, wraps: boolean): number {
  const way = to - from;
  return wraps && 2 * Math.abs(way) > side ? way - Math.sign(way) * side : way;
}
