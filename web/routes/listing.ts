// The program that gives what is on screen, and the map that it reads.
import type { Grid, Point } from "tilesim";
import { radiusOf } from "./answer.js";
import { type Board, PORTAL_COST } from "./board.js";
import type { Settings } from "./settings.js";

const point = ({ x, y }: Point): string => `{ x: ${x}, y: ${y} }`;
const fields = (options: object): string =>
  Object.entries(options)
    .map(([name, value]) => `, ${name}: ${JSON.stringify(value)}`)
    .join("");

function sightLines(board: Board, settings: Settings): string[] {
  const { hex } = settings.rules;
  const [start, goal] = board.layout.pins.map(point);
  const radius = radiusOf(board, settings);
  return [
    "const { width, height } = map;",
    "const opaque = map.costs.map((cost) => (cost === 0 ? 1 : 0));",
    `const sight = new Sight(await createEngine(), { width, height, opaque${fields(hex ? { hex } : {})} });`,
    `const seen = sight.fieldOfView(${start}, ${radius});`,
    `console.log(seen.length, sight.canSee(${start}, ${goal}, ${radius}));`,
  ];
}

function gridLines({ layout, links, grid }: Board, { mode, rules, unitSize, approximate }: Settings): string[] {
  const [start, goal] = layout.pins.map(point);
  const lines = [`const grid = new Grid(await createEngine(), { ...map${fields(rules)} });`];
  lines.push(...links.map(([from, to]) => `grid.setLink(${point(from)}, ${point(to)}, ${PORTAL_COST});`));
  const unit = unitSize > 1 ? "unit" : "grid";
  if (unitSize > 1) lines.push(`const unit = grid.derive({ size: ${unitSize} });`);
  if (mode === "crowd") {
    lines.push(`const field = ${unit}.flowField([${goal}]); // walk to field.next[tile]`);
    return [...lines, `console.log(field.costs[${layout.pins[0].y} * ${grid.width} + ${layout.pins[0].x}].toFixed(1));`];
  }
  lines.push(`const route = ${unit}.findRoute(${start}, ${goal}${approximate ? ", { approximate: true }" : ""});`);
  return [...lines, "console.log(route?.cost.toFixed(1));"];
}

export function listing(board: Board, settings: Settings, printed: string): string {
  const isSight = settings.mode === "sight";
  const lines = [
    'import { readFileSync } from "node:fs";',
    `import { createEngine, ${isSight ? "Sight" : "Grid"} } from "tilesim";`,
    'import { gridOptions, readMap } from "tilesim/maps";',
    "",
    'const map = gridOptions(readMap(readFileSync("map.csv")));',
    ...(isSight ? sightLines : gridLines)(board, settings),
  ];
  return `${lines.join("\n")} // ${printed}`;
}

export function csvOf({ width, height, costs }: Grid): string {
  return Array.from({ length: height }, (_, y) => `${costs.subarray(y * width, (y + 1) * width).join()}\n`).join("");
}
