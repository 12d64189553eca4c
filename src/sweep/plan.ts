// Turns a spec into numbered runs. Seeds change fastest, then the last field of `vary`.

import { createHash } from "node:crypto";
import { dirname } from "node:path";
import { type Engine, TilesimError } from "../index.js";
import { isRecord } from "../support/checks.js";
import type { FieldPath } from "../support/schema.js";
import { type Fields, overlap, parseFieldName, withField } from "./fields.js";
import type { SweepGame } from "./games/game.js";
import { GAMES } from "./games/index.js";
import { InputFiles } from "./input-files.js";
import type { Job } from "./job.js";
import { parseSpec, type Spec } from "./spec.js";

const HASH_DIGITS = 12;

/** The same for equal JSON, whatever the order of its fields. Results files store it, so it must never change. */
function fingerprint(value: unknown): string {
  const sorted = (_key: string, item: unknown): unknown =>
    isRecord(item) ? Object.fromEntries(Object.entries(item).sort(([a], [b]) => (a < b ? -1 : 1))) : item;
  return createHash("sha256").update(JSON.stringify(value, sorted)).digest("hex").slice(0, HASH_DIGITS);
}

/** A value of `vary` in a table or a message. */
export const formatValue = (value: unknown): string => (typeof value === "string" ? value : JSON.stringify(value));

interface PlanOptions {
  /** The spec's path, which the files that it names are relative to. */
  file: string;
  engine: Engine;
  onProgress?: (fraction: number) => void;
  /** Told of what is doubtful in a card file. */
  onWarning?: (message: string) => void;
}

/** Every run of a sweep. Making one checks each combination, so that no mistake waits for its turn to show. */
export class Plan {
  readonly spec: Spec;
  readonly game: SweepGame;
  readonly runs: number;
  /** What the results are made from: a hash of the spec, a hyphen, and a hash of the files that it names. */
  readonly source: string;
  readonly #files: InputFiles;
  #latest: { combination: number; task: unknown } | undefined;

  constructor(text: string, { file, engine, onProgress, onWarning = () => {} }: PlanOptions) {
    this.spec = parseSpec(text, { file });
    const { game, seeds, options, axes } = this.spec;
    this.game = GAMES[game];
    this.#files = new InputFiles(dirname(file), onWarning);
    const combinations = axes.reduce((product, { values }) => product * values.length, 1);
    this.runs = combinations * seeds.length;
    for (let combination = 0; combination < combinations; combination++) {
      this.#check(combination, engine);
      onProgress?.(combination / combinations);
    }
    const varied = axes.map(({ name, values }) => [name, values]);
    this.source = `${fingerprint([game, seeds, options, varied])}-${fingerprint(this.#files.contents)}`;
  }

  job(run: number): Job {
    const combination = this.#combinationOf(run);
    if (this.#latest?.combination !== combination) this.#latest = { combination, task: this.#taskOf(combination) };
    return { run, game: this.spec.game, seed: this.seedOf(run), task: this.#latest.task };
  }

  seedOf(run: number): Job["seed"] {
    return this.spec.seeds[(run - 1) % this.spec.seeds.length];
  }

  /** The value in this run of each option that varies. */
  valuesOf(run: number): Fields {
    return this.#valuesIn(this.#combinationOf(run));
  }

  #combinationOf(run: number): number {
    return Math.floor((run - 1) / this.spec.seeds.length);
  }

  #valuesIn(combination: number): Fields {
    let rest = combination;
    const lastFirst = [...this.spec.axes].reverse().map(({ name, values }) => {
      const value = values[rest % values.length];
      rest = Math.floor(rest / values.length);
      return [name, value];
    });
    return Object.fromEntries(lastFirst.reverse());
  }

  #taskOf(combination: number): unknown {
    const values = this.#valuesIn(combination);
    const options = this.spec.axes.reduce<unknown>((all, { name, path }) => withField(all, path, values[name]), this.spec.options);
    return this.game.taskOf(options, this.#files);
  }

  #check(combination: number, engine: Engine): void {
    try {
      this.game.check(this.#taskOf(combination), { engine, seeds: this.spec.seeds });
    } catch (error) {
      if (!(error instanceof TilesimError)) throw error;
      const values = Object.entries(this.#valuesIn(combination)).map(([name, value]) => `${name} = ${formatValue(value)}`);
      const context = values.length > 0 ? ` (Found with ${values.join(", ")}.)` : "";
      throw this.spec.json.error(`${error.message}${context}`, this.#placeOf(error.message), error.code);
    }
  }

  /** Where in the spec a game's complaint belongs. Most begin with the name of the field. */
  #placeOf(message: string): FieldPath {
    const path = parseFieldName(message.split(" ", 1)[0]);
    const axis = path && this.spec.axes.find((candidate) => overlap(candidate.path, path));
    return axis ? ["vary", axis.name] : ["options", ...(path ?? [])];
  }
}
