import type { Terrain } from "./terrain.js";
import type { Aid } from "./watcher.js";

export class Corridors implements Aid {
  constructor(readonly terrain: Terrain) {}

  costChanged(): void {}

  costsReplaced(): void {}
}
