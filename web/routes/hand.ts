// What the mouse, fingers and keys do to the board.
import type { Point } from "tilesim";
import { watchKeys } from "../shared/keys.js";
import { type Board, isSame } from "./board.js";
import type { Camera } from "./camera.js";
import { readSettings, setControls } from "./settings.js";

export const ZOOM_STEP = 1.6;
/** On a large map, the brush grows to stay about this wide. */
const BRUSH_PIXELS = 6;
const GRIP_PIXELS = { mouse: 12, finger: 22 };
const TOOLS = ["wall", "cost", "portal", "erase", "pan"];
const ARROWS: Record<string, number[] | undefined> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** How much has to be worked out again: the marks over the map, its tiles too, or the answer as well. */
export type Change = "marks" | "view" | "board";

const distance = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y);
const placeOf = (event: MouseEvent): Point => ({ x: event.offsetX, y: event.offsetY });

export class Hand {
  /** The tile that is pointed at. */
  tile: Point | null = null;
  /** The first end of a portal that awaits its second. */
  mouth: Point | undefined;
  /** Carries on the edit that a press began. */
  drag: ((pixel: Point) => void) | undefined;
  #mouthBeforePress: Point | undefined;
  readonly #fingers = new Map<number, Point>();

  constructor(
    private readonly board: Board,
    private readonly camera: Camera,
    private readonly changed: (change: Change) => void,
  ) {
    const { canvas } = camera;
    canvas.onpointerdown = (event) => this.#down(event);
    canvas.onpointermove = (event) => this.#move(event);
    canvas.onpointerup = canvas.onpointercancel = (event) => {
      this.#fingers.delete(event.pointerId);
      this.#release();
    };
    canvas.onpointerleave = () => {
      this.tile = null;
      changed("marks");
    };
    canvas.oncontextmenu = (event) => event.preventDefault();
    canvas.onwheel = (event) => {
      event.preventDefault();
      this.zoom(ZOOM_STEP ** Math.max(-1, Math.min(1, -event.deltaY / (event.deltaMode ? 6 : 200))), placeOf(event));
    };
    watchKeys(canvas, (event) => this.#key(event));
    addEventListener("keydown", (event) => {
      const isUndo = (event.ctrlKey || event.metaKey) && event.key === "z" && !document.querySelector("#costs:focus, dialog[open]");
      if (isUndo) this.undo();
    });
  }

  /** Odd, so that it has a middle tile. */
  get brushSide(): number {
    return ["portal", "pan"].includes(readSettings().tool) ? 1 : Math.floor(BRUSH_PIXELS / this.camera.scale) | 1;
  }

  zoom(factor: number, at?: Point): void {
    this.camera.zoom(factor, at);
    this.changed("view");
  }

  /** Takes back half a portal, or else the last edit. */
  undo(): void {
    if (!this.mouth) this.board.undo();
    this.letGo();
  }

  letGo(): void {
    [this.mouth, this.drag] = [undefined, undefined];
    this.changed("board");
  }

  #down(event: PointerEvent): void {
    this.camera.canvas.setPointerCapture(event.pointerId);
    this.#fingers.set(event.pointerId, placeOf(event));
    if (this.#fingers.size === 1 && event.button === 0) {
      this.#mouthBeforePress = this.mouth;
      this.#press(placeOf(event), GRIP_PIXELS[event.pointerType === "mouse" ? "mouse" : "finger"]);
    } else if (this.drag) {
      // The first finger of a pinch was not meant to paint.
      this.board.undo();
      this.letGo();
      this.mouth = this.#mouthBeforePress;
    }
  }

  #move(event: PointerEvent): void {
    const [before, now] = [this.#fingers.get(event.pointerId), placeOf(event)];
    this.tile = this.camera.tileAt(now);
    this.camera.canvas.style.cursor = this.#pinAt(now, GRIP_PIXELS.mouse) >= 0 || readSettings().tool === "pan" ? "grab" : "crosshair";
    if (before) this.#fingers.set(event.pointerId, now);
    if (before && this.drag) this.drag(now);
    else if (before) {
      const other = [...this.#fingers.values()].find((place) => place !== now);
      if (other) this.camera.zoom(distance(now, other) / (distance(before, other) || 1), other);
      this.camera.pan((now.x - before.x) / this.#fingers.size, (now.y - before.y) / this.#fingers.size);
    }
    this.changed(this.drag ? "board" : before ? "view" : "marks");
  }

  #centreOf(pin: number): Point {
    return this.camera.pixelOf(this.board.layout.pins[pin], pin < 2 ? readSettings().unitSize : 1);
  }

  /** The nearest end or portal within reach, or -1. The eraser takes portals away rather than along. */
  #pinAt(pixel: Point, grip: number): number {
    const { tool, unitSize } = readSettings();
    const gaps = this.board.layout.pins.map((_, pin) => {
      const gap = distance(pixel, this.#centreOf(pin));
      return gap <= Math.max(grip, (this.camera.scale * (pin < 2 ? unitSize : 1)) / 2) ? gap : Infinity;
    });
    return Math.min(...gaps) < Infinity && !(tool === "portal" && this.mouth) ? gaps.indexOf(Math.min(...gaps)) : -1;
  }

  #press(pixel: Point, grip: number): void {
    const { board, camera } = this;
    const { tool, brushCost } = readSettings();
    const pin = grip > 0 ? this.#pinAt(pixel, grip) : -1;
    const tile = camera.tileAt(pixel);
    if (pin < 0 && (!tile || tool === "pan")) return;
    this.tile = tile;
    board.beginEdit();
    if (pin > 1 && tool === "erase") {
      board.removePortals((end) => end === board.layout.pins[pin]);
      this.drag = () => {};
    } else if (pin >= 0) {
      const held = camera.pixelOf(board.layout.pins[pin]);
      this.drag = ({ x, y }) => board.movePin(pin, camera.tileNear({ x: held.x + x - pixel.x, y: held.y + y - pixel.y }));
    } else if (tool === "portal") {
      this.mouth ??= camera.tileNear(pixel);
      this.drag = () => {};
    } else {
      let from = camera.tileNear(pixel);
      this.drag = (to) => {
        board.paint(from, camera.tileNear(to), this.brushSide, tool === "cost" ? brushCost : tool === "wall" ? 0 : 1);
        from = camera.tileNear(to);
      };
      this.drag(pixel);
    }
    this.changed("board");
  }

  #release(): void {
    if (!this.drag) return;
    const { mouth, tile, camera } = this;
    // A tap that wobbles over a large map is still one tap.
    if (mouth && tile && !isSame(mouth, tile) && distance(camera.pixelOf(mouth), camera.pixelOf(tile)) > BRUSH_PIXELS) {
      this.board.addPortal(mouth, tile);
      this.mouth = undefined;
    }
    this.board.endEdit();
    this.drag = undefined;
    this.changed("board");
  }

  #key({ key, shiftKey }: KeyboardEvent): boolean {
    const { board, camera } = this;
    if (this.drag) return false;
    const tile = this.tile ?? board.layout.pins[0];
    const arrow = ARROWS[key];
    const end = ["s", "g"].indexOf(key.toLowerCase());
    if (arrow) {
      const stride = Math.ceil(BRUSH_PIXELS / camera.scale) * (shiftKey ? 8 : 1);
      const next = { x: tile.x + arrow[0] * stride, y: tile.y + arrow[1] * stride };
      this.tile = camera.geometry.contains(next) ? next : tile;
      const { x, y } = camera.pixelOf(this.tile);
      const back = (place: number, side: number): number => Math.max(camera.scale, Math.min(side - camera.scale, place)) - place;
      camera.pan(back(x, camera.canvas.clientWidth), back(y, camera.canvas.clientHeight));
      this.changed("view");
    } else if (key === "Enter") {
      this.#press(camera.pixelOf(tile), 0);
      this.#release();
    } else if (end >= 0) {
      board.beginEdit();
      board.movePin(end, tile);
      board.endEdit();
      this.letGo();
    } else if (["+", "=", "-"].includes(key)) this.zoom(key === "-" ? 1 / ZOOM_STEP : ZOOM_STEP, camera.pixelOf(tile));
    else if (TOOLS[Number(key) - 1] || key === "Escape") {
      if (key !== "Escape") setControls({ tool: TOOLS[Number(key) - 1] });
      this.letGo();
    } else return false;
    return true;
  }
}
