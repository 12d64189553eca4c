import { type Dice, parseDice } from "../../../dice/index.js";
import type { SeaSettings, WeaponSettings } from "../settings/types.js";

export const GUNS = ["light", "broadside"] as const;
/** A player's two guns. */
export type Gun = (typeof GUNS)[number];

export interface Weapon {
  readonly range: number;
  readonly aim: Dice;
  readonly damage: Dice;
}

/** Every weapon of a world, with its dice read once. */
export interface Weapons extends Record<Gun, Weapon> {
  readonly ship: Weapon;
  readonly species: Weapon[];
}

const weaponOf = ({ range, aim, damage }: WeaponSettings): Weapon => ({ range, aim: parseDice(aim), damage: parseDice(damage) });

export function createWeapons({ ships, monsters, playerShips }: SeaSettings): Weapons {
  return {
    ship: weaponOf(ships.gun),
    species: monsters.species.map(weaponOf),
    light: weaponOf(playerShips.light),
    broadside: weaponOf(playerShips.broadside),
  };
}
