// Compiled only. Declarations that had decayed to `any` would pass everything else.
import { type Engine, Grid } from "tilesim";
import "tilesim/bench";
import "tilesim/worker";

declare const engine: Engine;

// @ts-expect-error: a grid has 4 or 8 moves.
new Grid(engine, { width: 1, height: 1, moves: 6 });
