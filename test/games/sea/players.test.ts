import { describe, expect, test } from "vitest";
import type { SeaWorld } from "../../../src/games/sea/index.js";
import { failure } from "../../helpers.js";
import {
  build,
  DEEP,
  distance,
  LAND,
  NO_MONSTERS,
  neighbours,
  OPEN_WATER,
  ofType,
  pointAt,
  pointOf,
  range,
  regions,
  run,
  tileOf,
  tilesApart,
} from "./worlds.js";

const ALONE = { preset: "classic", players: 1, humans: 1, monsters: NO_MONSTERS } as const;

function sailTo(world: SeaWorld, to: { x: number; y: number }) {
  const result = world.command(0, { type: "sail", to });
  if (result.ok) run(world, result.turns + 1);
}

function trade(world: SeaWorld, deal: "buy" | "sell" | "repair", amount?: number) {
  const result = world.command(0, { type: "trade", deal, amount });
  return result.ok ? ofType(run(world, 2), "traded")[0] : result.reason;
}

test("players start apart, in deep water, after the ships and monsters", async () => {
  for (const seed of range(5)) {
    const world = await build({ width: 200, height: 200, seed, players: 8, humans: 2 });
    const { players } = world;
    expect(players.map(({ unit }) => unit - world.unitCount)).toEqual(range(8));
    expect(players.map(({ human }) => human)).toEqual(range(8).map((player) => player < 2));
    expect(players.map((player) => world.terrain[tileOf(world, player)])).toEqual(range(8).map(() => DEEP));
    expect(Math.min(...players.flatMap((a, i) => players.slice(0, i).map((b) => distance(world, a, b))))).toBeGreaterThan(20);
  }
});

describe("sailing", () => {
  test("in a direction goes three tiles a turn, across the seam", async () => {
    const world = await build({ ...ALONE, width: 5, height: 5, terrain: OPEN_WATER });
    const start = world.players[0];
    world.command(0, { type: "sail", direction: "nw", tiles: 7 });
    const reports = range(4).map(() => world.step());
    expect(reports.map(({ moves }) => moves)).toEqual([3, 3, 1, 0]);
    expect(reports[2].events).toEqual([{ type: "order-done", player: 0 }]);
    expect(world.players[0]).toMatchObject({ x: (start.x + 3) % 5, y: (start.y + 3) % 5, order: { type: "wait" } });
    expect(world.units.heading[start.unit]).toBe(7);
  });

  test("to a tile follows the preview, which changes nothing", async () => {
    const world = await build(ALONE);
    const command = { type: "sail", to: world.ports[0] } as const;
    const before = world.hash();
    const preview = world.preview(0, command);
    expect(world.hash()).toBe(before);
    expect(world.command(0, command)).toEqual(preview);
    if (!preview.ok) throw new Error(preview.message);
    expect(world.players[0].order).toEqual({ type: "sail", tiles: preview.tiles.slice(1) });
    for (const _ of range(preview.turns)) {
      world.step();
      expect(preview.tiles).toContain(tileOf(world, world.players[0]));
    }
    expect(tilesApart(world, world.players[0], world.ports[0])).toBe(1);
    expect(world.players[0]).toMatchObject({ port: 0, order: { type: "wait" } });
  });

  test("is refused off the map, onto land, into a pond and on the spot", async () => {
    const world = await build({ ...ALONE, terrain: { land: 0.45 } });
    const reasonFor = (to: { x: number; y: number }) => world.command(0, { type: "sail", to });
    const [ocean, pond] = regions(world, (tile) => world.terrain[tile] !== LAND);
    const tiles = [world.terrain.indexOf(LAND), [...pond][0]];
    const places = [{ x: 60, y: 0 }, ...tiles.map((tile) => pointAt(world, tile)), world.players[0]];
    expect(places.map(reasonFor)).toMatchObject(["off-map", "blocked", "unreachable", "already-there"].map((reason) => ({ reason })));

    const beach = [...ocean].find((tile) => world.terrain[neighbours(world, tile)[0]] === LAND) as number;
    sailTo(world, pointAt(world, beach));
    expect(world.command(0, { type: "sail", direction: "e" })).toMatchObject({ ok: false, reason: "blocked" });
  });
});

describe("commands", () => {
  test.each([
    [0, null, "invalid-command", /must be an object/],
    [0, { type: "ram" }, "invalid-command", /type must be .*"fire".*but is "ram"/],
    [0, { type: "sail" }, "invalid-command", /direction is missing/],
    [0, { type: "sail", direction: "up" }, "invalid-command", /direction must be "n" or/],
    [0, { type: "sail", to: { x: 0.5, y: 0 } }, "invalid-command", /to.x must be a whole number/],
    [0, { type: "fire", target: 1, gun: "constructor" }, "invalid-command", /gun must be "light" or "broadside"/],
    [0, { type: "trade", deal: "buy", amount: -1 }, "invalid-command", /amount must be at least 1/],
    [0, { type: "wait", turns: 2 }, "invalid-command", /turns is not a known field/],
    [2, { type: "wait" }, "unknown-player", /no player 2/],
    ["length", { type: "wait" }, "unknown-player", /no player "length"/],
    [0, { type: "fire", target: 0 }, "invalid-target", /own ship/],
    [0, { type: "fire", target: 9 }, "invalid-target", /no unit 9/],
    [0, { type: "fire", target: 1 }, "out-of-sight", /not in sight/],
    [0, { type: "trade", deal: "buy" }, "no-port", /no port/],
  ])("from player %j, %j is refused as %s", async (player, command, reason, message) => {
    const world = await build({ ...ALONE, players: 2, humans: 0, terrain: OPEN_WATER });
    const before = world.hash();
    expect(world.command(player as never, command as never)).toEqual({ ok: false, reason, message: expect.stringMatching(message) });
    expect(world.hash()).toBe(before);
  });

  test("a shot needs fights and range, and the order fails when the target gets away", async () => {
    const options = { ...ALONE, players: 2, humans: 2, terrain: OPEN_WATER, playerShips: { sight: 64 } };
    const fire = { type: "fire", target: 1 } as const;
    expect((await build({ ...options, fights: false })).command(0, fire)).toMatchObject({ reason: "fights-off" });
    const world = await build(options);
    expect(world.command(0, fire)).toMatchObject({ reason: "out-of-range" });
    sailTo(world, world.players[1]);
    expect(world.command(0, fire).ok).toBe(true);
    world.command(1, { type: "sail", direction: "e", tiles: 20 });
    expect(ofType(run(world, 6), "order-failed")).toMatchObject([{ player: 0, reason: "out-of-range" }]);
  });

  test("a command takes the seat, and hand-over gives it back", async () => {
    const world = await build({ ...ALONE, humans: 0, terrain: OPEN_WATER });
    expect(world.step().moves).toBeGreaterThan(0);
    world.command(0, { type: "wait" });
    expect([world.players[0].human, world.step().moves]).toEqual([true, 0]);
    world.command(0, { type: "hand-over" });
    expect(world.players[0].human).toBe(false);
    expect(world.step().moves).toBeGreaterThan(0);
  });
});

describe("a port", () => {
  test("buys and sells at its own price, within gold and hold", async () => {
    const world = await build({ ...ALONE, playerShips: { hold: 30 } });
    const [cheap, ...others] = world.ports.toSorted((a, b) => a.price - b.price);
    const dear = others[others.length - 1];
    sailTo(world, cheap);
    const refusals = [trade(world, "sell"), trade(world, "buy", 31), trade(world, "buy", 30), trade(world, "repair")];
    expect(refusals).toEqual(["not-enough-cargo", "hold-full", "not-enough-gold", "nothing-to-repair"]);
    const amount = Math.floor(100 / cheap.price);
    expect(trade(world, "buy")).toMatchObject({ deal: "buy", amount, gold: -amount * cheap.price });
    sailTo(world, dear);
    expect(trade(world, "sell", 2)).toMatchObject({ amount: 2, gold: 2 * dear.price });
    trade(world, "sell");
    expect(world.players[0]).toMatchObject({ cargo: 0, gold: 100 + amount * (dear.price - cheap.price) });
  });

  test("mends hull and sails", async () => {
    const world = await build({ ...ALONE, playerShips: { tearDamage: 1 }, ships: { gun: { aim: "100", damage: "12" } } });
    const ship = () => world.view(0).units.find((target) => world.command(0, { type: "fire", target }).ok);
    sailTo(world, world.ports[world.routes[0].from]);
    while (world.players[0].tears === 0) {
      ship();
      world.step();
    }
    world.command(0, { type: "wait" });
    run(world, 2);
    const lost = 100 - world.players[0].hull;
    expect(trade(world, "repair", 3)).toMatchObject({ amount: 3, gold: -3 });
    trade(world, "repair", 1000);
    expect(world.players[0]).toMatchObject({ hull: 100, tears: 0, gold: 100 - lost });
  });

  test("does not trade while terrorised", async () => {
    const world = await build({ ...ALONE, fights: false, monsters: { tilesEach: 100 } });
    sailTo(world, world.ports[0]);
    const answers = new Set<string>();
    for (const _ of range(300)) {
      const result = world.preview(0, { type: "trade", deal: "buy" });
      answers.add(`${world.ports[world.players[0].port as number].terrorised} ${result.ok || result.reason}`);
      world.step();
    }
    expect([...answers].sort()).toEqual(["false true", "true port-terrorised"]);
  });
});

describe("a view", () => {
  test.each([0, 25])("holds what was explored and what is in sight, when first asked for at turn %i", async (firstTurn) => {
    const world = await build({ width: 75, height: 45, players: 1, playerShips: { hull: 10_000 } });
    const tiles = range(world.terrain.length);
    const expected = new Uint8Array(tiles.length);
    for (const turn of range(40)) {
      const me = world.players[0];
      const isInSight = (point: { x: number; y: number }) => distance(world, me, point) <= 10 + 1e-9;
      for (const tile of tiles) expected[tile] = isInSight(pointAt(world, tile)) ? 2 : Math.min(expected[tile], 1);
      if (turn >= firstTurn) {
        const { fog, units, ports } = world.view(0);
        expect(Buffer.compare(fog, expected)).toBe(0);
        expect(units).toEqual(range(world.units.count).filter((id) => world.units.alive[id] && isInSight(pointOf(world, id))));
        expect(ports).toEqual(range(world.ports.length).filter((port) => expected[tileOf(world, world.ports[port])]));
      }
      world.step();
    }
    expect(expected).toContain(1);
    expect(() => world.view(1)).toThrow(failure("UNKNOWN_ID", /no player 1/));
  });

  test("gains a rumour of the nearest rival", async () => {
    const world = await build({ ...ALONE, players: 2, humans: 2, playerShips: { firstRumour: 3 } });
    run(world, 2);
    expect(world.players[0].rumour).toBeNull();
    world.step();
    expect(world.players[0].rumour).toEqual(pointOf(world, world.players[1].unit));
  });
});
