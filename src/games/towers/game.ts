import type { Engine, Geometry } from "../../index.js";
import { checkFunction, checkInteger, checkNumber, invalidArgument } from "../../support/checks.js";
import { TilesimError } from "../../support/errors.js";
import { Board, type Weapon } from "./board.js";
import { type CommandResult, checkCommandShape, isCommand, refusal, type TowersCommand, type TowersEvent } from "./commands.js";
import { Creep } from "./creeps.js";
import { hashOf } from "./hash.js";
import { type Level, toLevel } from "./level.js";
import { type CreepType, TICKS_PER_SECOND, type TowersSettings, type TowerType } from "./settings.js";
import { Simulation, type TowersOutcome } from "./simulation.js";
import { NO_TILE } from "./terrain.js";
import { NEVER } from "./tower.js";

/** A creep as it was when asked for. A tile's centre is at `game.geometry.toPixel(tile, 1)` less 0.5: on squares, its x and y. */
export interface CreepView {
  /** Counts up from 0 as creeps enter. */
  id: number;
  /** Its type. */
  type: CreepType;
  /** Its wave, from 1. */
  wave: number;
  /** Its place across. */
  x: number;
  /** Its place down. */
  y: number;
  /** Health left. */
  health: number;
  /** The health it entered with. */
  maxHealth: number;
  /** Whether a tower is slowing it. */
  slowed: boolean;
}

/** A tower as it was when asked for. */
export interface TowerView {
  /** Its type. */
  type: TowerType;
  /** Its tile's column. */
  x: number;
  /** Its tile's row. */
  y: number;
  /** 1 when built, and one more for each upgrade. */
  rank: number;
  /** Damage of one hit. */
  damage: number;
  /** Its reach in tiles. */
  range: number;
  /** The price of the next upgrade, or null at the top rank. */
  upgradeCost: number | null;
  /** What selling it returns. */
  refund: number;
  /** When it last fired, and at what place, measured as a creep's is. Shots hit at once. */
  shot: { tick: number; x: number; y: number } | null;
}

/** The way that one group of a wave would take. */
export interface GroupRoute {
  /** The digit of its spawn. */
  spawn: number;
  /** The type of its creeps. */
  creep: CreepType;
  /** How many there are. */
  count: number;
  /** Whether it flies, in a straight line from the first tile to the last. */
  flying: boolean;
  /** y * width + x, from the spawn to the exit. A copy. */
  tiles: Uint32Array;
}

/** A command that the rules allow, ready to be carried out. */
type Action = () => void;

const DONE: CommandResult = Object.freeze({ ok: true });
/** Keeps sixty frames of 1/60 s from coming to 19 ticks. */
const ROUNDING = 1e-9;
const DAY = 86_400;

/** One game of a level. The same commands on the same ticks give the same game, whatever its speed. */
export class TowersGame implements Disposable {
  readonly #simulation: Simulation;
  readonly #events: TowersEvent[] = [];
  #paused = false;
  #speed = 1;
  /** The part of a tick that `advance` has yet to run. */
  #owed = 0;
  #disposed = false;

  /** Starts at tick 0, with no towers. */
  constructor(engine: Engine, level: Level);
  /** @internal */
  constructor(engine: undefined, copied: Simulation);
  constructor(engine: Engine | undefined, source: Level | Simulation) {
    this.#simulation = source instanceof Simulation ? source : new Simulation(new Board(engine as Engine, toLevel(source)));
    this.#simulation.events = this.#events;
    this.#simulation.board.hold();
  }

  /** @internal */
  get simulation(): Simulation {
    if (this.#disposed) throw new TilesimError("DISPOSED", "This TowersGame was disposed. Make a new one.");
    return this.#simulation;
  }

  /** The level being played. */
  get level(): Level {
    return this.simulation.board.level;
  }

  /** Every rule number: the defaults, with the level's changes. */
  get settings(): TowersSettings {
    return this.simulation.board.settings;
  }

  /** The map's columns. */
  get width(): number {
    return this.simulation.board.terrain.width;
  }

  /** The map's rows. */
  get height(): number {
    return this.simulation.board.terrain.height;
  }

  /** How the map's squares or hexes join, and where they are drawn. */
  get geometry(): Geometry {
    return this.simulation.board.terrain.geometry;
  }

  /** Ticks run so far. */
  get tick(): number {
    return this.simulation.tick;
  }

  /** Game seconds run so far. */
  get seconds(): number {
    return this.tick / TICKS_PER_SECOND;
  }

  /** Money held. */
  get money(): number {
    return this.simulation.money;
  }

  /** Lives left. */
  get lives(): number {
    return this.simulation.lives;
  }

  /** How many waves have started. */
  get wave(): number {
    return this.simulation.waves.length;
  }

  /** Game seconds until the next wave, or null when all have started. */
  get nextWaveIn(): number | null {
    const { nextWaveAt, tick } = this.simulation;
    return nextWaveAt === NEVER ? null : Math.max(0, nextWaveAt - tick) / TICKS_PER_SECOND;
  }

  /** How the game stands. */
  get outcome(): TowersOutcome {
    return this.simulation.outcome;
  }

  /** The wave whose creep took the last life, once the game is lost. Later waves may have started by then. */
  get lostInWave(): number | undefined {
    if (this.outcome !== "lost") return undefined;
    return this.#events.filter((event) => event.type === "life-lost").at(-1)?.wave ?? this.wave;
  }

  /** Whether `advance` is held. Commands still work. */
  get paused(): boolean {
    return this.#paused;
  }

  /** Game seconds that `advance` runs for each real one. */
  get speed(): number {
    return this.#speed;
  }

  /** All that has happened, oldest first. The list is live, and grows. */
  get events(): readonly TowersEvent[] {
    return this.#events;
  }

  /** The creeps on the map, oldest first. A copy. */
  get creeps(): CreepView[] {
    const { creeps } = this.simulation;
    const { data } = creeps;
    const views: CreepView[] = [];
    for (let at = 0; at < creeps.end; at += Creep.Size) {
      const troop = creeps.troop(at);
      views.push({
        id: data[at + Creep.Id],
        type: troop.creep,
        wave: troop.wave + 1,
        x: data[at + Creep.X],
        y: data[at + Creep.Y],
        health: data[at + Creep.Health],
        maxHealth: troop.health,
        slowed: data[at + Creep.Pace] < troop.pace,
      });
    }
    return views.sort((a, b) => a.id - b.id);
  }

  /** The towers, oldest first. A copy. */
  get towers(): TowerView[] {
    return this.simulation.towers.map((tower) => {
      const { type, rank, damage, range, upgraded } = tower.weapon;
      const shot = tower.shotAt < 0 ? null : { tick: tower.shotAt, x: tower.shotX, y: tower.shotY };
      const refund = this.#simulation.refund(tower);
      const { x, y } = this.#simulation.board.terrain.pointOf(tower.tile);
      return { type, x, y, rank, damage, range, upgradeCost: upgraded?.price ?? null, refund, shot };
    });
  }

  /** The route of each group of a wave (from 1), round the towers that stand now. */
  routes(wave: number): GroupRoute[] {
    const { board, flow } = this.simulation;
    checkInteger("wave", wave, 1, board.waves.length);
    return board.waves[wave - 1].troops.map(({ spawn, creep, count, flying, tile }) => {
      return { spawn, creep, count, flying, tiles: Uint32Array.from(flying ? board.fly(tile) : board.walk(flow, tile)) };
    });
  }

  /** Carries out a command now, or refuses it. */
  command(command: TowersCommand): CommandResult {
    const action = this.#prepare(command);
    if (typeof action !== "function") return action;
    action();
    return DONE;
  }

  /** What `command` would answer. Changes nothing. */
  preview(command: TowersCommand): CommandResult {
    const action = this.#prepare(command);
    return typeof action === "function" ? DONE : action;
  }

  /** Runs this many ticks, whatever the pause and speed, or fewer if the game ends. Infinity runs to the end. */
  step(ticks = 1): void {
    if (ticks !== Infinity) checkInteger("ticks", ticks, 0, NEVER);
    this.simulation.run(this.tick + ticks);
  }

  /** Lets real seconds pass, obeying pause and speed. `beforeTick` is the place for a bot's `act`. */
  advance(seconds: number, beforeTick?: () => void): void {
    const { simulation } = this;
    checkNumber("seconds", seconds, 0, DAY);
    if (beforeTick !== undefined) checkFunction("beforeTick", beforeTick);
    if (this.#paused) return;
    const due = this.#owed + seconds * this.#speed * TICKS_PER_SECOND;
    const ticks = Math.floor(due + ROUNDING);
    this.#owed = due - ticks;
    if (!beforeTick) simulation.run(simulation.tick + ticks);
    for (let i = 0; beforeTick && i < ticks && simulation.outcome === "playing"; i++) {
      beforeTick();
      if (this.#paused) return;
      this.step();
    }
  }

  /** Plays the commands among another game's events, each on its tick, and then on to the end. Throws if one is refused. */
  playBack(events: readonly TowersEvent[]): void {
    if (!Array.isArray(events)) throw invalidArgument("events", "a list of events", events);
    for (const [index, event] of (events as readonly TowersEvent[]).entries()) {
      checkInteger(`events[${index}].tick`, event?.tick, this.tick, NEVER);
      if (!isCommand(event)) continue;
      this.step(event.tick - this.tick);
      const result = this.command(event);
      if (!result.ok) throw new TilesimError("INVALID_ARGUMENT", `events[${index}] does not fit this game. ${result.message}`);
    }
    this.step(Infinity);
  }

  /** An independent copy, to be disposed of like any game. It takes no more engine memory. */
  clone(): TowersGame {
    const copy = new TowersGame(undefined, this.simulation.copy());
    for (const event of this.#events) copy.#events.push(event);
    copy.#paused = this.#paused;
    copy.#speed = this.#speed;
    copy.#owed = this.#owed;
    return copy;
  }

  /** Equal for games of one level that will go on alike. Pause and speed are no part of it. */
  hash(): string {
    const { tick, money, lives, outcome, waves, towers, creeps } = this.simulation;
    const standing = towers.map(({ tile, weapon, readyAt }) => [tile, weapon.type, weapon.rank, readyAt]);
    return hashOf([tick, money, lives, outcome, waves, standing, Array.from(creeps.data.subarray(0, creeps.end))]);
  }

  /** Returns the game's engine memory, once its clones are disposed of too. */
  dispose(): void {
    if (this.#disposed) return;
    this.#disposed = true;
    this.#simulation.board.release();
  }

  /** The same as `dispose`. */
  [Symbol.dispose](): void {
    this.dispose();
  }

  #prepare(command: TowersCommand): Action | CommandResult {
    const { simulation } = this;
    checkCommandShape(command);
    if (simulation.outcome !== "playing") return refusal("game-over");
    if (command.type === "pause") return () => this.#setPaused(command.paused);
    if (command.type === "speed") return () => this.#setSpeed(command.speed);
    if (command.type === "call-wave") return simulation.nextWaveAt === NEVER ? refusal("no-more-waves") : () => simulation.callWave();

    const tile = simulation.board.terrain.tileAt(command.x, command.y);
    if (tile === NO_TILE) return refusal("outside-map");
    if (command.type === "build") {
      const weapon = simulation.board.weapons[command.tower];
      const flow = simulation.flowWith(tile);
      return typeof flow === "string" ? refusal(flow) : this.#ifAffordable(weapon, () => simulation.build(weapon, tile, flow));
    }
    const tower = simulation.towerAt(tile);
    if (!tower) return refusal("no-tower");
    if (command.type === "sell") return () => simulation.sell(tower);
    const { upgraded } = tower.weapon;
    return upgraded ? this.#ifAffordable(upgraded, () => simulation.upgrade(tower, upgraded)) : refusal("fully-upgraded");
  }

  #ifAffordable({ price }: Weapon, action: Action): Action | CommandResult {
    return price <= this.money ? action : refusal("not-enough-money", `That costs ${price}, and you have ${this.money}.`);
  }

  #setPaused(paused: boolean): void {
    if (paused !== this.#paused) this.#events.push({ tick: this.tick, type: "pause", paused });
    this.#paused = paused;
  }

  #setSpeed(speed: number): void {
    if (speed !== this.#speed) this.#events.push({ tick: this.tick, type: "speed", speed });
    this.#speed = speed;
  }
}
