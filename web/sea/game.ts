// Playing one seat. Time stands still while the player's ship has no order.
import type { Point } from "tilesim";
import type { Direction, SeaCommand, SeaEvent, SeaWorld } from "tilesim/sea";
import { byId } from "../shared/dom.js";
import { guarded } from "../shared/page.js";
import { wrap } from "./camera.js";
import { advice, button, log, showShip, targetList } from "./game-panel.js";
import { ARROWS } from "./gestures.js";
import { nameOf, newsOf, YOU } from "./news.js";
import type { Mark, Renderer } from "./renderer.js";
import { SPRITE } from "./sprites.js";
import { storeGame } from "./storage.js";

const STEERING: Record<string, Direction | undefined> = { w: "n", e: "ne", d: "e", c: "se", s: "s", z: "sw", a: "w", q: "nw" };
const SHORTCUTS: Record<string, string | undefined> = { f: "light", b: "broadside", enter: "sail", " ": "wait" };

export class Game {
  /** The tile that the player points at. */
  #aim: Point | undefined;
  #shots: Mark[] = [];
  #ordered = false;

  constructor(
    readonly world: SeaWorld,
    readonly renderer: Renderer,
  ) {
    button("sail").onclick = () => this.#aim && this.#give({ type: "sail", to: this.#aim });
    button("wait").onclick = () => this.#give({ type: "wait" });
    button("autopilot").onclick = () => this.#give({ type: this.ship.human ? "hand-over" : "wait" });
    button("save").onclick = guarded(() => {
      storeGame(world.save());
      log(`Saved in this browser at turn ${world.turn}.`);
    });
    targetList.dataset.chosen = "";
    targetList.onchange = () => this.#choose(Number(targetList.value));
    byId("log", HTMLElement).replaceChildren();
    this.#show();
  }

  get ship(): SeaWorld["players"][number] {
    return this.world.players[YOU];
  }

  get wantsTurn(): boolean {
    const { afloat, human, order, ap } = this.ship;
    return afloat && !this.world.over && (this.#ordered || !human || order.type !== "wait" || ap < 0);
  }

  afterTurn(events: readonly SeaEvent[]): void {
    const { world } = this;
    const seen = new Set(world.view(YOU).units);
    const shots = events.filter((event) => event.type === "attack").filter(({ unit, target }) => seen.has(unit) || seen.has(target));
    this.#shots = shots.map(({ target, hit }) => this.#markOn(target, hit ? SPRITE.HIT : SPRITE.SPLASH));
    this.#ordered = false;
    for (const news of events.flatMap((event) => newsOf(world, event) ?? [])) log(news);
    this.#show();
    if (world.over || !this.ship.afloat) this.#showResult(events);
  }

  /** Clears the splashes of a turn that has been played out. */
  rest(): void {
    if (this.#shots.length === 0) return;
    this.#shots = [];
    this.#show();
  }

  hover(tile: Point): void {
    if (this.#isAim(tile)) return;
    this.#aim = tile;
    this.#showCourse();
  }

  /** A finger previews with its first tap and sails with its second. A mouse has previewed already. */
  tap(tile: Point): void {
    const { x, y } = this.world.units;
    const unit = this.world.view(YOU).units.find((id) => id !== this.ship.unit && x[id] === tile.x && y[id] === tile.y);
    if (unit !== undefined) this.#choose(unit);
    else if (this.#isAim(tile)) this.#give({ type: "sail", to: tile });
    else this.hover(tile);
  }

  /** Returns true when it has used the key. */
  press({ key, target }: KeyboardEvent): boolean {
    const [arrow, direction, shortcut] = [ARROWS[key], STEERING[key.toLowerCase()], SHORTCUTS[key.toLowerCase()]];
    const from = this.#aim ?? this.ship;
    const pressesControl = (key === "Enter" || key === " ") && target instanceof Element && target.matches("button, a");
    if (arrow) {
      this.renderer.camera.canvas.focus();
      this.hover({ x: wrap(from.x + arrow.x, this.world.width), y: wrap(from.y + arrow.y, this.world.height) });
    } else if (direction) this.#give({ type: "sail", direction, tiles: this.world.settings.playerShips.speed });
    else if (shortcut && !pressesControl) button(shortcut).click();
    else return false;
    return true;
  }

  #isAim({ x, y }: Point): boolean {
    return this.#aim?.x === x && this.#aim.y === y;
  }

  #give(command: SeaCommand): void {
    const result = this.world.command(YOU, command);
    if (!result.ok) log(result.message);
    this.#ordered = result.ok;
    this.#aim = undefined;
    this.#show();
  }

  #choose(unit: number): void {
    targetList.dataset.chosen = String(unit);
    this.#show();
  }

  #markOn(unit: number, sprite: number): Mark {
    return { x: this.world.units.x[unit], y: this.world.units.y[unit], sprite };
  }

  #show(): void {
    showShip(this.world, (command) => this.#give(command));
    this.#showCourse();
  }

  #showCourse(): void {
    const { world } = this;
    const { order } = this.ship;
    const course = this.#aim && world.preview(YOU, { type: "sail", to: this.#aim });
    const tiles = course?.ok ? course.tiles.subarray(1) : order.type === "sail" ? order.tiles : [];
    const text = course?.ok ? `${tiles.length} tiles, ${course.turns} turn${course.turns === 1 ? "" : "s"}` : course?.message;
    byId("course", HTMLElement).textContent = text ?? advice(world);
    button("sail").disabled = !course?.ok;

    const marks = Array.from(tiles, (tile) => ({ x: tile % world.width, y: Math.floor(tile / world.width), sprite: SPRITE.STEP }));
    if (this.#aim) marks.push({ ...this.#aim, sprite: SPRITE.RING });
    else if (targetList.value) marks.push(this.#markOn(Number(targetList.value), SPRITE.RING));
    this.renderer.setMarks([...marks, ...this.#shots]);
  }

  #showResult(events: readonly SeaEvent[]): void {
    const { world, ship } = this;
    const sinking = events.filter((event) => event.type === "sunk").find(({ unit }) => unit === ship.unit);
    const how = sinking ? `${nameOf(world, sinking.by)} sent you to the bottom` : "Yours is the last ship afloat";
    byId("result-title", HTMLElement).textContent = ship.afloat ? "You win" : "You were sunk";
    byId("result-text", HTMLElement).textContent = `${how}, on turn ${world.turn}, with ${ship.gold} gold aboard.`;
    byId("result", HTMLDialogElement).showModal();
  }
}
