import type { Engine, Seed } from "../../index.js";
import type { InputFiles } from "../input-files.js";

export type Cell = number | boolean | string | null;
export type Cells = Record<string, Cell>;
export type CellType = "number" | "number-or-null" | "boolean" | "string";

/** A figure of the summary: the share of runs that something is true of, or the mean of a number. */
export interface Measure {
  name: string;
  title: string;
  kind: "rate" | "mean";
  /** Its value in one run. By default, the column of the same name. */
  of?: (cells: Cells) => Cell;
}

interface CheckContext {
  engine: Engine;
  seeds: readonly Seed[];
}

/** What a sweep needs of a game. A task is JSON that holds every input of a run but its seed. */
export interface SweepGame<Task = unknown> {
  /** What a run adds to its row. No name may also be that of an option. */
  columns: Record<string, CellType>;
  measures: readonly Measure[];
  /** Reads one combination's options, and puts the contents of files in place of their names. */
  taskOf(options: unknown, files: InputFiles): Task;
  /** Throws for any mistake that shows without playing. */
  check(task: Task, context: CheckContext): void;
  play(task: Task, seed: Seed, engine: Engine): Cells | Promise<Cells>;
}
