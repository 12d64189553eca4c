// The rules of docs/flocks.md for one member, in doubles, by looking at every mate and threat.
import type { FlockSettings, Point, Wrap } from "../../src/index.js";

export interface Member extends Point {
  vx: number;
  vy: number;
}
export interface FlockWorld {
  width: number;
  height: number;
  wrap: Wrap;
  walls?: Uint8Array;
  settings: FlockSettings;
}

const sum = <T>(items: T[], value: (item: T) => number) => items.reduce((total, item) => total + value(item), 0);
const ownWay = (member: number) => [0x3ec13e39, 0x6e1ef25b].map((spread) => (Math.imul(member + 1, spread) | 1) / 2 ** 31);

export function stepMember({ width, height, wrap, walls, settings }: FlockWorld, members: Member[], threats: Point[], index: number) {
  const axes = [0, 1];
  const sides = [width, height];
  const wraps = [wrap === "x" || wrap === "both", wrap === "y" || wrap === "both"];
  const sight = 0.49 * Math.min(...sides.filter((_, axis) => wraps[axis]));
  const radius = Math.min(settings.radius, sight);
  const self = members[index];
  let position = [self.x, self.y];
  let velocity = [self.vx, self.vy];

  const shortest = (direct: number, axis: number) => (wraps[axis] ? direct - sides[axis] * Math.round(direct / sides[axis]) : direct);
  const offsetTo = (point: Point) => [point.x - self.x, point.y - self.y].map(shortest);
  const distanceTo = (point: Point) => Math.hypot(...offsetTo(point));
  const pushFrom = (points: Point[], range: number) => {
    const strength = (point: Point) => Math.max(0, 1 / Math.max(distanceTo(point), 0.1) ** 2 - 1 / range ** 2);
    return axes.map((axis) => sum(points, (point) => -offsetTo(point)[axis] * strength(point)));
  };
  const steer = (change: number[], weight: number) => {
    velocity = velocity.map((value, axis) => value + weight * change[axis]);
  };
  const moved = (axis: number, by: number) => {
    const [x, y] = position.map((value, i) =>
      i !== axis ? value : wraps[i] ? (((value + by) % sides[i]) + sides[i]) % sides[i] : value + by,
    );
    return x >= 0 && x < width && y >= 0 && y < height && !walls?.[Math.floor(y) * width + Math.floor(x)] ? [x, y] : undefined;
  };

  const mates = members.filter((mate, i) => i !== index && distanceTo(mate) <= radius);
  const centre = axes.map((axis) => sum(mates, (mate) => offsetTo(mate)[axis] / mates.length));
  const mismatch = [sum(mates, (mate) => (mate.vx - self.vx) / mates.length), sum(mates, (mate) => (mate.vy - self.vy) / mates.length)];
  steer(centre, settings.cohesion);
  steer(mismatch, settings.alignment);
  steer(pushFrom(mates, Math.min(settings.separationRadius, radius)), settings.separation);
  if (mates.some((mate) => distanceTo(mate) === 0)) steer(ownWay(index), settings.separation);
  const away = pushFrom(threats, Math.min(settings.fleeRadius, sight));
  if (Math.hypot(...away) > 0) steer(away, settings.flee / Math.hypot(...away));
  for (const axis of axes) {
    const sign = velocity[axis] < 0 ? -1 : 1;
    if (!moved(axis, sign * settings.lookAhead)) velocity[axis] -= sign * settings.avoidance;
  }

  const speed = Math.min(Math.max(Math.hypot(...velocity), settings.minSpeed), settings.maxSpeed);
  const heading = Math.hypot(...velocity) > 0 ? velocity : ownWay(index);
  velocity = heading.map((value) => (value * speed) / Math.hypot(...heading));
  const hops = Math.floor(settings.maxSpeed) + 1;
  for (let hop = 0; hop < hops; hop++) {
    for (const axis of axes) {
      const next = moved(axis, velocity[axis] / hops);
      if (next) position = next;
      else velocity[axis] *= -1;
    }
  }
  return { x: position[0], y: position[1], vx: velocity[0], vy: velocity[1] };
}
