// The flags that say how a map file becomes a grid, shared by `route` and `bench`.
import { type Command, InvalidArgumentError, Option } from "commander";
import { CORNER_RULES, MAP_OPTIONS, MAX_UNIT_SIZE, type MapOptions } from "../../maps/node/options.js";
import { HEX_LAYOUTS, WRAPS } from "../../support/map.js";
import { wholeNumber } from "../shared/flags.js";

function moves(text: string): number {
  if (/^\s*[48]\s*$/.test(text)) return Number(text);
  throw new InvalidArgumentError("Give 4 or 8. For six moves, give --hex.");
}

function diagonalCost(text: string): number {
  if (/^\s*(sqrt2|√2|1\.41\d*)\s*$/i.test(text)) return Math.SQRT2;
  if (Number(text) === 1 || Number(text) === 1.5) return Number(text);
  throw new InvalidArgumentError("Give sqrt2, 1 or 1.5.");
}

/** None has a default here, so that a command can tell which were given. */
export function addMapFlags(command: Command): Command {
  const options = [
    new Option("--costs <table>", 'values or ranges and their costs, such as "0-3=5,30=1,*=2"; 0 blocks'),
    new Option("--layer <name>", "the layer, where there is a choice; repeat it to stack several").argParser(
      (name: string, earlier: string[] = []) => [...earlier, name],
    ),
    new Option("--level <name>", "the level of an LDtk project, where there is a choice"),
    new Option("--moves <count>", "4 or 8 (default: 8)").argParser(moves),
    new Option("--wrap [axes]", "join opposite edges").choices(WRAPS).preset("both"),
    new Option("--hex <layout>", "read a picture or a table as hexes").choices(HEX_LAYOUTS),
    new Option("--diagonal-cost <factor>", "sqrt2, 1 or 1.5 (default: sqrt2)").argParser(diagonalCost),
    new Option("--cut-corners <rule>", "whether a diagonal may pass blocked tiles (default: never)").choices(CORNER_RULES),
    new Option("--unit-size <tiles>", "the side of a square unit (default: 1)").argParser(wholeNumber(1, MAX_UNIT_SIZE)),
  ];
  for (const option of options) command.addOption(option);
  return command;
}

/** The map flags that were given, out of all of a command's flags. */
export function mapOptionsOf(flags: MapOptions): MapOptions {
  return Object.fromEntries(Object.entries(flags).filter(([name, value]) => name in MAP_OPTIONS && value !== undefined));
}
