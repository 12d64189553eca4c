import * as v from "valibot";

/** The simulation's fixed rate. Times in a level are rounded to whole ticks. */
export const TICKS_PER_SECOND = 20;

/** Every type of tower. */
export const TOWER_TYPES = Object.freeze(["basic", "splash", "slow", "line"] as const);
/** Every type of creep. */
export const CREEP_TYPES = Object.freeze(["plain", "fast", "armoured", "flying"] as const);

/** A type of tower. */
export type TowerType = (typeof TOWER_TYPES)[number];
/** A type of creep. */
export type CreepType = (typeof CREEP_TYPES)[number];

/** The numbers of one type of tower. Distances are in tiles and times in seconds. */
export interface TowerSettings {
  /** The price of building it. */
  readonly cost: number;
  /** Damage of one hit, before armour. */
  readonly damage: number;
  /** Time between shots. */
  readonly reload: number;
  /** How far it reaches. */
  readonly range: number;
  /** How far a hit spreads: round the target, or to each side of a line shot. */
  readonly spread: number;
  /** The share of its speed that a hit creep keeps. */
  readonly slowTo: number;
  /** How long a hit creep stays slowed. */
  readonly slowFor: number;
  /** Whether it can hit flying creeps. */
  readonly hitsFlying: boolean;
  /** How many times it can be upgraded. */
  readonly upgrades: number;
  /** The price of each upgrade. */
  readonly upgradeCost: number;
  /** Damage that each upgrade adds. */
  readonly upgradeDamage: number;
  /** Range that each upgrade adds. */
  readonly upgradeRange: number;
}

/** The numbers of one type of creep. */
export interface CreepSettings {
  /** Health, before its group's `toughness`. */
  readonly health: number;
  /** Tiles a second. */
  readonly speed: number;
  /** Taken off every hit, which still deals at least 1. */
  readonly armour: number;
  /** Money paid for killing it. */
  readonly bounty: number;
}

/** The rule numbers of a game. */
export interface TowersSettings {
  /** By type of tower. */
  readonly towers: { readonly [Type in TowerType]: TowerSettings };
  /** By type of creep. */
  readonly creeps: { readonly [Type in CreepType]: CreepSettings };
  /** The share of all that a tower cost which selling it returns, rounded down. */
  readonly refund: number;
  /** Money for each second saved by calling a wave early, rounded down. */
  readonly earlyCallBonus: number;
}

/** The settings that differ from the defaults. */
export interface TowersSettingsChanges extends Partial<Pick<TowersSettings, "refund" | "earlyCallBonus">> {
  /** By type of tower. */
  readonly towers?: { readonly [Type in TowerType]?: Partial<TowerSettings> };
  /** By type of creep. */
  readonly creeps?: { readonly [Type in CreepType]?: Partial<CreepSettings> };
}

const PLAIN_SHOT = { spread: 0, slowTo: 1, slowFor: 0, hitsFlying: true, upgrades: 3, upgradeRange: 0.3 };

const DEFAULTS: TowersSettings = {
  towers: {
    basic: { ...PLAIN_SHOT, cost: 60, damage: 10, reload: 0.5, range: 2.3, upgradeCost: 50, upgradeDamage: 7 },
    splash: {
      ...PLAIN_SHOT,
      cost: 100,
      damage: 24,
      reload: 1.25,
      range: 2.3,
      upgradeCost: 80,
      upgradeDamage: 16,
      spread: 1,
      hitsFlying: false,
    },
    slow: {
      ...PLAIN_SHOT,
      cost: 80,
      damage: 4,
      reload: 1,
      range: 2,
      upgradeCost: 50,
      upgradeDamage: 4,
      spread: 1.2,
      slowTo: 0.55,
      slowFor: 2,
    },
    line: { ...PLAIN_SHOT, cost: 120, damage: 36, reload: 1.6, range: 3.6, upgradeCost: 100, upgradeDamage: 25, spread: 0.4 },
  },
  creeps: {
    plain: { health: 75, speed: 0.8, armour: 0, bounty: 6 },
    fast: { health: 45, speed: 1.6, armour: 0, bounty: 5 },
    armoured: { health: 110, speed: 0.6, armour: 5, bounty: 10 },
    flying: { health: 55, speed: 0.9, armour: 0, bounty: 7 },
  },
  refund: 0.5,
  earlyCallBonus: 0,
};

type NumberSchema = v.GenericSchema<number>;

export const between = (min: number, max: number): NumberSchema => v.pipe(v.number(), v.minValue(min), v.maxValue(max));
export const whole = (min: number, max: number): NumberSchema => v.pipe(v.number(), v.integer(), v.minValue(min), v.maxValue(max));

const towerSchema = v.partial(
  v.strictObject({
    cost: whole(1, 1e6),
    damage: between(1, 1e6),
    reload: between(1 / TICKS_PER_SECOND, 60),
    range: between(0.5, 32),
    spread: between(0, 16),
    slowTo: between(0.1, 1),
    slowFor: between(0, 60),
    hitsFlying: v.boolean(),
    upgrades: whole(0, 9),
    upgradeCost: whole(1, 1e6),
    upgradeDamage: between(0, 1e6),
    upgradeRange: between(0, 8),
  }),
);

const creepSchema = v.partial(
  v.strictObject({ health: between(1, 1e6), speed: between(0.1, 10), armour: between(0, 1e6), bounty: whole(0, 1e4) }),
);

export function byType<Type extends string, Value>(types: readonly Type[], valueFor: (type: Type) => Value): Record<Type, Value> {
  return Object.fromEntries(types.map((type) => [type, valueFor(type)])) as Record<Type, Value>;
}

export const settingsSchema: v.GenericSchema<TowersSettingsChanges> = v.partial(
  v.strictObject({
    towers: v.strictObject(byType(TOWER_TYPES, () => v.optional(towerSchema))),
    creeps: v.strictObject(byType(CREEP_TYPES, () => v.optional(creepSchema))),
    refund: between(0, 1),
    earlyCallBonus: between(0, 1000),
  }),
);

type Tree = { readonly [key: string]: unknown };

function overlay(base: Tree, changes: Tree = {}): Tree {
  const merged = Object.entries(base).map(([key, value]) => [
    key,
    typeof value === "object" ? overlay(value as Tree, changes[key] as Tree | undefined) : (changes[key] ?? value),
  ]);
  return Object.freeze(Object.fromEntries(merged));
}

function difference(base: Tree, settings: Tree): Tree | undefined {
  const changed = Object.entries(base).flatMap(([key, value]) => {
    const change = typeof value === "object" ? difference(value as Tree, settings[key] as Tree) : settings[key];
    return change === undefined || change === value ? [] : [[key, change]];
  });
  return changed.length > 0 ? Object.fromEntries(changed) : undefined;
}

/** The defaults, with each layer of changes laid over them in turn. */
export function resolveSettings(...layers: (TowersSettingsChanges | undefined)[]): TowersSettings {
  return (layers as (Tree | undefined)[]).reduce<Tree>(overlay, DEFAULTS as unknown as Tree) as unknown as TowersSettings;
}

/** Only what differs from the defaults, in a fixed order, so that equal rules read the same. */
export function changedSettings(settings: TowersSettings): TowersSettingsChanges | undefined {
  return difference(DEFAULTS as unknown as Tree, settings as unknown as Tree);
}

export function toTicks(seconds: number): number {
  return Math.round(seconds * TICKS_PER_SECOND);
}
