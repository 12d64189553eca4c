// Draws what lies over the tiles: portals, the route, the crowd, the ends and the brush.
import type { Point } from "tilesim";
import type { Answer } from "./answer.js";
import type { Board } from "./board.js";
import type { Camera } from "./camera.js";
import type { Crowd } from "./crowd.js";
import { colour, freshContext, traceTile } from "./ground.js";
import type { Hand } from "./hand.js";

const INK = "#0b1824";

export function drawMarks(camera: Camera, board: Board, { route, field }: Answer, crowd: Crowd, hand: Hand, unitSize: number): void {
  const context = freshContext(camera.canvas);
  const { scale, geometry } = camera;
  Object.assign(context, { lineJoin: "round", lineCap: "round", textAlign: "center", textBaseline: "middle" });
  const stroke = (strokeStyle: string, lineWidth: number): void => Object.assign(context, { strokeStyle, lineWidth }).stroke();
  const fill = (fillStyle: string): void => Object.assign(context, { fillStyle }).fill();
  const disc = ({ x, y }: Point, radius: number): void => {
    context.moveTo(x + radius, y);
    context.arc(x, y, radius, 0, 2 * Math.PI);
  };
  const portals = [...board.portals, ...(hand.mouth ? [[hand.mouth, hand.tile ?? hand.mouth]] : [])];
  const jumps = new Set(board.links.map((ends) => ends.map((end) => geometry.tileOf(end)).join()));
  const isJump = (from: number, to: number): boolean => jumps.size > 0 && jumps.has(`${from},${to}`);

  context.setLineDash([2, 7]);
  for (const [from, to] of portals.map((ends) => ends.map((end) => camera.pixelOf(end)))) {
    context.moveTo(from.x, from.y);
    context.quadraticCurveTo((from.x + to.x) / 2, (from.y + to.y) / 2 - Math.abs(from.x - to.x) / 5, to.x, to.y);
  }
  stroke(colour("portal"), 3);
  context.setLineDash([]);

  if (route) {
    context.beginPath();
    const { tiles } = route;
    for (const [i, tile] of tiles.entries()) {
      const { x, y } = camera.pixelOf(tile, unitSize);
      context[isJump(tiles[i - 1], tile) ? "moveTo" : "lineTo"](x, y);
    }
    const thickness = Math.max(2.5, Math.min(8, scale / 3));
    if (unitSize > 1) stroke(`${colour("route")}55`, unitSize * scale);
    stroke(INK, thickness + 2.5);
    stroke(colour("route"), thickness);
  }

  if (field) {
    context.beginPath();
    for (const { from, to, done, drift } of crowd.steps(field)) {
      const [a, b] = [from, isJump(from, to) ? from : to].map((tile) => camera.pixelOf(tile, unitSize));
      const place = { x: a.x + (b.x - a.x) * done + drift.x * scale, y: a.y + (b.y - a.y) * done + drift.y * scale };
      disc(place, Math.max(1.6, scale * 0.17 * unitSize));
    }
    stroke(INK, 2);
    fill(colour("route"));
  }

  const radius = Math.max(10, scale * 0.5);
  for (const end of portals.flat()) {
    context.beginPath();
    disc(camera.pixelOf(end), radius * 0.7);
    fill("white");
    stroke(colour("portal"), radius * 0.45);
  }
  context.font = `bold ${radius * 1.25}px system-ui, sans-serif`;
  for (const [index, name] of ["start", "goal"].entries()) {
    const centre = camera.pixelOf(board.layout.pins[index], unitSize);
    context.beginPath();
    if (unitSize > 1) traceTile(context, camera, centre, unitSize);
    disc(centre, radius);
    stroke("white", 4);
    fill(colour(name));
    context.fillStyle = "white";
    context.fillText(name[0].toUpperCase(), centre.x, centre.y + 1);
  }

  if (!hand.tile) return;
  context.beginPath();
  traceTile(context, camera, camera.pixelOf(hand.tile), hand.brushSide);
  stroke(INK, 3);
  stroke("white", 1);
}
