// The parts in use of the peers that ship no types.
declare module "@screeps/pathfinding" {
  class Grid {
    constructor(width: number, height: number, weights: number[][]);
  }
  class AStarFinder {
    findPath(fromX: number, fromY: number, toX: number, toY: number, grid: Grid): number[][];
  }
  const library: { Grid: typeof Grid; AStarFinder: typeof AStarFinder };
  export default library;
}

declare module "ndarray" {
  export default function ndarray(data: Uint8Array, shape: number[]): object;
}

declare module "l1-path-finder" {
  export default function createPlanner(walls: object): {
    search(fromX: number, fromY: number, toX: number, toY: number, corners?: number[]): number;
  };
}
