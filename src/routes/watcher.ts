import type { Pacer } from "../support/pacer.js";

/** Whatever must hear of a grid's edits. Each call comes after the terrain has changed. */
export interface Watcher {
  costChanged(spot: number, before: number, after: number): void;
  /** Too many tiles changed to be told one by one. */
  costsReplaced(): void;
  linkChanged?(from: number, to: number): void;
  occupantChanged?(spot: number): void;
}

/** A table that some method of search needs, such as bitboards or a preparation. */
export interface Aid extends Watcher {
  /** Before a search or a slice of one, with the query's bits of assembly/routes/rules.ts. `blocked` is not yet laid over the costs. */
  ready?(options: number): void;
  /** Before a batch, in which threads share the table. */
  readyForBatch?(options: number, pacer: Pacer): Promise<void>;
}
