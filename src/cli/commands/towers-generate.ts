import { join } from "node:path";
import { type Command, InvalidArgumentError, Option } from "commander";
import { formatLevel, type GenerateLevelOptions, generateLevel } from "../../games/towers/index.js";
import { TilesimError } from "../../index.js";
import { writeFile } from "../../node/files.js";
import { counted } from "../../support/format.js";
import { HEX_LAYOUTS } from "../../support/map.js";
import { examples, wholeNumber } from "../shared/flags.js";
import { print } from "../shared/output.js";
import { makeFolder } from "../towers/folder.js";

interface Flags extends GenerateLevelOptions {
  seed: string;
  count?: number;
  out?: string;
}

function difficulty(text: string): number {
  const value = Number(text);
  if (value >= 0.1 && value <= 10) return value;
  throw new InvalidArgumentError("Give a number from 0.1 to 10, such as 1.5.");
}

function writeMany({ seed, ...options }: Omit<Flags, "count" | "out">, count: number, folder: string | undefined): void {
  if (folder === undefined) throw new TilesimError("INVALID_ARGUMENT", "--count needs --out, the folder to write the levels to.");
  if (!/^\d{1,15}$/.test(seed)) throw new TilesimError("INVALID_ARGUMENT", "--count needs a whole number as --seed, to count up from.");
  makeFolder(folder);
  for (let i = 0; i < count; i++) {
    const level = generateLevel({ ...options, seed: Number(seed) + i });
    writeFile(join(folder, `${level.name}.json`), formatLevel(level));
  }
  print(`Wrote ${counted(count, "level")} to ${folder}.`);
}

function run({ count, out, ...options }: Flags): void {
  if (count !== undefined) writeMany(options, count, out);
  else if (out === undefined) print(formatLevel(generateLevel(options)).trimEnd());
  else writeFile(out, formatLevel(generateLevel(options)));
}

export function addTowersGenerateCommand(parent: Command): void {
  parent
    .command("generate")
    .description("make levels from seeds")
    .option("--seed <seed>", "any number or text", "1")
    .option("--width <tiles>", "columns", wholeNumber(8, 64), 20)
    .option("--height <tiles>", "rows", wholeNumber(6, 64), 12)
    .option("--waves <count>", "how many waves", wholeNumber(1, 50), 10)
    .option("--difficulty <factor>", "multiplies the health of every creep", difficulty, 1)
    .addOption(new Option("--hex <layout>", "make the tiles hexes").choices(HEX_LAYOUTS))
    .option("--count <levels>", "write this many, counting up from the seed, into the folder --out", wholeNumber(1, 10_000))
    .option("--out <path>", "where to write, in place of printing")
    .addHelpText(
      "after",
      examples("tilesim towers generate --seed 7 --out my-level.json", "tilesim towers generate --count 20 --hex odd-r --out levels"),
    )
    .action(run);
}
