// Compares a runner's routes with the cheapest.
import { counted, formatCount } from "../../support/format.js";
import { mean, quantile } from "../../support/statistics.js";
import type { Trip } from "../inputs/maps.js";
import { showPoint, type Verdict } from "./pathfinder.js";

/** How many routes cost more than the cheapest, and by what share: over all routes, at the 99th percentile and at worst. */
export interface Excess {
  readonly routes: number;
  readonly mean: number;
  readonly p99: number;
  readonly worst: number;
}

/** A share of the cost, which allows for sums in single precision. */
const TOLERANCE = 1e-5;

export const costIn = (verdict: Verdict): number => (typeof verdict === "number" ? verdict : Number.POSITIVE_INFINITY);

/** Routes that were not found are left out. */
export function excessOf(costs: readonly number[], cheapest: readonly number[]): Excess | undefined {
  const shares = costs
    .map((cost, i) => cost / cheapest[i] - 1)
    .filter(Number.isFinite)
    .map((share) => (share > TOLERANCE ? share : 0));
  if (shares.length === 0) return undefined;
  return {
    routes: shares.filter((share) => share > 0).length,
    mean: mean(shares),
    p99: quantile(shares, 0.99),
    worst: quantile(shares, 1),
  };
}

function faultIn(verdict: Verdict, cheapest: number): string | undefined {
  if (typeof verdict !== "number") return verdict.fault;
  if (!Number.isFinite(cheapest)) return Number.isFinite(verdict) ? "it finds a route where there is none" : undefined;
  if (!Number.isFinite(verdict)) return `it finds no route, but one costs ${formatCount(cheapest)}`;
  if (verdict >= cheapest * (1 - TOLERANCE)) return undefined;
  return `its route costs ${formatCount(verdict)}, but the cheapest under these rules costs ${formatCount(cheapest)}`;
}

/** Says how many answers cannot be right, and why the first cannot. A dearer route is not one of them. */
export function disagreement(verdicts: readonly Verdict[], cheapest: readonly number[], trips: readonly Trip[]): string | undefined {
  const faults = verdicts.flatMap((verdict, i) => {
    const fault = faultIn(verdict, cheapest[i]);
    return fault ? [`From ${showPoint(trips[i].from)} to ${showPoint(trips[i].to)} ${fault}.`] : [];
  });
  return faults.length === 0 ? undefined : `The answers disagree on ${faults.length} of ${counted(verdicts.length, "trip")}. ${faults[0]}`;
}
