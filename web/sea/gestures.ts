import type { Point } from "tilesim";
import { byId } from "../shared/dom.js";
import { watchKeys } from "../shared/keys.js";
import type { Camera } from "./camera.js";

export const ARROWS: Record<string, Point | undefined> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

const ZOOM_STEP = 1.6;
const KEY_PAN_PIXELS = 80;
/** A press that travels further is a drag. */
const TAP_PIXELS = 8;

interface Listeners {
  onHover(tile: Point): void;
  onTap(tile: Point, isMouse: boolean): void;
  /** Returns true when it has used the key. */
  onKey(event: KeyboardEvent): boolean;
}

const distance = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y);

/** Lets mouse, touch and keys move the camera, and passes on what is left. */
export function watchGestures(camera: Camera, { onHover, onTap, onKey }: Listeners): void {
  const { canvas } = camera;
  const fingers = new Map<number, Point>();
  const placeOf = (event: MouseEvent): Point => ({ x: event.offsetX, y: event.offsetY });
  let travelled = 0;

  canvas.onpointerdown = (event) => {
    canvas.setPointerCapture(event.pointerId);
    travelled = fingers.size === 0 ? 0 : Infinity;
    fingers.set(event.pointerId, placeOf(event));
  };
  canvas.onpointermove = (event) => {
    const [before, now] = [fingers.get(event.pointerId), placeOf(event)];
    if (!before) return onHover(camera.tileAt(now));
    fingers.set(event.pointerId, now);
    travelled += distance(before, now);
    const other = [...fingers.values()].find((place) => place !== now);
    if (other) camera.zoom(distance(now, other) / (distance(before, other) || 1), { x: (now.x + other.x) / 2, y: (now.y + other.y) / 2 });
    camera.pan((before.x - now.x) / fingers.size, (before.y - now.y) / fingers.size);
  };
  canvas.onpointerup = (event) => {
    const isTap = fingers.delete(event.pointerId) && travelled < TAP_PIXELS && event.button === 0;
    if (isTap) onTap(camera.tileAt(placeOf(event)), event.pointerType === "mouse");
  };
  canvas.onpointercancel = (event) => fingers.delete(event.pointerId);
  canvas.onwheel = (event) => {
    event.preventDefault();
    camera.zoom(ZOOM_STEP ** Math.max(-1, Math.min(1, -event.deltaY / (event.deltaMode ? 6 : 200))), placeOf(event));
  };

  watchKeys(canvas, (event) => {
    if (onKey(event)) return true;
    const arrow = ARROWS[event.key];
    if (arrow) camera.pan(arrow.x * KEY_PAN_PIXELS, arrow.y * KEY_PAN_PIXELS);
    else if (["+", "=", "-"].includes(event.key)) camera.zoom(event.key === "-" ? 1 / ZOOM_STEP : ZOOM_STEP);
    else return false;
    return true;
  });
  for (const [id, factor] of Object.entries({ "zoom-in": ZOOM_STEP, "zoom-out": 1 / ZOOM_STEP, "zoom-all": 0 })) {
    byId(id, HTMLButtonElement).onclick = () => camera.zoom(factor);
  }
}
