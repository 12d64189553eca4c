// A standing tower: whom it aims at, and whom its shot hits.
import type { Weapon } from "./board.js";
import { Creep, type Creeps, NO_CREEP } from "./creeps.js";

/** Later than any game lasts, and still a small integer to the JavaScript engine. */
export const NEVER = 2 ** 30 - 1;

export class Tower {
  readonly tile: number;
  /** The place of its tile's centre. */
  readonly x: number;
  readonly y: number;
  weapon: Weapon;
  /** The tick on which it has reloaded. */
  readyAt = 0;
  /** No creep can be in range before this tick, so it need not look. This saves time and never changes a shot. */
  wakeAt = 0;
  shotAt = -1;
  shotX = Number.NaN;
  shotY = Number.NaN;

  constructor(tile: number, x: number, y: number, weapon: Weapon) {
    this.tile = tile;
    this.x = x;
    this.y = y;
    this.weapon = weapon;
  }

  copy(): Tower {
    const copy = new Tower(this.tile, this.x, this.y, this.weapon);
    copy.readyAt = this.readyAt;
    copy.wakeAt = this.wakeAt;
    copy.shotAt = this.shotAt;
    copy.shotX = this.shotX;
    copy.shotY = this.shotY;
    return copy;
  }

  /** Makes sure that it looks by the time a creep at this place could be in range. */
  expect(x: number, y: number, pace: number, tick: number): void {
    const gap = Math.sqrt((x - this.x) * (x - this.x) + (y - this.y) * (y - this.y)) - this.weapon.range;
    this.wakeAt = Math.min(this.wakeAt, Math.max(this.readyAt, tick + ((gap / pace) | 0)));
  }

  /** The creep in range that is nearest to an exit, then the oldest. With none, it sleeps until one at `topPace` could be. */
  aim(creeps: Creeps, tick: number, topPace: number): number {
    const { data, end } = creeps;
    const { range, hitsFlying } = this.weapon;
    let target = NO_CREEP;
    let leastRemaining = Infinity;
    let nearest = Infinity;
    for (let at = 0; at < end; at += Creep.Size) {
      if (!hitsFlying && data[at + Creep.Flying] === 1) continue;
      const dx = data[at + Creep.X] - this.x;
      const dy = data[at + Creep.Y] - this.y;
      const squared = dx * dx + dy * dy;
      if (squared < nearest) nearest = squared;
      if (squared > range * range) continue;
      const remaining = creeps.remaining(at);
      if (remaining < leastRemaining || (remaining === leastRemaining && data[at + Creep.Id] < data[target + Creep.Id])) {
        leastRemaining = remaining;
        target = at;
      }
    }
    if (target === NO_CREEP) this.wakeAt = nearest === Infinity ? NEVER : tick + Math.max(1, ((Math.sqrt(nearest) - range) / topPace) | 0);
    return target;
  }

  fireAt(creeps: Creeps, target: number, tick: number): void {
    this.shotAt = tick;
    this.shotX = creeps.data[target + Creep.X];
    this.shotY = creeps.data[target + Creep.Y];
    this.readyAt = tick + this.weapon.reload;
    this.wakeAt = this.readyAt;
  }

  /** Whether the last shot spreads to this creep. */
  spreadsTo({ data }: Creeps, at: number): boolean {
    const { type, spread, range, hitsFlying } = this.weapon;
    if (!hitsFlying && data[at + Creep.Flying] === 1) return false;
    const x = data[at + Creep.X];
    const y = data[at + Creep.Y];
    if (type !== "line") return (x - this.shotX) * (x - this.shotX) + (y - this.shotY) * (y - this.shotY) <= spread * spread;
    // Both products are scaled by the distance to the target, which saves dividing by it.
    const aimX = this.shotX - this.x;
    const aimY = this.shotY - this.y;
    const scale = aimX * aimX + aimY * aimY;
    const along = (x - this.x) * aimX + (y - this.y) * aimY;
    const across = (x - this.x) * aimY - (y - this.y) * aimX;
    return along > 0 && along * along <= range * range * scale && across * across <= spread * spread * scale;
  }
}
