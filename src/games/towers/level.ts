import * as v from "valibot";
import type { HexLayout } from "../../index.js";
import { checkOptions, describe } from "../../support/checks.js";
import { TilesimError } from "../../support/errors.js";
import { JsonFile } from "../../support/json.js";
import { HEX_LAYOUTS } from "../../support/map.js";
import { checkSchema, fieldName } from "../../support/schema.js";
import { hashOf } from "./hash.js";
import { type Fail, inSchemaCase, pathAsWritten } from "./letter-case.js";
import {
  between,
  CREEP_TYPES,
  type CreepType,
  changedSettings,
  resolveSettings,
  settingsSchema,
  type TowersSettingsChanges,
  whole,
} from "./settings.js";
import { Terrain } from "./terrain.js";

/** Creeps of one type that enter at one spawn, one after another. */
export interface CreepGroup {
  /** The digit of its spawn on the map. */
  readonly spawn: number;
  /** The type of its creeps. */
  readonly creep: CreepType;
  /** How many there are. */
  readonly count: number;
  /** Seconds from one to the next. */
  readonly spacing: number;
  /** Seconds from the wave's start to the first. */
  readonly delay: number;
  /** Multiplies their health. */
  readonly toughness: number;
}

/** Groups that start together. */
export interface Wave {
  /** Seconds until it starts, from the entry of the previous wave's last creep or from the start of the game. */
  readonly delay: number;
  /** Its groups. */
  readonly groups: readonly CreepGroup[];
}

/** A level with every default filled in. It is plain data, and safe to store as JSON. */
export interface Level {
  /** The version of this object's shape. A file that has `hex` says 2, so that a release without hexes asks to be updated. */
  readonly version: 1;
  /** What reports and logs call it. */
  readonly name: string;
  /** A line for players. */
  readonly description?: string;
  /** Makes the tiles hexes in this layout. Without it they are squares. */
  readonly hex?: HexLayout;
  /** Rows of tiles: "." open, "#" rock, "=" road (no building), "1" to "9" spawns, "X" exits. */
  readonly map: readonly string[];
  /** Starting money. */
  readonly money: number;
  /** Starting lives. */
  readonly lives: number;
  /** Its waves, in order. */
  readonly waves: readonly Wave[];
  /** Rule numbers that differ from the defaults. */
  readonly settings?: TowersSettingsChanges;
}

/** The numbers of a level that `adjustLevel` can change. */
export type LevelChanges = Partial<Pick<Level, "money" | "lives" | "settings">>;

export const MAX_LEVEL_SIDE = 64;
export const MAX_WAVES = 200;
export const MAX_MONEY = 1e6;
const MAX_LIVES = 1e5;
const MAX_LEVEL_LENGTH = 2 ** 20;
const MAX_GROUPS = 32;
const MAX_CREEPS = 50_000;
const NEWEST_VERSION = 2;

const described = <Value>(schema: v.GenericSchema<Value>, text: string): v.GenericSchema<Value> => v.pipe(schema, v.description(text));

function listOf<Item extends v.GenericSchema>(item: Item, most: number, name: string): v.GenericSchema<unknown[], v.InferOutput<Item>[]> {
  const expected = `a list of 1 to ${most} ${name}`;
  return v.pipe(v.array(item), v.minLength(1, expected), v.maxLength(most, expected));
}

const groupSchema = v.strictObject({
  spawn: v.optional(described(whole(1, 9), "The digit of its spawn on the map."), 1),
  creep: v.optional(v.picklist(CREEP_TYPES), "plain"),
  count: whole(1, 1000),
  spacing: v.optional(described(between(0, 60), "Seconds from one creep to the next."), 1),
  delay: v.optional(described(between(0, 600), "Seconds from the wave's start to the group's first creep."), 0),
  toughness: v.optional(described(between(0.01, 1000), "Multiplies the creeps' health."), 1),
});

const waveSchema = v.strictObject({
  delay: v.optional(described(between(0, 600), "Seconds from the entry of the previous wave's last creep, or from the start."), 20),
  groups: listOf(groupSchema, MAX_GROUPS, "groups"),
});

const rowSchema = described(v.string(), '"." open, "#" rock, "=" road (no building), "1" to "9" spawns, "X" exits.');

const hexSchema = v.pipe(
  v.picklist(HEX_LAYOUTS),
  v.description('Makes the tiles hexes. "-r" shifts odd or even rows right, and "-q" shifts odd or even columns down.'),
);

/** Also the source of the JSON Schemas in schemas/. */
export const levelSchema = v.strictObject({
  $schema: v.optional(v.string()),
  version: v.picklist([1, NEWEST_VERSION]),
  name: v.optional(v.pipe(v.string(), v.minLength(1), v.maxLength(100))),
  description: v.optional(v.pipe(v.string(), v.maxLength(1000))),
  hex: v.optional(hexSchema),
  map: listOf(rowSchema, MAX_LEVEL_SIDE, "rows"),
  money: v.optional(described(whole(0, MAX_MONEY), "Starting money."), 250),
  lives: v.optional(described(whole(1, MAX_LIVES), "Starting lives."), 20),
  waves: listOf(waveSchema, MAX_WAVES, "waves"),
  settings: v.optional(settingsSchema),
});

const changesSchema = v.partial(v.strictObject({ money: whole(0, MAX_MONEY), lives: whole(1, MAX_LIVES), settings: settingsSchema }));

function checkRows(map: readonly string[], fail: Fail): void {
  const seenSpawns = new Set<string>();
  map.forEach((row, y) => {
    const refuse = (problem: string): Error => fail(`map[${y}] ${problem}`, ["map", y]);
    const stray = /[^.#=X1-9]/u.exec(row);
    if (stray)
      throw refuse(`has ${describe(stray[0])} at x = ${stray.index}. Use . (open), # (rock), = (road), 1 to 9 (spawn) or X (exit).`);
    if (row.length < 1 || row.length > MAX_LEVEL_SIDE) throw refuse(`has ${row.length} tiles. Give it 1 to ${MAX_LEVEL_SIDE}.`);
    if (row.length !== map[0].length) throw refuse(`has ${row.length} tiles, but map[0] has ${map[0].length}. Make all rows equally long.`);
    for (const digit of row.match(/\d/g) ?? []) {
      if (seenSpawns.has(digit)) throw refuse(`has a second spawn ${digit}. Give each spawn its own digit.`);
      seenSpawns.add(digit);
    }
  });
}

function checkWays(terrain: Terrain, fail: Fail): void {
  const { hex } = terrain.geometry;
  if (terrain.exits.length === 0) throw fail("map has no exit. Mark one with X.", ["map"]);
  if (terrain.spawns.size === 0) throw fail("map has no spawn. Mark one with 1.", ["map"]);
  for (const digit of terrain.cutOffSpawns()) {
    const { y } = terrain.pointOf(terrain.spawns.get(digit) as number);
    const rule = hex ? `Creeps cross only the sides of the "${hex}" hexes.` : "Creeps do not walk diagonally.";
    throw fail(`map[${y}] has spawn ${digit}, which rock cuts off from every exit. ${rule}`, ["map", y]);
  }
}

function checkGroups(waves: readonly Wave[], terrain: Terrain, fail: Fail): void {
  let creeps = 0;
  waves.forEach(({ groups }, wave) => {
    groups.forEach(({ spawn, count }, group) => {
      const refuse = (field: string, problem: string): Error => {
        const path = ["waves", wave, "groups", group, field];
        return fail(`${fieldName(path)} ${problem}`, path);
      };
      const spawns = [...terrain.spawns.keys()].sort().join(", ");
      if (!terrain.spawns.has(spawn)) throw refuse("spawn", `is ${spawn}, which is not on the map. Its spawns are ${spawns}.`);
      creeps += count;
      if (creeps > MAX_CREEPS) throw refuse("count", `takes the level past the limit of ${MAX_CREEPS} creeps.`);
    });
  });
}

function readLevel(value: unknown, defaultName: string, fail: Fail): Level {
  // A list of the wrong length is still a list, so saying what it is would only puzzle.
  const checked = checkSchema(levelSchema, value, (problem, path) => fail(problem.replace(/(a list of .*), but is an array/, "$1"), path));
  const { name = defaultName, description, hex, map: rows, money, lives, waves, settings } = checked;
  const map = rows.map((row) => row.trim().replaceAll("x", "X"));
  checkRows(map, fail);
  const terrain = new Terrain(map, hex);
  checkWays(terrain, fail);
  checkGroups(waves, terrain, fail);
  const changed = changedSettings(resolveSettings(settings));
  const heading = { name, ...(description && { description }), ...(hex && { hex }) };
  return { version: 1, ...heading, map, money, lives, waves, ...(changed && { settings: changed }) };
}

/** A checked copy of a level that was made in code. */
export function toLevel(value: unknown): Level {
  const fail: Fail = (problem) => new TilesimError("INVALID_ARGUMENT", `This is not a valid level: ${problem}`);
  return readLevel(value, "level", fail);
}

/** Reads a level's JSON. Errors name `file`, the line and the field. A level without a name is called after its file. */
export function parseLevel(text: string, options: { file?: string } = {}): Level {
  const { file = "level" } = checkOptions("parseLevel's options", options, ["file"]);
  const json = new JsonFile(text, file, MAX_LEVEL_LENGTH);
  json.checkVersion(NEWEST_VERSION);
  const stem = (String(file).split(/[/\\]/).at(-1) as string).replace(/\.json$/i, "").slice(0, 100);
  const fail: Fail = (problem, path) => json.error(problem, pathAsWritten(json.value, path));
  return readLevel(inSchemaCase(levelSchema, json.value, fail), stem || "level", fail);
}

function formatWave({ delay, groups }: Wave): string {
  const lines = groups.map((group) => {
    const fields = Object.entries(group).filter(
      ([key, value]) => !(key === "delay" && value === 0) && !(key === "toughness" && value === 1),
    );
    return `      { ${fields.map(([key, value]) => `"${key}": ${JSON.stringify(value)}`).join(", ")} }`;
  });
  return `    { "delay": ${delay}, "groups": [\n${lines.join(",\n")}\n    ] }`;
}

/** A level as JSON laid out for editing, with one row or group a line. */
export function formatLevel(level: Level): string {
  const { waves, ...rest } = toLevel(level);
  const heading = { ...rest, version: rest.hex ? NEWEST_VERSION : 1 };
  return `${JSON.stringify(heading, null, 2).slice(0, -2)},\n  "waves": [\n${waves.map(formatWave).join(",\n")}\n  ]\n}\n`;
}

/** 16 hex digits that change with anything that affects play, and not with the name, description or layout of the file. */
export function levelHash(level: Level): string {
  const { hex, map, money, lives, waves, settings = {} } = toLevel(level);
  const listed = waves.map(({ delay, groups }) => [delay, groups.map((g) => [g.spawn, g.creep, g.count, g.spacing, g.delay, g.toughness])]);
  return hashOf([map, money, lives, listed, settings, ...(hex ? [hex] : [])]);
}

/** A copy of a level with other starting money or lives, or with settings laid over its own. */
export function adjustLevel(level: Level, changes: LevelChanges): Level {
  const base = toLevel(level);
  const { money = base.money, lives = base.lives, settings } = checkSchema(changesSchema, changes);
  return toLevel({ ...base, money, lives, settings: resolveSettings(base.settings, settings) });
}
