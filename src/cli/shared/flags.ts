// Parsers for flag values, which commander reports with the flag's name.
import { availableParallelism } from "node:os";
import { InvalidArgumentError, Option } from "commander";
import type { Point } from "../../index.js";

export function wholeNumber(min: number, max: number): (text: string) => number {
  return (text) => {
    const value = /^\s*-?\d+\s*$/.test(text) ? Number(text) : Number.NaN;
    if (value >= min && value <= max) return value;
    throw new InvalidArgumentError(`Give a whole number from ${min} to ${max}.`);
  };
}

export function commaList<Item>(parseItem: (text: string) => Item): (text: string) => Item[] {
  return (text) => {
    const items = text.split(",").map((item) => item.trim());
    if (items.includes("")) throw new InvalidArgumentError("Give a list with commas between its items, and none empty.");
    return items.map(parseItem);
  };
}

export function point(text: string): Point {
  const match = /^\s*(\d+)\s*,\s*(\d+)\s*$/.exec(text);
  if (!match) throw new InvalidArgumentError("Give a tile as x,y, such as 10,4.");
  return { x: Number(match[1]), y: Number(match[2]) };
}

export function threadsOption(): Option {
  return new Option("--threads <count>", "threads to work on").argParser(wholeNumber(1, 64)).default(1);
}

export function poolThreadsOption(): Option {
  return threadsOption().default(availableParallelism(), "one for each core");
}

/** Text for `addHelpText("after", …)`. */
export function examples(...commands: string[]): string {
  return `\nExamples:\n${commands.map((command) => `  ${command}`).join("\n")}`;
}
