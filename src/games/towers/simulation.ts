// The rules, tick by tick: creeps move, waves start, creeps enter, towers fire. A tick allocates nothing.
// It trusts its callers: TowersGame checks commands first, and the planner's trials run on it bare.
import type { Point } from "../../index.js";
import type { Board, Weapon } from "./board.js";
import type { RefusalReason, TowersEvent } from "./commands.js";
import { Creep, Creeps, NO_CREEP } from "./creeps.js";
import { TICKS_PER_SECOND } from "./settings.js";
import { OPEN } from "./terrain.js";
import { NEVER, Tower } from "./tower.js";

/** How a game stands. */
export type TowersOutcome = "playing" | "won" | "lost";

/** A wave that has started. */
export interface WaveState {
  readonly startedAt: number;
  entered: number;
  /** Creeps on the map or yet to enter. */
  remaining: number;
  leaked: number;
  damage: number;
}

export type Fate = "killed" | "leaked" | "vanished";

const LEAST_DAMAGE = 1;
/** The danger of a creep that dies at the exit itself. */
const NEAR_MISS = 0.4;

export class Simulation {
  readonly board: Board;
  readonly creeps: Creeps;
  tick = 0;
  money: number;
  lives: number;
  outcome: TowersOutcome = "playing";
  towers: Tower[] = [];
  waves: WaveState[] = [];
  /** Steps to the exit. Replaced and never changed, so copies share it. */
  flow: Float64Array;
  nextWaveAt: number;
  /** Rises whenever the towers change, or a wave starts or ends. */
  revision = 0;
  /** Multiplies the health of creeps that enter. Only trials change it. */
  toughness = 1;
  /** Grows by 1 to 2 for each creep that leaks, and a little for each that dies near the exit. The planner keeps it low. */
  danger = 0;
  /** Only `finish` ends an endless game. */
  endless = false;
  /** Left out in trials. */
  events: TowersEvent[] | undefined;
  #nextEntryAt = NEVER;
  #nextWakeAt = NEVER;
  #nextId = 0;
  /** Of the fastest creep since the map was last empty. */
  #topPace = 0;

  constructor(board: Board, flow: Float64Array = board.flow([]).slice()) {
    this.board = board;
    this.creeps = new Creeps(board);
    this.money = board.level.money;
    this.lives = board.level.lives;
    this.flow = flow;
    this.nextWaveAt = board.waves[0].delay;
  }

  /** Takes on all of another's state but its events. */
  copyFrom(other: Simulation): this {
    this.creeps.copyFrom(other.creeps);
    this.tick = other.tick;
    this.money = other.money;
    this.lives = other.lives;
    this.outcome = other.outcome;
    this.towers = other.towers.map((tower) => tower.copy());
    this.waves = other.waves.map((wave) => ({ ...wave }));
    this.flow = other.flow;
    this.nextWaveAt = other.nextWaveAt;
    this.revision = other.revision;
    this.toughness = other.toughness;
    this.danger = other.danger;
    this.endless = other.endless;
    this.#nextEntryAt = other.#nextEntryAt;
    this.#nextWakeAt = other.#nextWakeAt;
    this.#nextId = other.#nextId;
    this.#topPace = other.#topPace;
    return this;
  }

  copy(): Simulation {
    return new Simulation(this.board, this.flow).copyFrom(this);
  }

  /** Runs up to a tick or the end. Stops sooner once `money` is held or, if asked, when a wave starts or ends. */
  run(untilTick: number, money = Infinity, stopAtWaves = false): void {
    const { creeps, revision } = this;
    const last = Math.min(untilTick, NEVER);
    while (this.tick < last && this.outcome === "playing") {
      if (creeps.end === 0) this.#skipLull(last, money);
      const tick = ++this.tick;
      if (creeps.move(tick, this.flow)) this.#removeLeaked();
      if (this.outcome !== "playing") return;
      if (tick >= this.nextWaveAt) this.startWave();
      if (tick >= this.#nextEntryAt) this.#enter();
      if (tick >= this.#nextWakeAt) this.#fire();
      if (this.money >= money || (stopAtWaves && this.revision !== revision)) return;
    }
  }

  towerAt(tile: number): Tower | undefined {
    return this.towers.find((tower) => tower.tile === tile);
  }

  towerTiles(): number[] {
    return this.towers.map((tower) => tower.tile);
  }

  /** Whether this is open ground without a tower. */
  isFree(tile: number): boolean {
    return this.board.terrain.symbols[tile] === OPEN && !this.towerAt(tile);
  }

  /** The flow with a tower on this tile (good until the next `board.flow`), or why none can stand there just now. */
  flowWith(tile: number): Float64Array | RefusalReason {
    if (!this.isFree(tile)) return this.towerAt(tile) ? "occupied" : "not-buildable";
    if (this.creeps.anyOn(tile)) return "creep-in-the-way";
    const blocked = this.towerTiles();
    blocked.push(tile);
    const flow = this.board.flow(blocked);
    return this.board.spawnTiles.some((spawn) => flow[spawn] === Infinity) || this.creeps.anyCutOff(flow) ? "seals-route" : flow;
  }

  /** `flow` is what `flowWith` gave. */
  build(weapon: Weapon, tile: number, flow: Float64Array): void {
    const { terrain } = this.board;
    const tower = new Tower(tile, terrain.centreX[tile], terrain.centreY[tile], weapon);
    this.towers.push(tower);
    this.#setFlow(flow);
    this.#trade("build", tower, -weapon.price);
  }

  upgrade(tower: Tower, upgraded: Weapon): void {
    tower.weapon = upgraded;
    tower.wakeAt = tower.readyAt;
    this.#trade("upgrade", tower, -upgraded.price);
  }

  refund({ weapon }: Tower): number {
    return Math.floor(weapon.invested * this.board.settings.refund);
  }

  sell(tower: Tower): void {
    this.towers.splice(this.towers.indexOf(tower), 1);
    this.#setFlow(this.board.flow(this.towerTiles()));
    this.#trade("sell", tower, this.refund(tower));
  }

  callWave(): void {
    this.events?.push({ tick: this.tick, type: "call-wave", wave: this.waves.length + 1 });
    this.money += Math.floor((this.board.settings.earlyCallBonus * Math.max(0, this.nextWaveAt - this.tick)) / TICKS_PER_SECOND);
    this.startWave();
  }

  startWave(): void {
    const { entries, duration } = this.board.waves[this.waves.length];
    const wave = this.waves.push({ startedAt: this.tick, entered: 0, remaining: entries.length, leaked: 0, damage: 0 });
    const next = this.board.waves[wave];
    this.nextWaveAt = next ? this.tick + duration + next.delay : NEVER;
    this.#nextEntryAt = this.tick;
    this.revision++;
    this.events?.push({ tick: this.tick, type: "wave-start", wave });
  }

  /** Takes a creep off the map by its id, if it is there. This and the next two let a replay follow a log that differs. */
  removeCreep(id: number, fate: Fate): void {
    const { creeps } = this;
    for (let at = creeps.end - Creep.Size; at >= 0; at -= Creep.Size) if (creeps.data[at + Creep.Id] === id) this.#remove(at, fate);
  }

  /** Cancels the creeps of a started wave (from 1) that have yet to enter. Returns how many. */
  cancelSpawns(wave: number): number {
    const state = this.waves[wave - 1];
    const waiting = state ? this.board.waves[wave - 1].entries.length - state.entered : 0;
    if (waiting === 0) return 0;
    state.entered += waiting;
    state.remaining -= waiting;
    if (state.remaining === 0) this.#endWave();
    return waiting;
  }

  finish(outcome: "won" | "lost"): void {
    if (this.outcome !== "playing") return;
    this.outcome = outcome;
    this.events?.push({ tick: this.tick, type: outcome });
  }

  #setFlow(flow: Float64Array): void {
    this.flow = flow.slice();
    this.creeps.reroute(flow);
  }

  #trade(type: "build" | "upgrade" | "sell", { tile, weapon }: Tower, gain: number): void {
    this.events?.push({ tick: this.tick, type, tower: weapon.type, ...this.board.terrain.pointOf(tile), money: this.money });
    this.money += gain;
    this.#nextWakeAt = 0;
    this.revision++;
  }

  /** On an empty map nothing happens until the next creep enters. */
  #skipLull(last: number, money: number): void {
    this.#topPace = 0;
    if (this.money < money) this.tick = Math.max(this.tick, Math.min(last, this.nextWaveAt, this.#nextEntryAt) - 1);
  }

  #enter(): void {
    const { tick, board } = this;
    const { centreX, centreY } = board.terrain;
    this.#nextEntryAt = NEVER;
    for (let index = 0; index < this.waves.length; index++) {
      const wave = this.waves[index];
      const { entries } = board.waves[index];
      for (; wave.entered < entries.length; wave.entered++) {
        const { after, troop } = entries[wave.entered];
        if (wave.startedAt + after > tick) {
          this.#nextEntryAt = Math.min(this.#nextEntryAt, wave.startedAt + after);
          break;
        }
        this.creeps.add(this.#nextId++, troop, troop.health * this.toughness, this.flow);
        this.#topPace = Math.max(this.#topPace, troop.pace);
        for (const tower of this.towers) tower.expect(centreX[troop.tile], centreY[troop.tile], troop.pace, tick);
      }
    }
    this.#nextWakeAt = tick;
  }

  #fire(): void {
    const { tick, towers } = this;
    let nextWakeAt = NEVER;
    for (let i = 0; i < towers.length; i++) {
      const tower = towers[i];
      if (tower.wakeAt <= tick) this.#shoot(tower);
      if (tower.wakeAt < nextWakeAt) nextWakeAt = tower.wakeAt;
    }
    this.#nextWakeAt = nextWakeAt;
  }

  #shoot(tower: Tower): void {
    const { creeps, tick } = this;
    const target = tower.aim(creeps, tick, this.#topPace);
    if (target === NO_CREEP) return;
    tower.fireAt(creeps, target, tick);
    if (tower.weapon.spread === 0) {
      this.#hit(target, tower.weapon);
      return;
    }
    for (let at = creeps.end - Creep.Size; at >= 0; at -= Creep.Size) {
      if (at === target || tower.spreadsTo(creeps, at)) this.#hit(at, tower.weapon);
    }
  }

  #hit(at: number, weapon: Weapon): void {
    const { data } = this.creeps;
    const troop = this.creeps.troop(at);
    const damage = Math.min(data[at + Creep.Health], Math.max(LEAST_DAMAGE, weapon.damage - data[at + Creep.Armour]));
    data[at + Creep.Health] -= damage;
    this.waves[troop.wave].damage += damage;
    if (data[at + Creep.Health] <= 0) this.#remove(at, "killed");
    else if (weapon.slowFor > 0) {
      data[at + Creep.Pace] = Math.min(data[at + Creep.Pace], troop.pace * weapon.slowTo);
      data[at + Creep.SlowUntil] = Math.max(data[at + Creep.SlowUntil], this.tick + weapon.slowFor);
    }
  }

  #removeLeaked(): void {
    const { creeps } = this;
    for (let at = creeps.end - Creep.Size; at >= 0 && this.outcome === "playing"; at -= Creep.Size) {
      if (creeps.hasLeaked(at)) this.#remove(at, "leaked");
    }
  }

  #remove(at: number, fate: Fate): void {
    const { creeps, tick } = this;
    const { wave: index, bounty, tile, flying, flight, health } = creeps.troop(at);
    const wave = this.waves[index];
    wave.remaining--;
    if (fate === "killed") {
      const depth = Math.max(0, 1 - creeps.remaining(at) / (flying ? flight : this.flow[tile]));
      this.danger += NEAR_MISS * depth * depth;
      this.money += bounty;
      if (wave.remaining === 0) this.events?.push({ tick, type: "last-kill", wave: index + 1, ...this.#tileOfCreep(at), bounty });
    } else if (fate === "leaked") {
      this.danger += 1 + creeps.data[at + Creep.Health] / health;
      wave.leaked++;
      this.lives--;
      this.events?.push({ tick, type: "life-lost", wave: index + 1, lives: this.lives });
      if (this.lives <= 0 && !this.endless) this.finish("lost");
    }
    creeps.remove(at);
    if (wave.remaining === 0) this.#endWave();
  }

  #tileOfCreep(at: number): Point {
    const { terrain } = this.board;
    const [x, y] = [this.creeps.data[at + Creep.X], this.creeps.data[at + Creep.Y]];
    // Stored logs of squares fix this rounding, which differs from the geometry's in the last bit below a half.
    return terrain.geometry.hex ? terrain.pointOf(terrain.tileUnder(x, y)) : { x: Math.round(x) | 0, y: Math.round(y) | 0 };
  }

  #endWave(): void {
    this.revision++;
    const allStarted = this.waves.length === this.board.waves.length;
    if (allStarted && !this.endless && this.waves.every((wave) => wave.remaining === 0)) this.finish("won");
  }
}
