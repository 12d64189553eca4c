import { expect, test } from "vitest";
import { loadSeaWorld, type PlayerUpdate, type SeaWorld } from "../../../src/games/sea/index.js";
import { Grid, Random } from "../../../src/index.js";
import { failure } from "../../helpers.js";
import { build, engine, LAND, NO_MONSTERS, OPEN_WATER, ofType, pointAt, pointOf, range, regions, run, tileOf } from "./worlds.js";

const SECRET = { preset: "classic", players: 1, humans: 1, secrets: true, monsters: NO_MONSTERS } as const;
const overTheWire = <T>(value: T): T => JSON.parse(JSON.stringify(value));

/** All that a client knows, built from updates alone. */
function newClient({ width, height }: SeaWorld) {
  const fog = new Uint8Array(width * height);
  const terrain = new Uint8Array(width * height);
  const ports = new Map<number, number>();
  const take = (update: PlayerUpdate) => {
    expect(overTheWire(update)).toStrictEqual(update);
    fog.set(fog.map((state) => Math.min(state, 1)));
    for (const { first, terrain: kinds } of update.explored) {
      expect(fog.subarray(first, first + kinds.length)).not.toContain(1);
      terrain.set(kinds, first);
      fog.fill(1, first, first + kinds.length);
    }
    for (const [first, length] of update.inSight) fog.fill(2, first, first + length);
    for (const { id, x, y } of update.ports) ports.set(y * width + x, id);
  };
  return { fog, terrain, ports, take };
}

test.each([1, 4])("routes and refusals follow from a player's updates alone, with a sight of %i", async (sight) => {
  const answers = new Set();
  for (const seed of range(3)) {
    const world = await build({ ...SECRET, seed, terrain: { land: 0.4 }, playerShips: { sight } });
    const { width, height } = world;
    const [client, random] = [newClient(world), new Random(seed)];
    for (const _ of range(40)) {
      client.take(world.updateFor(0));
      const costs = client.terrain.map((kind, tile) => (client.ports.has(tile) ? 0 : [1, 3, 0][kind]));
      using grid = new Grid(engine, { width, height, costs, wrap: "both", moves: 8 });
      for (const goal of range(6).map(() => random.int(width * height))) {
        const to = pointAt(world, goal);
        const best = grid.findRoute(world.players[0], to, { range: client.ports.has(goal) ? 1.5 : 0 });
        const reply = world.preview(0, { type: "sail", to });
        const refusal = client.terrain[goal] === LAND ? "blocked" : !best ? "unreachable" : best.cost === 0 && "already-there";
        expect(!reply.ok && reply.reason).toBe(refusal);
        answers.add(`${reply.ok} ${world.terrain[goal] === LAND}`);
        if (!reply.ok) continue;
        const steps = [...reply.tiles].slice(1);
        const isStraight = (tile, step) =>
          tile % width === reply.tiles[step] % width || ((tile / width) | 0) === ((reply.tiles[step] / width) | 0);
        expect(steps.reduce((sum, tile, step) => sum + costs[tile] * (isStraight(tile, step) ? 1 : Math.SQRT2), 0)).toBeCloseTo(
          best.cost,
          6,
        );
        expect(reply.ap).toBe(steps.reduce((sum, tile) => sum + (costs[tile] === 3 ? 6 : 4), 0));
        if (world.players[0].order.type === "wait") world.command(0, { type: "sail", to });
      }
      world.step();
    }
  }
  expect([...answers]).toEqual(expect.arrayContaining(["true true", "false true", "true false"]));
});

test.each([{}, { sight: 1, speed: 32 }])(
  "a ship with %j feels its way to any ocean tile, and gives up on land and ponds",
  async (playerShips) => {
    const world = await build({ ...SECRET, terrain: { land: 0.45 }, playerShips });
    const [ocean, pond] = regions(world, (tile) => world.terrain[tile] !== LAND);
    const endOf = (tile: number) => {
      const reply = world.command(0, { type: "sail", to: pointAt(world, tile) });
      if (!reply.ok) return reply.reason;
      for (const _ of range(2000)) {
        const [end] = world.step().events.filter(({ type }) => type.startsWith("order"));
        expect(world.terrain[tileOf(world, world.players[0])]).not.toBe(LAND);
        if (end) return end.type === "order-failed" ? end.reason : tileOf(world, world.players[0]);
      }
    };
    const { fog } = world.view(0);
    const goal = [...ocean].findLast((tile) => !fog[tile] && !world.ports.some((port) => tileOf(world, port) === tile));
    expect(endOf(goal)).toBe(goal);
    expect(["blocked", "unreachable"]).toContain(endOf(world.terrain.findIndex((kind, tile) => kind === LAND && !fog[tile])));
    expect(endOf([...pond][0])).toBe("unreachable");
  },
);

test("a straight course runs on into the unknown, and stops short of the land that it finds", async () => {
  const [secret, open] = [await build({ ...SECRET, playerShips: { sight: 1 } }), await build({ ...SECRET, secrets: false })];
  const lengths = [secret, open].map((world) => world.command(0, { type: "sail", direction: "ne", tiles: 500 }).tiles.length);
  for (const world of [secret, open]) expect(ofType(run(world, 100), "order-done")).toHaveLength(1);
  expect(lengths[0]).toBe(501);
  expect(lengths[1]).toBeLessThan(200);
  expect(tileOf(secret, secret.players[0])).toBe(tileOf(open, open.players[0]));
});

test("updates tell all that a player sees and nothing else, to the end of a game", async () => {
  const [told, withheld] = [new Set(), new Set()];
  for (const seed of range(3)) {
    const world = await build({ preset: "classic", seed, players: 4, secrets: true, playerShips: { firstRumour: 30, sight: 7 } });
    const clients = range(4).map(() => newClient(world));
    for (let events = []; world.turn < 80; events = world.step().events) {
      for (const [player, client] of clients.entries()) {
        const update = world.updateFor(player);
        const view = world.view(player);
        const ids = update.units.map(({ id }) => id);
        client.take(update);
        expect(Buffer.compare(client.fog, view.fog)).toBe(0);
        expect(client.terrain.every((kind, tile) => kind === (view.fog[tile] ? world.terrain[tile] : 0))).toBe(true);
        expect([...client.ports.values()].sort((a, b) => a - b)).toEqual(view.ports);
        if (update.ship.afloat) {
          expect(update.units.filter(({ hull }) => hull > 0).map(({ id }) => id)).toEqual(view.units);
          expect(ids.filter((id) => view.fog[tileOf(world, pointOf(world, id))] !== 2)).toEqual([]);
        }
        for (const event of update.events) {
          const named = event.unit === update.ship.unit || event.by === update.ship.unit ? [] : [event.unit, event.target, event.by];
          expect(named.filter((id) => (id ?? -1) >= 0 && !ids.includes(id))).toEqual([]);
          expect([event.player ?? player, view.ports.includes(event.port) || (event.port ?? null) === null]).toEqual([player, true]);
          told.add(event.type);
        }
        const hitsMe = (event) => event.type === "attack" && event.target === update.ship.unit;
        const isMine = (event) => event.player === player || event.type === "game-over" || hitsMe(event);
        expect(update.events.filter(isMine)).toHaveLength(events.filter(isMine).length);
        for (const { type } of events) if (!update.events.some((event) => event.type === type)) withheld.add(type);
      }
    }
  }
  for (const types of [told, withheld]) expect([...types]).toEqual(expect.arrayContaining(["attack", "sunk", "traded", "hunt-started"]));
});

test("an update is a few kilobytes on any map, and whole on request or after a load", async () => {
  const world = await build({ width: 512, height: 512, players: 4, secrets: true });
  const sizes = range(40).map(() => world.step() && JSON.stringify(world.updateFor(0)).length);
  expect(Math.max(...sizes)).toBeLessThan(5000);
  const whole = world.updateFor(0, { whole: true });
  const client = newClient(world);
  client.take(whole);
  expect(Buffer.compare(client.fog, world.view(0).fog)).toBe(0);
  using loaded = await loadSeaWorld(engine, world.save());
  expect(loaded.updateFor(0)).toMatchObject({ explored: whole.explored, ports: whole.ports, ship: whole.ship, events: [] });
  expect(() => world.updateFor(4)).toThrow(failure("UNKNOWN_ID", /no player 4/));
  expect(() => world.updateFor(0, { hole: true })).toThrow(failure("INVALID_ARGUMENT", /whole/));
});

test("a route is a list in JSON, in a reply and in a standing order", async () => {
  const world = await build({ ...SECRET, secrets: false, terrain: OPEN_WATER });
  const reply = world.command(0, { type: "sail", direction: "e", tiles: 2 });
  expect(overTheWire(reply).tiles).toStrictEqual([...reply.tiles]);
  expect(overTheWire(world.players[0]).order.tiles).toStrictEqual([...reply.tiles].slice(1));
});

test("an order to fire stops after its number of shots", async () => {
  const world = await build({ ...SECRET, width: 5, height: 5, players: 2, humans: 2, terrain: OPEN_WATER });
  world.command(0, { type: "fire", target: 1, shots: 3 });
  expect(run(world, 5).map(({ type }) => type)).toEqual(["attack", "attack", "attack", "order-done"]);
});
