// All that the player knows, gathered from the updates that a server would send.
import type { Point } from "tilesim";
import type { PlayerUpdate, SeaSettings, SeaWorld, SeenPort, SeenUnit } from "tilesim/sea";
import { shortWay } from "./camera.js";

export const YOU = 0;
const TRADER = 0;
export const PLAYER = 2;
/** What a tile of deep water costs, and what a ship gains in a turn for each tile of its speed. */
export const TILE_AP = 4;
const COMPASS = ["east", "south-east", "south", "south-west", "west", "north-west", "north", "north-east"];

export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;
export const isSameTile = (tile: Point, other: Point | undefined): boolean => tile.x === other?.x && tile.y === other.y;

export class Logbook {
  readonly settings: SeaSettings;
  readonly #firstPlayer: number;
  readonly #ports = new Map<number, SeenPort>();
  readonly #names = new Map<number, string>();
  #latest: PlayerUpdate;

  constructor(world: SeaWorld) {
    this.settings = world.settings;
    this.#firstPlayer = world.unitCount;
    this.#latest = world.updateFor(YOU, { whole: true });
    this.note(this.#latest);
  }

  note(update: PlayerUpdate): void {
    this.#latest = update;
    for (const port of update.ports) this.#ports.set(port.id, port);
    for (const unit of update.units) this.#names.set(unit.id, this.#christen(unit));
  }

  get latest(): PlayerUpdate {
    return this.#latest;
  }

  get isFinished(): boolean {
    return this.#latest.over || !this.#latest.ship.afloat;
  }

  get apPerTurn(): number {
    return TILE_AP * this.settings.playerShips.speed;
  }

  /** Every port seen so far, the nearest first. */
  get ports(): SeenPort[] {
    return [...this.#ports.values()].sort((a, b) => this.tilesTo(a) - this.tilesTo(b));
  }

  /** The others afloat and in sight: rivals, then monsters, then traders, and of each the nearest first. */
  get targets(): SeenUnit[] {
    const { units, ship } = this.#latest;
    return units
      .filter(({ id, hull }) => id !== ship.unit && hull > 0)
      .sort((a, b) => b.kind - a.kind || this.tilesTo(a) - this.tilesTo(b));
  }

  nameOf(unit: number): string {
    return this.#names.get(unit) ?? "Something unseen";
  }

  /** A diagonal counts as one, as in a gun's range. */
  tilesTo(place: Point): number {
    const { x, y } = this.#wayTo(place);
    return Math.max(Math.abs(x), Math.abs(y));
  }

  /** Such as "12 tiles north-east". */
  bearingOf(place: Point): string {
    const { x, y } = this.#wayTo(place);
    return `${counted(this.tilesTo(place), "tile")} ${COMPASS.at(Math.round((4 * Math.atan2(y, x)) / Math.PI))}`;
  }

  #wayTo({ x, y }: Point): Point {
    const { ship } = this.#latest;
    return { x: shortWay(ship.x, x, this.settings.width), y: shortWay(ship.y, y, this.settings.height) };
  }

  #christen({ id, kind, species }: SeenUnit): string {
    if (species === null) return kind === TRADER ? "Trader" : `Rival ${id - this.#firstPlayer}`;
    const { name } = this.settings.monsters.species[species];
    return name.charAt(0).toUpperCase() + name.slice(1);
  }
}
