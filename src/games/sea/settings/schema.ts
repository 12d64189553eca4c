import * as v from "valibot";
import { parseDice } from "../../../dice/index.js";
import { LONGEST_PLAN } from "../../../engine/generated/kernels.js";
import { MAX_SIDE } from "../../../support/map.js";
import type { SeaSettings, Span } from "./types.js";

const MAX_PLAYERS = 10_000;
const MAX_SPEED = 32;
const MAX_RADIUS = 64;
const MAX_WEIGHT = 10;
export const MAX_AP = 1000;
const MAX_POINTS = 10_000;
const MAX_TURNS = 1_000_000;
const MAX_TILES = 2 ** 31;
const MAX_DICE_IN_ROLL = 100;

export const whole = (min: number, max: number): v.GenericSchema<number> =>
  v.pipe(v.number(), v.integer(), v.minValue(min), v.maxValue(max));
const real = (min: number, max: number): v.GenericSchema<number> => v.pipe(v.number(), v.minValue(min), v.maxValue(max));

/** A check of one field against its siblings, reported at that field and with its value. */
function agrees<Group extends Record<string, unknown>>(
  key: string,
  message: string,
  holds: (group: Group) => boolean,
): v.RawCheckAction<Group> {
  return v.rawCheck(({ dataset, addIssue }) => {
    if (!dataset.typed || holds(dataset.value)) return;
    const value = dataset.value[key];
    addIssue({ message, input: value, path: [{ type: "object", origin: "value", input: dataset.value, key, value }] });
  });
}

const span = (min: number, max: number): v.GenericSchema<Span> =>
  v.pipe(
    v.strictObject({ min: whole(min, max), max: whole(min, max) }),
    agrees("max", "no less than min", (given) => given.min <= given.max),
  );

/** Larger rolls would slow every fight and every question about odds. */
function isSmallRoll(text: string): boolean {
  try {
    const { groups, min, max } = parseDice(text);
    return min >= -MAX_POINTS && max <= MAX_POINTS && groups.reduce((sum, { count }) => sum + count, 0) <= MAX_DICE_IN_ROLL;
  } catch {
    return false;
  }
}

const dice = v.pipe(v.string(), v.check(isSmallRoll, `a roll such as "2d6 + 1", of at most ${MAX_DICE_IN_ROLL} dice and ±${MAX_POINTS}`));
const weapon = { range: whole(1, MAX_RADIUS), aim: dice, damage: dice };
const gun = v.strictObject({ ...weapon, ap: whole(1, MAX_AP) });
const defence = { hull: whole(1, MAX_POINTS), armour: whole(0, MAX_POINTS), evasion: whole(0, MAX_POINTS) };
const species = v.strictObject({
  name: v.pipe(v.string(), v.maxLength(100)),
  pace: v.picklist(["slow", "any", "fast"]),
  ...defence,
  ...weapon,
});

const terrain = v.pipe(
  v.strictObject({
    land: real(0, 1),
    shallows: real(0, 1),
    featureSize: real(1, MAX_SIDE),
    octaves: whole(1, 16),
    gain: real(0, 1),
    lacunarity: real(1, 4),
  }),
  agrees("shallows", "no more than the share that terrain.land leaves", ({ land, shallows }) => land + shallows <= 1 + Number.EPSILON),
);

const monsters = v.strictObject({
  tilesEach: real(1, MAX_TILES),
  perGround: whole(1, MAX_POINTS),
  groundRange: whole(0, MAX_RADIUS),
  sight: span(0, MAX_RADIUS),
  huntSpeed: span(1, MAX_SPEED),
  strength: span(0, 255),
  wanderRange: whole(1, LONGEST_PLAN),
  shallowChance: real(0, 1),
  chaseTurns: span(1, MAX_TURNS),
  restTurns: span(0, MAX_TURNS),
  maxReputation: whole(0, MAX_POINTS),
  reputationPerStrength: whole(1, MAX_POINTS),
  bounty: whole(0, MAX_POINTS),
  bountyPerReputation: whole(0, MAX_POINTS),
  playerPreference: real(0.01, 100),
  returnTurns: whole(1, MAX_TURNS),
  species: v.pipe(v.array(species), v.minLength(1), v.maxLength(64)),
});

const playerShips = v.strictObject({
  speed: whole(1, MAX_SPEED),
  sight: whole(1, MAX_RADIUS),
  spacing: whole(1, MAX_SIDE),
  ...defence,
  gold: whole(0, 1_000_000_000),
  hold: whole(0, MAX_POINTS),
  light: gun,
  broadside: gun,
  tradeAp: whole(1, MAX_AP),
  shallowAp: whole(0, MAX_AP),
  tearDamage: whole(1, MAX_POINTS),
  maxTears: whole(0, MAX_AP),
  firstRumour: whole(1, MAX_TURNS),
  rumourTurns: whole(1, MAX_TURNS),
});

const flock = v.pipe(
  v.strictObject({
    radius: real(0.1, MAX_RADIUS),
    separationRadius: real(0.1, MAX_RADIUS),
    fleeRadius: real(0.1, MAX_RADIUS),
    lookAhead: real(0, MAX_RADIUS),
    separation: real(0, MAX_WEIGHT),
    alignment: real(0, MAX_WEIGHT),
    cohesion: real(0, MAX_WEIGHT),
    flee: real(0, MAX_WEIGHT),
    avoidance: real(0, MAX_WEIGHT),
    minSpeed: real(0, MAX_SPEED),
    maxSpeed: real(0, MAX_SPEED),
  }),
  agrees("maxSpeed", "no less than minSpeed", ({ minSpeed, maxSpeed }) => minSpeed <= maxSpeed),
);

export const settingsSchema: v.GenericSchema<SeaSettings> = v.pipe(
  v.strictObject({
    width: whole(1, MAX_SIDE),
    height: whole(1, MAX_SIDE),
    seed: v.union([v.pipe(v.number(), v.finite()), v.pipe(v.string(), v.maxLength(10_000))], "a number or text"),
    players: whole(0, MAX_PLAYERS),
    humans: whole(0, MAX_PLAYERS),
    fights: v.boolean(),
    flocks: v.boolean(),
    secrets: v.optional(v.boolean()),
    landBlocksSight: v.optional(v.boolean()),
    terrain,
    ports: v.strictObject({
      terrorRadius: real(1, MAX_RADIUS),
      alarmRadius: whole(0, MAX_RADIUS),
      price: span(1, MAX_POINTS),
      repairPrice: whole(1, MAX_POINTS),
    }),
    routes: v.strictObject({
      divisor: real(0.1, MAX_POINTS),
      spareChoices: whole(0, 100),
      deepCost: whole(1, 255),
      shallowCost: whole(1, 255),
    }),
    ships: v.strictObject({ speed: span(1, MAX_SPEED), ...defence, gun, returnTurns: whole(1, MAX_TURNS) }),
    monsters,
    playerShips,
    flocking: v.strictObject({
      tilesPerFish: real(1, MAX_TILES),
      tilesPerBird: real(1, MAX_TILES),
      maxCount: whole(0, 1_000_000),
      groupSize: whole(1, 1000),
      herdSize: whole(0, MAX_POINTS),
      herdRadius: whole(0, MAX_RADIUS),
      fish: flock,
      birds: flock,
    }),
  }),
  agrees("humans", "no more than players", ({ humans, players }) => humans <= players),
);
