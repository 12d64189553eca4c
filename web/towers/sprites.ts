// Towers and creeps, drawn in the units of tiles.ts.
import type { Point } from "tilesim";
import type { CreepType, CreepView, TowerType, TowerView } from "tilesim/towers";

export type Pen = CanvasRenderingContext2D;

export const TOWER_COLOURS: Record<TowerType, string> = { basic: "#f0c060", splash: "#ff9558", slow: "#8fe0f0", line: "#c9a2ff" };
const CREEP_COLOURS: Record<CreepType, string> = { plain: "#ff7a6b", fast: "#f4ee7c", armoured: "#c3ccd6", flying: "#ff9fdc" };
const INK = "#0b1824";
const TURN = 2 * Math.PI;
const SHOT_TICKS = 4;

export function circle(pen: Pen, { x, y }: Point, radius: number): void {
  pen.beginPath();
  pen.arc(x, y, radius, 0, TURN);
}

export function square(pen: Pen, { x, y }: Point, side: number, corner: number): void {
  pen.beginPath();
  pen.roundRect(x - side / 2, y - side / 2, side, side, corner);
}

export function polyline(pen: Pen, points: readonly Point[]): void {
  pen.beginPath();
  for (const { x, y } of points) pen.lineTo(x, y);
}

export function polygon(pen: Pen, centre: Point, corners: number, radius: number, turn = 0): void {
  star(pen, centre, corners, radius, radius, turn);
}

/** It points up, unless it is turned. */
function star(pen: Pen, { x, y }: Point, corners: number, outer: number, inner: number, turn = 0): void {
  const points = Array.from({ length: corners }, (_, corner) => {
    const [angle, radius] = [turn + (corner * TURN) / corners, corner % 2 ? inner : outer];
    return { x: x + Math.sin(angle) * radius, y: y - Math.cos(angle) * radius };
  });
  polyline(pen, points);
  pen.closePath();
}

export function fill(pen: Pen, colour: string): void {
  pen.fillStyle = colour;
  pen.fill();
}

export function stroke(pen: Pen, colour: string, width: number): void {
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.stroke();
}

const BARRELS: Record<TowerType, { length: number; width: number }> = {
  basic: { length: 0.38, width: 0.13 },
  splash: { length: 0.31, width: 0.26 },
  slow: { length: 0, width: 0 },
  line: { length: 0.48, width: 0.08 },
};

/** `x` and `y` are its centre here. On hexes its base is round. */
export function drawTower(pen: Pen, tower: Pick<TowerView, "type" | "x" | "y" | "rank" | "shot">, isRound = false): void {
  const { type, x, y, rank, shot } = tower;
  const colour = TOWER_COLOURS[type];
  square(pen, { x: x + 0.03, y: y + 0.06 }, 0.88, isRound ? 0.44 : 0.18);
  fill(pen, "#0005");
  square(pen, tower, 0.86, isRound ? 0.43 : 0.18);
  fill(pen, "#14283a");
  stroke(pen, `${colour}90`, 0.04);

  const { length, width } = BARRELS[type];
  const angle = shot ? Math.atan2(shot.y - y, shot.x - x) : -TURN / 8;
  pen.lineCap = "butt";
  polyline(pen, [tower, { x: x + Math.cos(angle) * length, y: y + Math.sin(angle) * length }]);
  stroke(pen, "#f4efe2", width);
  if (type === "slow") star(pen, tower, 12, 0.32, 0.14);
  else if (type === "line") polygon(pen, tower, 4, 0.25);
  else circle(pen, tower, type === "splash" ? 0.23 : 0.19);
  fill(pen, colour);

  for (let pip = 1; pip < rank; pip++) {
    circle(pen, { x: x + (pip - rank / 2) * Math.min(0.19, 0.8 / rank), y: y + 0.35 }, 0.065);
    fill(pen, "#fff");
    stroke(pen, INK, 0.02);
  }
}

/** Shots hit at once, and fade over a few ticks. */
export function drawShot(pen: Pen, tower: TowerView, spread: number, tick: number): void {
  const { type, x, y, range, shot } = tower;
  if (!shot || tick - shot.tick >= SHOT_TICKS) return;
  const reach = type === "line" ? range / (Math.hypot(shot.x - x, shot.y - y) || 1) : 1;
  pen.globalAlpha = 1 - (tick - shot.tick) / SHOT_TICKS;
  pen.lineCap = "round";
  polyline(pen, [tower, { x: x + (shot.x - x) * reach, y: y + (shot.y - y) * reach }]);
  stroke(pen, TOWER_COLOURS[type], type === "line" ? 0.13 : 0.05);
  circle(pen, shot, type === "line" || spread === 0 ? 0.16 : spread);
  fill(pen, `${TOWER_COLOURS[type]}55`);
  pen.globalAlpha = 1;
}

export function drawCreep(pen: Pen, creep: CreepView): void {
  const { id, type, health, maxHealth, slowed } = creep;
  // Each keeps a little to one side, so that creeps on one spot can be told apart.
  const aside = (((id * 3) % 5) - 2) * 0.07;
  const x = creep.x + aside;
  const y = creep.y + aside - (type === "flying" ? 0.2 : 0);
  circle(pen, { x: x + 0.03, y: creep.y + aside + 0.08 }, 0.2);
  fill(pen, "#0004");
  if (type === "plain") circle(pen, { x, y }, 0.22);
  else if (type === "fast") polygon(pen, { x, y }, 3, 0.26);
  else if (type === "armoured") polygon(pen, { x, y }, 6, 0.3);
  else star(pen, { x, y }, 8, 0.34, 0.13);
  fill(pen, CREEP_COLOURS[type]);
  stroke(pen, slowed ? TOWER_COLOURS.slow : INK, slowed ? 0.08 : 0.04);
  if (health >= maxHealth) return;
  pen.fillStyle = INK;
  pen.fillRect(x - 0.28, y - 0.46, 0.56, 0.11);
  pen.fillStyle = "#86d19a";
  pen.fillRect(x - 0.26, y - 0.44, (0.52 * health) / maxHealth, 0.07);
}
