import { checkNumber } from "../support/checks.js";

/** The rules of a Flock. Distances are in tiles and speeds in tiles per step. A weight of 0 turns its rule off. */
export interface FlockSettings {
  /** How far a member sees its mates. 4 by default. */
  radius: number;
  /** Mates that it sees nearer than this push it away. 1.5 by default. */
  separationRadius: number;
  /** How far it sees threats. 6 by default. */
  fleeRadius: number;
  /** How far ahead it looks for walls and edges. 2 by default. */
  lookAhead: number;
  /** The weight of the push from close mates. 0.05 by default. */
  separation: number;
  /** The share of the difference from its mates' mean velocity that it makes up in a step. 0.1 by default. */
  alignment: number;
  /** The share of the way to its mates' centre that is added to its velocity. 0.01 by default. */
  cohesion: number;
  /** The speed that it gains in a step, away from threats. 0.3 by default. */
  flee: number;
  /** The speed that it sheds in a step along an axis with something in the way. 0.1 by default. */
  avoidance: number;
  /** 0.2 by default, or `maxSpeed` if that is less. */
  minSpeed: number;
  /** 0.5 by default, or `minSpeed` if that is more. */
  maxSpeed: number;
}

/** In the order of a save. */
const DEFAULTS: FlockSettings = {
  radius: 4,
  separationRadius: 1.5,
  fleeRadius: 6,
  lookAhead: 2,
  separation: 0.05,
  alignment: 0.1,
  cohesion: 0.01,
  flee: 0.3,
  avoidance: 0.1,
  minSpeed: 0.2,
  maxSpeed: 0.5,
};
const SMALLEST_RADIUS = 0.1;
const LARGEST_SETTING = 256;

export const SETTING_NAMES = /* @__PURE__ */ Object.keys(DEFAULTS) as (keyof FlockSettings)[];

export function resolveSettings(given: Partial<FlockSettings>): Readonly<FlockSettings> {
  const settings = { ...DEFAULTS };
  for (const name of SETTING_NAMES) {
    settings[name] = checkNumber(name, given[name] ?? DEFAULTS[name], /radius/i.test(name) ? SMALLEST_RADIUS : 0, LARGEST_SETTING);
  }
  settings.maxSpeed = given.maxSpeed ?? Math.max(settings.maxSpeed, settings.minSpeed);
  settings.minSpeed = checkNumber("minSpeed", given.minSpeed ?? Math.min(settings.minSpeed, settings.maxSpeed), 0, settings.maxSpeed);
  return Object.freeze(settings);
}
