import { MAX_COST, type Terrain } from "../terrain.js";

export interface Survey {
  openTiles: number;
  meanCost: number;
  /** The cost of every open tile, or 0 if they differ. */
  uniformCost: number;
}

export function surveyCosts({ lease, pointer, costs }: Terrain): Survey {
  const count = (cost: number): number => lease.kernels.tilesCosting(pointer, cost);
  const openTiles = costs.length - count(0);
  let total = 0;
  for (let cost = 1; cost <= MAX_COST; cost++) total += cost * count(cost);
  const meanCost = total / openTiles;
  return { openTiles, meanCost, uniformCost: count(meanCost) === openTiles ? meanCost : 0 };
}
