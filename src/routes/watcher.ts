/** Whatever must hear of a grid's edits. Each call comes after the terrain has changed. */
export interface Watcher {
  costChanged(spot: number, before: number, after: number): void;
  /** Too many tiles changed to be told one by one. */
  costsReplaced(): void;
  linkChanged?(from: number, to: number): void;
  occupantChanged?(spot: number): void;
}
