import type { FlockSettings, Seed } from "../../../index.js";

/** Whole numbers from `min` to `max`, both included. */
export interface Span {
  /** The least. */
  readonly min: number;
  /** The most. */
  readonly max: number;
}

/** A gun, or a monster's jaws. */
export interface WeaponSettings {
  /** How many tiles away it hits, counting a diagonal as one. */
  readonly range: number;
  /** Dice that must beat the target's evasion plus its distance. */
  readonly aim: string;
  /** Dice for the damage of a hit, before strength and armour. */
  readonly damage: string;
}

/** A ship's weapon. */
export interface GunSettings extends WeaponSettings {
  /** What a shot costs. Sailing one tile costs 4. */
  readonly ap: number;
}

/** How hard a unit is to sink. */
export interface DefenceSettings {
  /** The damage it takes to sink. */
  readonly hull: number;
  /** Taken off the damage of every hit. */
  readonly armour: number;
  /** What an attacker's aim must beat, before distance is added. */
  readonly evasion: number;
}

/** One sort of monster. */
export interface SpeciesSettings extends DefenceSettings, WeaponSettings {
  /** What to call it. */
  readonly name: string;
  /** Whether it hunts at the lowest speed of `huntSpeed`, at the highest, or at any. */
  readonly pace: "slow" | "any" | "fast";
}

/** Every number that shapes a world. Plain JSON. */
export interface SeaSettings {
  /** Tiles across, 1 to 8192. */
  readonly width: number;
  /** Tiles down, 1 to 8192. */
  readonly height: number;
  /** Equal settings with an equal seed give an equal world. */
  readonly seed: Seed;
  /** How many player ships there are. */
  readonly players: number;
  /** How many seats, from player 0, start without a computer captain. */
  readonly humans: number;
  /** Whether units attack each other. On by default only when there are players. */
  readonly fights: boolean;
  /** Whether there are fish and birds, and monsters drift together. */
  readonly flocks: boolean;
  /** Whether players' routes and refusals go only by what they have explored. Off by default, and then left out. */
  readonly secrets?: boolean;
  /** Whether land hides what lies behind it, from players, monsters and trading ships. Off by default, and then left out. */
  readonly landBlocksSight?: boolean;
  /** The shape of the land. */
  readonly terrain: {
    /** The share of tiles that are land. */
    readonly land: number;
    /** The share of tiles that are shallow water. */
    readonly shallows: number;
    /** Tiles per feature in the first octave of noise. */
    readonly featureSize: number;
    /** Layers of noise. */
    readonly octaves: number;
    /** Each octave's weight against the one before. */
    readonly gain: number;
    /** Each octave's frequency against the one before. */
    readonly lacunarity: number;
  };
  /** Terror and trade. */
  readonly ports: {
    /** A monster within this radius terrorises a port. */
    readonly terrorRadius: number;
    /** Trading ships within this radius of a terrorised port fire on whatever comes close. */
    readonly alarmRadius: number;
    /** Gold for one unit of cargo. Each port draws its own. */
    readonly price: Span;
    /** Gold for mending one point of hull. */
    readonly repairPrice: number;
  };
  /** The trade routes between ports. */
  readonly routes: {
    /** A port lays routes until it has ⌊√size / divisor⌋. */
    readonly divisor: number;
    /** It draws partners from its nearest ports: as many as it wants routes, and this many more. */
    readonly spareChoices: number;
    /** What a route pays for a tile of deep water. */
    readonly deepCost: number;
    /** What a route pays for a tile of shallow water. */
    readonly shallowCost: number;
  };
  /** Trading ships. */
  readonly ships: DefenceSettings & {
    /** Tiles a turn. */
    readonly speed: Span;
    /** What they shoot back with. */
    readonly gun: GunSettings;
    /** Turns until a sunk ship is replaced. */
    readonly returnTurns: number;
  };
  /** Sea monsters. */
  readonly monsters: {
    /** Tiles of map for each monster. */
    readonly tilesEach: number;
    /** Monsters to a breeding ground. */
    readonly perGround: number;
    /** They start at most this many tiles from their ground. */
    readonly groundRange: number;
    /** The radius in which they see ships and ports. */
    readonly sight: Span;
    /** Tiles a turn while hunting. */
    readonly huntSpeed: Span;
    /** Added to the damage of their hits. */
    readonly strength: Span;
    /** They wander to points at most this many tiles away. */
    readonly wanderRange: number;
    /** The chance of accepting a point in shallow water. */
    readonly shallowChance: number;
    /** Turns until they give up a hunt. */
    readonly chaseTurns: Span;
    /** Turns for which they then ignore targets. */
    readonly restTurns: Span;
    /** The cap on reputation. */
    readonly maxReputation: number;
    /** Reputation for each further point of strength. */
    readonly reputationPerStrength: number;
    /** Gold for killing a monster of no reputation. */
    readonly bounty: number;
    /** Further gold for each point of reputation. */
    readonly bountyPerReputation: number;
    /** A player seems this many times nearer than a ship or a port. */
    readonly playerPreference: number;
    /** Turns until a dead monster returns. */
    readonly returnTurns: number;
    /** The sorts of monster, each as likely as the next. */
    readonly species: readonly SpeciesSettings[];
  };
  /** The players' ships. */
  readonly playerShips: DefenceSettings & {
    /** Tiles a turn in deep water with whole sails. A turn gives 4 AP for each. */
    readonly speed: number;
    /** The radius in which they see. */
    readonly sight: number;
    /** How far apart they start, where the ocean has room. */
    readonly spacing: number;
    /** Gold at the start. */
    readonly gold: number;
    /** The most cargo they carry. */
    readonly hold: number;
    /** The quick gun. */
    readonly light: GunSettings;
    /** The heavy one. */
    readonly broadside: GunSettings;
    /** What a deal in port costs. */
    readonly tradeAp: number;
    /** What a shallow tile costs on top of a deep one. */
    readonly shallowAp: number;
    /** A hit of at least this damage tears a sail. Each tear adds 1 AP to every tile. */
    readonly tearDamage: number;
    /** The most tears that sails can have. */
    readonly maxTears: number;
    /** The turn after which players first hear where their nearest rival is. */
    readonly firstRumour: number;
    /** Turns between rumours. */
    readonly rumourTurns: number;
  };
  /** What `flocks` brings. */
  readonly flocking: {
    /** Tiles of map for each fish. */
    readonly tilesPerFish: number;
    /** Tiles of map for each bird. */
    readonly tilesPerBird: number;
    /** The most fish, and the most birds, on any map. */
    readonly maxCount: number;
    /** How many start together. */
    readonly groupSize: number;
    /** Monsters in deep water drift toward the others within this radius. */
    readonly herdRadius: number;
    /** A monster with this many others round it has company enough. */
    readonly herdSize: number;
    /** How fish flock. */
    readonly fish: Readonly<FlockSettings>;
    /** How birds flock. They meet no land and no threats. */
    readonly birds: Readonly<FlockSettings>;
  };
}

type Overrides<T> = T extends readonly unknown[] ? T : T extends object ? { readonly [Key in keyof T]?: Overrides<T[Key]> } : T;

/** Any part of the settings, laid over a preset. */
export interface SeaOptions extends Overrides<SeaSettings> {
  /** "default" is the large world, and "classic" the small board game. */
  readonly preset?: "default" | "classic";
}
