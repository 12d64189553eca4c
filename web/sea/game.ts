// Playing one seat. Time stands still while the player's ship has no order, and before each turn of a fight.
import type { Point } from "tilesim";
import type { CommandResult, Direction, SeaCommand, SeaWorld, SeenUnit } from "tilesim/sea";
import { showDialog } from "../shared/dialogs.js";
import { byId } from "../shared/dom.js";
import { clearMessage } from "../shared/page.js";
import { wrap } from "./camera.js";
import { button, type Helm, placeList, say, showGuns, showPort, showStatus, targetList } from "./game-panel.js";
import { ARROWS } from "./gestures.js";
import { counted, isSameTile, Logbook, PLAYER, YOU } from "./logbook.js";
import { log, logTurn, resultOf } from "./news.js";
import type { Mark, Renderer } from "./renderer.js";
import { SPRITE } from "./sprites.js";

const STEERING: Record<string, Direction | undefined> = { w: "n", e: "ne", d: "e", c: "se", s: "s", z: "sw", a: "w", q: "nw" };
const SHORTCUTS: Record<string, string | undefined> = { f: "light", b: "broadside", enter: "sail", " ": "wait" };

export class Game implements Helm {
  readonly logbook: Logbook;
  /** The tile that the player points at. */
  #aim: Point | undefined;
  /** The unit that the player last picked as a target. */
  #chosen: number | undefined;
  /** The unit that the player last fired on. */
  #engaged: number | undefined;
  #shots: Mark[] = [];
  /** Whether the player has asked for the next turn. */
  #ordered = false;
  /** Whether a standing order waits for the player's word. A resumed game starts so. */
  #halted = true;

  constructor(
    readonly world: SeaWorld,
    readonly renderer: Renderer,
  ) {
    this.logbook = new Logbook(world);
    button("sail").onclick = () => this.#aim && this.give({ type: "sail", to: this.#aim });
    button("wait").onclick = () => (this.#isHeldUp ? this.#proceed() : this.give({ type: "wait" }));
    button("autopilot").onclick = () => this.give({ type: this.ship.human ? "hand-over" : "wait" });
    targetList.onchange = () => this.#choose(Number(targetList.value));
    placeList.onchange = () => {
      this.hover(this.logbook.ports.find(({ id }) => String(id) === placeList.value));
    };
    byId("log", HTMLElement).replaceChildren();
    this.#show();
    if (this.logbook.isFinished) this.#showResult();
  }

  get ship(): SeaWorld["players"][number] {
    return this.world.players[YOU];
  }

  get wantsTurn(): boolean {
    const { human, order, ap } = this.ship;
    const cannotAct = -ap >= this.logbook.apPerTurn;
    return !this.logbook.isFinished && (this.#ordered || !human || cannotAct || (order.type !== "wait" && !this.#halted));
  }

  afterTurn(): void {
    const { logbook } = this;
    const rivalsBefore = logbook.latest.rivals;
    logbook.note(this.world.updateFor(YOU));
    const { events, units, ship } = logbook.latest;
    const attacks = events.filter((event) => event.type === "attack");
    this.#shots = attacks.flatMap(({ target, hit }) =>
      units.filter(({ id }) => id === target).map(({ x, y }) => ({ x, y, sprite: hit ? SPRITE.HIT : SPRITE.SPLASH })),
    );
    this.#ordered = false;
    this.#halted = attacks.some(({ target }) => target === ship.unit) || logbook.targets.some(({ kind }) => kind === PLAYER);
    logTurn(logbook, rivalsBefore);
    this.#show();
    if (logbook.isFinished) this.#showResult();
  }

  /** Clears the splashes of a turn that has been played out. */
  rest(): void {
    if (this.#shots.length === 0) return;
    this.#shots = [];
    this.#showCourse();
  }

  preview<Command extends SeaCommand>(command: Command): CommandResult<Command> {
    return this.world.preview(YOU, command);
  }

  give(command: SeaCommand): void {
    const result = this.world.command(YOU, command);
    this.#aim = undefined;
    if (result.ok && command.type === "fire") this.#engaged = command.target;
    if (result.ok) this.#proceed();
    else log(result.message);
    this.#showCourse();
  }

  hover(tile: Point | undefined): void {
    if (tile && isSameTile(tile, this.#aim)) return;
    this.#aim = tile && { x: tile.x, y: tile.y };
    this.#showCourse();
  }

  /** A first tap picks the unit on a tile, unless that is a port. Otherwise a finger previews and then sails, and a mouse sails at once. */
  tap(tile: Point, isMouse: boolean): void {
    const { ports, targets } = this.logbook;
    const units = ports.some((port) => isSameTile(port, tile)) ? [] : targets.filter((unit) => isSameTile(unit, tile));
    if (units.length > 0 && units.every(({ id }) => id !== this.#chosen)) this.#choose(units[0].id);
    else if (isMouse || isSameTile(tile, this.#aim)) this.give({ type: "sail", to: tile });
    else this.hover(tile);
  }

  /** Returns true when it has used the key. */
  press({ key }: KeyboardEvent): boolean {
    const [arrow, direction, shortcut] = [ARROWS[key], STEERING[key.toLowerCase()], SHORTCUTS[key.toLowerCase()]];
    const from = this.#aim ?? this.ship;
    if (arrow) {
      this.renderer.camera.canvas.focus();
      this.hover({ x: wrap(from.x + arrow.x, this.world.width), y: wrap(from.y + arrow.y, this.world.height) });
    } else if (direction) this.give({ type: "sail", direction, tiles: this.world.settings.playerShips.speed });
    else if (shortcut) button(shortcut).click();
    else return false;
    return true;
  }

  get #isHeldUp(): boolean {
    return this.#halted && this.ship.human && this.ship.order.type !== "wait";
  }

  /** The guns stay on the last unit fired on while they reach it, though another of its kind comes nearer. */
  get #target(): SeenUnit | undefined {
    const { targets } = this.logbook;
    const isEngaged = ({ id, kind }: SeenUnit): boolean =>
      id === this.#engaged && kind === targets[0].kind && this.preview({ type: "fire", target: id }).ok;
    return targets.find(({ id }) => id === this.#chosen) ?? targets.find(isEngaged) ?? targets[0];
  }

  #proceed(): void {
    clearMessage();
    this.#ordered = true;
  }

  #choose(unit: number): void {
    this.#chosen = unit;
    this.#show();
  }

  #show(): void {
    showStatus(this.logbook);
    showGuns(this.logbook, this.#target, this);
    showPort(this.logbook, this);
    button("wait").textContent = this.#isHeldUp ? "Go on" : "Wait";
    this.#showCourse();
  }

  #describeCourse(course: CommandResult<SeaCommand & { type: "sail" }> | undefined, tiles: number): string {
    if (!course) return tiles > 0 ? `${counted(tiles, "tile")} to go` : "Pick a tile to sail to.";
    const port = this.logbook.ports.find((port) => isSameTile(port, this.#aim));
    const cost = course.ok ? `${counted(tiles, "tile")}, ${course.ap} AP, ${counted(course.turns, "turn")}` : course.message;
    return port ? `Port at ${port.price} gold: ${cost}` : cost;
  }

  #showCourse(): void {
    const { width } = this.world;
    const { order } = this.ship;
    const course = this.#aim && this.preview({ type: "sail", to: this.#aim });
    const tiles = course?.ok ? course.tiles.subarray(1) : order.type === "sail" ? order.tiles : [];
    say("course", this.logbook.isFinished ? "" : this.#describeCourse(course, tiles.length));
    button("sail").disabled = !course?.ok;

    const marks = Array.from(tiles, (tile) => ({ x: tile % width, y: Math.floor(tile / width), sprite: SPRITE.STEP }));
    const target = this.#target;
    if (target) marks.push({ x: target.x, y: target.y, sprite: SPRITE.SIGHTS });
    if (this.#aim) marks.push({ ...this.#aim, sprite: SPRITE.RING });
    this.renderer.setMarks([...marks, ...this.#shots]);
  }

  #showResult(): void {
    const { title, text } = resultOf(this.logbook);
    say("result-title", title);
    say("result-text", text);
    showDialog(byId("result", HTMLDialogElement));
  }
}
