// The pace of the demo's game, as scripted players find it. SEA_GAMES=500 plays more seeds, and prints the figures of docs/sea-game.md.
import { expect, test } from "vitest";
import { createSeaWorld } from "../../src/games/sea/index.js";
import { RULES } from "../../web/sea/rules.js";
import { engine, PLAYER, range, share, tilesApart } from "../games/sea/worlds.js";

const GAMES = Number(process.env.SEA_GAMES ?? 24);
const LAST_TURN = 200;
const GUNS = ["light", "broadside"];

const sailTo = (place) => place && { type: "sail", to: { x: place.x, y: place.y } };
const fireOn = (unit, gun) => unit && { type: "fire", target: unit.id, gun, shots: 1 };

/** The damage to expect, counting none beyond what sinks the target. */
function worth(world, unit, gun) {
  const shot = world.preview(0, fireOn(unit, gun));
  return shot.ok ? shot.odds.damage.reduce((sum, { total, chance }) => sum + chance * Math.min(total, unit.hull), 0) : 0;
}

const bestShot = (world, unit) => unit && fireOn(unit, GUNS[Number(worth(world, unit, GUNS[1]) > worth(world, unit, GUNS[0]))]);

/** Each gives orders from best to worst. The first legal one is taken, and failing that the ship follows the rumour or roams. */
const PLAYERS = {
  "light gun only": (_, { rival }) => [fireOn(rival, "light"), sailTo(rival)],
  "broadside only": (_, { rival }) => [fireOn(rival, "broadside"), sailTo(rival)],
  "reads the odds, and repairs": (world, { ship, rival, hunter, ports }) => {
    const mendable = Math.min(RULES.playerShips.hull - ship.hull, ship.gold);
    const port = ports.find(({ terrorised }) => !terrorised);
    const isWorthIt = mendable >= 15 && port && (!rival || (rival.hull > ship.hull && tilesApart(world, ship, port) <= 4));
    const repairs = isWorthIt ? [{ type: "trade", deal: "repair" }, sailTo(port)] : [];
    return [...repairs, bestShot(world, rival), sailTo(rival), bestShot(world, hunter)];
  },
};

async function play(seed: number, choose) {
  // Fish and birds only cost time here.
  using world = await createSeaWorld(engine, { ...RULES, seed, flocking: { maxCount: 0 } });
  const known = new Map();
  const game = { met: Infinity, choices: [] };
  for (; !world.over && world.players[0].afloat && world.turn < LAST_TURN; world.step()) {
    const { ship, units, ports: seen } = world.updateFor(0);
    for (const port of seen) known.set(port.id, port);
    const nearestFirst = (places) => [...places].sort((a, b) => tilesApart(world, ship, a) - tilesApart(world, ship, b));
    const others = nearestFirst(units.filter(({ id, hull }) => id !== ship.unit && hull > 0));
    const [rival, ports] = [others.find(({ kind }) => kind === PLAYER), nearestFirst(known.values())];
    if (rival) {
      const [low, high] = GUNS.map((gun) => worth(world, rival, gun)).sort((a, b) => a - b);
      game.met = Math.min(game.met, world.turn);
      game.choices.push(low > 0.7 * high);
    }
    const yonder = { x: (ship.x + 9) % world.width, y: (ship.y + world.turn) % world.height };
    const roaming = ship.order.type === "wait" && sailTo(ports.find((port) => tilesApart(world, ship, port) > 3) ?? yonder);
    const orders = [...choose(world, { ship, rival, ports, hunter: others.find(({ hunting }) => hunting) }), sailTo(ship.rumour), roaming];
    orders.some((order) => order && world.command(0, order).ok);
  }
  return { ...game, turns: world.turn, won: world.winner === 0 };
}

const median = (numbers: number[]) => numbers.sort((a, b) => a - b)[numbers.length >> 1];

test.each(Object.entries(PLAYERS))(
  "rivals meet early, and most turns of a fight leave both guns worth firing: %s",
  async (name, choose) => {
    const games = [];
    for (const seed of range(GAMES)) games.push(await play(seed + 1, choose));
    const figures = {
      firstMeeting: median(games.map(({ met }) => met)),
      metByTurn25: share(games, ({ met }) => met <= 25),
      closeCalls: share(
        games.flatMap(({ choices }) => choices),
        Boolean,
      ),
      turns: median(games.map(({ turns }) => turns)),
      wins: share(games, ({ won }) => won),
    };
    if (process.env.SEA_GAMES) console.log(name, figures);
    expect(figures.metByTurn25).toBeGreaterThan(0.85);
    expect(figures.closeCalls).toBeGreaterThan(0.55);
    expect(figures.turns).toBeLessThan(50);
  },
);
