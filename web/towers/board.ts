import type { Geometry, Point } from "tilesim";
import { type GroupRoute, TowersBot, type TowersGame, type TowerType } from "tilesim/towers";
import { circle, drawCreep, drawShot, drawTower, fill, type Pen, polyline, stroke, TOWER_COLOURS } from "./sprites.js";
import { centreOf, outline, sizeOf } from "./tiles.js";

/** What to draw over a game. */
export interface Overlays {
  paths: boolean;
  weights: boolean;
  /** The tile being pointed at, and the tower that would be built there. */
  cursor?: Point & { tower: TowerType };
}

const GRASS = ["#24503f", "#275543"];

function drawGate(pen: Pen, at: Point, colour: string, sign: string): void {
  circle(pen, at, 0.47);
  fill(pen, `${colour}44`);
  circle(pen, at, 0.34);
  fill(pen, "#0b1824");
  stroke(pen, colour, 0.08);
  // Browsers round tiny font sizes, so the sign is drawn large and scaled down.
  pen.save();
  pen.transform(0.02, 0, 0, 0.02, at.x, at.y);
  Object.assign(pen, { font: "bold 20px system-ui, sans-serif", textAlign: "center", textBaseline: "middle", fillStyle: colour });
  pen.fillText(sign, 0, 1);
  pen.restore();
}

function drawRock(pen: Pen, geometry: Geometry, { x, y }: Point, tile: number): void {
  const lean = ((tile * 7) % 5) / 25 - 0.08;
  outline(pen, geometry, { x, y }, 0.96, 0.22);
  fill(pen, "#33424f");
  outline(pen, geometry, { x, y: y - 0.06 }, 0.84, 0.2);
  fill(pen, "#546676");
  outline(pen, geometry, { x: x + lean, y: y - 0.14 + lean / 2 }, 0.42, 0.14);
  fill(pen, "#657889");
}

function forEachTile({ level, geometry }: TowersGame, visit: (symbol: string, centre: Point, tile: number) => void): void {
  for (const [tile, symbol] of [...level.map.join("")].entries()) visit(symbol, centreOf(geometry, tile), tile);
}

function drawGround(pen: Pen, game: TowersGame): void {
  const { geometry } = game;
  forEachTile(game, (symbol, centre, tile) => {
    const { x, y } = geometry.pointOf(tile);
    // Hexes cannot be chequered in two shades, so a thin gap parts them.
    outline(pen, geometry, centre, geometry.hex ? 0.96 : 1.02, 0);
    fill(pen, symbol === "." || symbol === "#" ? GRASS[geometry.hex ? 1 : (x + y) % 2] : "#5d5440");
    if (symbol === "#") drawRock(pen, geometry, centre, tile);
  });
}

/** The key in towers.css has the same colours. */
function drawWeights(pen: Pen, { geometry }: TowersGame, weights: Float64Array): void {
  const heaviest = Math.max(...weights);
  weights.forEach((weight, tile) => {
    if (weight === 0) return;
    const share = Math.sqrt(weight / heaviest);
    outline(pen, geometry, centreOf(geometry, tile), 0.94, 0.12);
    fill(pen, `hsl(${185 + 75 * share} 90% 62% / ${0.14 + 0.6 * share})`);
  });
}

function drawRoutes(pen: Pen, game: TowersGame, routes: readonly GroupRoute[], colour: string): void {
  pen.lineJoin = "round";
  pen.lineCap = "round";
  pen.lineDashOffset = -game.seconds / 2;
  for (const { tiles, flying } of routes) {
    const points = Array.from(tiles, (tile) => centreOf(game.geometry, tile));
    pen.setLineDash(flying ? [0.01, 0.24] : [0.2, 0.3]);
    polyline(pen, flying ? [points[0], points[points.length - 1]] : points);
    stroke(pen, flying ? "#ff9fdc" : colour, 0.08);
  }
  pen.setLineDash([]);
}

/** The routes of the waves on the map and of the next one, each drawn once. */
function comingRoutes(game: TowersGame): GroupRoute[] {
  const waves = new Set([...game.creeps.map(({ wave }) => wave), Math.min(game.wave + 1, game.level.waves.length)]);
  const routes = [...waves].flatMap((wave) => game.routes(wave));
  return [...new Map(routes.map((route) => [`${route.spawn} ${route.flying}`, route])).values()];
}

/** Shows the routes as they would be after the build under the cursor, by trying it on a clone. */
function drawPaths(pen: Pen, game: TowersGame, cursor: Overlays["cursor"]): void {
  const trial = game.clone();
  if (cursor) trial.command({ type: "build", ...cursor });
  drawRoutes(pen, game, comingRoutes(trial), "#e9e4d6b0");
  trial.dispose();
}

function drawCursor(pen: Pen, game: TowersGame, cursor: NonNullable<Overlays["cursor"]>): void {
  const { geometry } = game;
  const centre = centreOf(geometry, cursor);
  const standing = game.towers.find(({ x, y }) => x === cursor.x && y === cursor.y);
  const allowed = game.preview({ type: "build", ...cursor }).ok;
  if (standing || allowed) {
    const colour = TOWER_COLOURS[standing?.type ?? cursor.tower];
    circle(pen, centre, standing?.range ?? game.settings.towers[cursor.tower].range);
    fill(pen, `${colour}1c`);
    stroke(pen, `${colour}aa`, 0.03);
  }
  if (allowed) {
    pen.globalAlpha = 0.6;
    drawTower(pen, { ...centre, type: cursor.tower, rank: 1, shot: null }, geometry.hex !== undefined);
    pen.globalAlpha = 1;
  }
  outline(pen, geometry, centre, 1, 0.2);
  stroke(pen, standing || allowed ? "#fff" : "#ff8a75", 0.05);
}

/** Draws games on a canvas. */
export class Board {
  readonly #canvas: HTMLCanvasElement;
  readonly #pen: Pen;
  #drawn?: { game: TowersGame; state: string };
  #weighed?: { game: TowersGame; events: number; weights: Float64Array };

  constructor(canvas: HTMLCanvasElement) {
    const pen = canvas.getContext("2d");
    if (!pen) throw new Error("This browser cannot draw on a canvas, which the game needs.");
    this.#canvas = canvas;
    this.#pen = pen;
  }

  /** Does nothing while the picture would be the same, so a paused page is idle. */
  draw(game: TowersGame, { paths, weights, cursor }: Overlays): void {
    this.#fit(game);
    const state = JSON.stringify([
      game.tick,
      game.events.length,
      game.money,
      paths,
      weights,
      cursor,
      this.#canvas.width,
      this.#canvas.height,
    ]);
    if (this.#drawn?.game === game && this.#drawn.state === state) return;
    this.#drawn = { game, state };
    const pen = this.#pen;
    const { creeps, geometry } = game;
    const towers = game.towers.map((tower) => ({ ...tower, ...centreOf(geometry, tower) }));
    pen.clearRect(-1, -1, game.width + 2, game.height + 2);
    drawGround(pen, game);
    if (weights) drawWeights(pen, game, this.#weightsOf(game));
    if (paths) drawPaths(pen, game, cursor);
    forEachTile(game, (symbol, at) => {
      if (symbol === "X") drawGate(pen, at, "#f0c060", "★");
      else if (/\d/.test(symbol)) drawGate(pen, at, "#ff7a6b", symbol);
    });
    for (const tower of towers) drawTower(pen, tower, geometry.hex !== undefined);
    for (const tower of towers) drawShot(pen, tower, game.settings.towers[tower.type].spread, game.tick);
    for (const creep of creeps) drawCreep(pen, creep);
    if (cursor) drawCursor(pen, game, cursor);
  }

  #fit({ geometry }: TowersGame): void {
    const { width, height } = sizeOf(geometry);
    const canvas = this.#canvas;
    canvas.style.setProperty("--shape", `${width / height}`);
    const tile = Math.max(1, Math.ceil((canvas.clientWidth * devicePixelRatio) / width));
    const pixels = { width: Math.round(tile * width), height: Math.round(tile * height) };
    if (canvas.width !== pixels.width || canvas.height !== pixels.height) Object.assign(canvas, pixels);
    this.#pen.setTransform(tile, 0, 0, tile, tile / 2, tile / 2);
  }

  /** The weights change only with an event, such as a build or a new wave. */
  #weightsOf(game: TowersGame): Float64Array {
    if (this.#weighed?.game !== game || this.#weighed.events !== game.events.length) {
      this.#weighed = { game, events: game.events.length, weights: new TowersBot(game).weights() };
    }
    return this.#weighed.weights;
  }
}
