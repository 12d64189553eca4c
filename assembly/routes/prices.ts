// A price is a g-score in whole units: STRAIGHT to a side step of cost 1, and DIAGONAL to a corner step. Their ratio is a convergent
// of √2, so prices sort like the true costs, ties stay exact ties, and the dearest route of the largest map is below 2⁶⁰.

export const STRAIGHT: i64 = 38613965;
export const DIAGONAL: i64 = 54608393;
/** In place of STRAIGHT where a diagonal costs 1 or 1.5. It halves exactly. */
export const EVEN_STRAIGHT: i64 = 1 << 25;
export const NO_LIMIT: i64 = ((<i64>1) << 60) - 1;

/** Splits a price into its two sums again: DIAGONAL² is -1 modulo STRAIGHT. */
export function costOfPrice(price: i64, sidePrice: i64): f64 {
  if (sidePrice !== STRAIGHT) return <f64>price / <f64>EVEN_STRAIGHT;
  const rest = price % STRAIGHT;
  if (rest === 0) return <f64>(price / STRAIGHT);
  const diagonal = ((STRAIGHT - rest) * DIAGONAL) % STRAIGHT;
  return <f64>((price - diagonal * DIAGONAL) / STRAIGHT) + <f64>diagonal * Math.SQRT2;
}

/** The highest price whose cost is within `maxCost`. */
export function priceLimit(maxCost: f64, sidePrice: i64): i64 {
  const roundingMargin = 1 + 1e-15;
  const limit = maxCost * <f64>sidePrice * roundingMargin;
  if (limit >= <f64>NO_LIMIT) return NO_LIMIT;
  let price = <i64>limit;
  // Only a price within rounding of the limit needs its exact cost. Those lie 1 / sidePrice apart, so this loop is short.
  while (<f64>price * roundingMargin * roundingMargin > limit && costOfPrice(price, sidePrice) > maxCost) price--;
  return price;
}
