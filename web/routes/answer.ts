// Asks the library what the mode shows, and times it.
import type { FlowField, Route } from "tilesim";
import type { Board } from "./board.js";
import type { Settings } from "./settings.js";

export type Tint = "searched" | "ring" | "dark" | "narrow";

export interface Answer {
  figures: Record<string, string>;
  /** Why there is no route, or what else the figures do not tell. */
  remark?: string;
  /** What the listed code prints. */
  printed: string;
  tintOf(tile: number): Tint | undefined;
  route?: Route | null;
  field?: FlowField;
}

/** A browser's clock may tick only once a millisecond, so quick calls are repeated for this long. */
const TIMED_MILLISECONDS = 4;
const UNREPEATED_MILLISECONDS = 50;
const RINGS = 24;

const count = (value: number): string => value.toLocaleString("en", { maximumFractionDigits: 1 });

function duration(milliseconds: number): string {
  return milliseconds < 1
    ? `${Number((milliseconds * 1000).toPrecision(2))} µs`
    : `${count(milliseconds < 100 ? milliseconds : Math.round(milliseconds))} ms`;
}

/** The result, and the time that a call takes. Unless it is slow, the first call is left out: it may also compile code or fill tables. */
function timed<Result>(call: () => Result): [Result, string] {
  const began = performance.now();
  const result = call();
  const warm = performance.now();
  if (warm - began > UNREPEATED_MILLISECONDS) return [result, duration(warm - began)];
  let calls = 0;
  for (; calls === 0 || performance.now() - warm < TIMED_MILLISECONDS; calls++) call();
  return [result, duration((performance.now() - warm) / calls)];
}

function maskOf(tiles: Uint32Array, { grid }: Board): Uint8Array {
  const mask = new Uint8Array(grid.costs.length);
  for (let i = 0; i < tiles.length; i++) mask[tiles[i]] = 1;
  return mask;
}

function shutPortal({ portals, unit }: Board): string | undefined {
  const end = portals.flat().find(({ x, y }) => unit.cost(x, y) === 0);
  return end && `The portal at ${end.x}, ${end.y} is shut: there is no room to stand there.`;
}

function whyNoRoute(board: Board): string {
  const { grid, unit, layout } = board;
  for (const [index, name] of [
    [1, "G"],
    [0, "S"],
  ] as const) {
    const { x, y } = layout.pins[index];
    if (grid.cost(x, y) === 0) return `No route: ${name} is on a wall.`;
    if (unit.cost(x, y) === 0) return `No route: the unit has no room at ${name}.`;
  }
  const isTooLarge = unit !== grid && grid.connected(layout.pins[0], layout.pins[1]);
  if (isTooLarge) return "No route: every way is too narrow for this unit.";
  return `No route: walls part S from G. ${shutPortal(board) ?? "Erase some, or add a portal."}`;
}

function findRoute(board: Board, { approximate }: Settings, isDragging: boolean): Answer {
  const { unit } = board;
  const [start, goal] = board.layout.pins;
  const [route, time] = timed(() => unit.findRoute(start, goal, { approximate }));
  const search = unit.startRoute(start, goal, { approximate });
  while (!search.advance(Infinity));
  const searched = search.searched();
  search.dispose();
  const mask = maskOf(searched, board);
  let remark = route ? shutPortal(board) : whyNoRoute(board);
  if (route && route.tiles.length > 1 && searched.length === 0)
    remark = "A straight line over the cheapest tiles needs no search. Put a wall in its way.";
  if (route && approximate && !isDragging) {
    const [exact, exactTime] = timed(() => unit.findRoute(start, goal));
    const excess = 100 * (route.cost / (exact?.cost ?? 0) - 1);
    const comparison = excess > 1e-9 ? `${Number(excess.toPrecision(2))}% dearer than` : "As cheap as";
    remark = `${comparison} the exact route, which takes ${exactTime}.`;
    remark += board.portals.length > 0 ? " With portals, every search is exact." : " A first long trip over mixed costs surveys the map.";
  }
  return {
    figures: {
      Cost: route ? count(route.cost) : "none",
      Steps: route ? count(route.tiles.length - 1) : "none",
      Searched: count(searched.length),
      Time: time,
    },
    remark,
    printed: String(route?.cost.toFixed(1)),
    tintOf: (tile) => (mask[tile] ? "searched" : undefined),
    route,
  };
}

/** Overwritten by the next one, since a large map's is tens of megabytes. */
let spareField: FlowField | undefined;

function findField(board: Board): Answer {
  const { unit } = board;
  const [start, goal] = board.layout.pins;
  const into = spareField?.next.length === unit.costs.length ? spareField : undefined;
  const [field, time] = timed(() => unit.flowField([goal], { into }));
  spareField = field;
  const { costs } = field;
  let [reached, dearest] = [0, 0];
  for (let tile = 0; tile < costs.length; tile++) {
    if (costs[tile] === Infinity) continue;
    reached++;
    dearest = Math.max(dearest, costs[tile]);
  }
  const cost = costs[unit.geometry.tileOf(start)];
  const ring = Math.max(4, dearest / RINGS);
  return {
    figures: { "Cost from S": cost < Infinity ? count(cost) : "none", Dearest: count(dearest), Reached: count(reached), Time: time },
    remark: cost < Infinity ? shutPortal(board) : whyNoRoute(board),
    printed: cost.toFixed(1),
    tintOf: (tile) => (costs[tile] === Infinity ? "dark" : (costs[tile] / ring) & 1 ? undefined : "ring"),
    field,
  };
}

export const radiusOf = ({ grid }: Board, { radiusShare }: Settings): number => Math.ceil(radiusShare * Math.max(grid.width, grid.height));

function findView(board: Board, settings: Settings): Answer {
  const { sight } = board;
  const [start, goal] = board.layout.pins;
  const radius = radiusOf(board, settings);
  const [seen, time] = timed(() => sight.fieldOfView(start, radius));
  const seesGoal = sight.canSee(start, goal, radius);
  const mask = maskOf(seen, board);
  return {
    figures: { Radius: count(radius), "Sees G": seesGoal ? "yes" : "no", Seen: count(seen.length), Time: time },
    printed: `${seen.length} ${seesGoal}`,
    tintOf: (tile) => (mask[tile] ? undefined : "dark"),
  };
}

export const ANSWERS = { route: findRoute, crowd: findField, sight: findView };
