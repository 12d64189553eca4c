// Computer captains choose an order before each turn, from what their own ship has seen and heard.
import type { Point } from "../../../index.js";
import type { Deal } from "../events.js";
import { isOver, type Order, type Player, positionOf, type Sea, seesTile, tilesBetween, WAIT } from "../life/state.js";
import { MONSTER, NONE, PLAYER } from "../life/units.js";
import { GUNS } from "../life/weapons.js";
import type { Port } from "../map/ports.js";
import { type Ruling, ruleOnFire, ruleOnSail, ruleOnTrade } from "./commands.js";
import { DEALS, hullLost, mooringOf } from "./trade.js";
import { unitsInSight } from "./views.js";

/** A captain makes for port once this share of the hull is lost, if there is gold to mend `WORTHWHILE_REPAIR` of it. */
const BADLY_HURT = 0.5;
const WORTHWHILE_REPAIR = 0.2;
const PORTS_CONSIDERED = 6;
/** Explorers draw points up to this many times their sight away. */
const EXPLORING_REACH = 2;
const EXPLORING_DRAWS = 8;

const orderOf = ({ result, order }: Ruling): Order | undefined => (result.ok ? order : undefined);

/** Keeps the present route if it ends beside the place, which saves a search a turn. */
function sailTo(sea: Sea, player: Player, to: Point): Order | undefined {
  const { order } = player;
  if (order.type === "sail") {
    const end = sea.waters.pointOf(order.tilesLeft[0]);
    if (sea.waters.tilesApart(end.x, end.y, to.x, to.y) <= 1) return order;
  }
  return orderOf(ruleOnSail(sea, player, { type: "sail", to }));
}

/** Chooses the gun that does the most for its AP, counting no damage beyond what sinks the target. */
function fireOn(sea: Sea, player: Player, target: number): Order | undefined {
  let best: Order | undefined;
  let bestRate = 0;
  for (const gun of GUNS) {
    const { result, order } = ruleOnFire(sea, player, { type: "fire", target, gun });
    if (!result.ok) continue;
    const useful = result.odds.damage.reduce((sum, { total, chance }) => sum + chance * Math.min(total, sea.units.hull[target]), 0);
    if (useful / result.ap > bestRate) [best, bestRate] = [order, useful / result.ap];
  }
  return best;
}

function nearestOf(sea: Sea, { unit }: Player, ids: number[]): number {
  return ids.reduce((best, id) => (best === NONE || tilesBetween(sea, unit, id) < tilesBetween(sea, unit, best) ? id : best), NONE);
}

function wantsDeal(sea: Sea, player: Player, { price }: Port, deal: Deal): boolean {
  const { ports, playerShips } = sea.settings;
  const usualPrice = (ports.price.min + ports.price.max) / 2;
  const needsGold = hullLost(sea, player) * ports.repairPrice > player.gold;
  if (deal === "repair") return player.tears > 0 || hullLost(sea, player) >= WORTHWHILE_REPAIR * playerShips.hull;
  if (deal === "sell") return player.cargo > 0 && (price > usualPrice || needsGold);
  return price < usualPrice && !player.rumour && hullLost(sea, player) === 0 && player.cargo < playerShips.hold && player.gold >= price;
}

function dealHere(sea: Sea, player: Player): Order | undefined {
  const port = mooringOf(sea, player);
  if (port === NONE) return undefined;
  const deals = DEALS.filter((deal) => wantsDeal(sea, player, sea.ports[port], deal));
  return deals.map((deal) => orderOf(ruleOnTrade(sea, player, { type: "trade", deal }))).find(Boolean);
}

/** Sails for the nearest port that the captain knows and has a use for. Terror shows only in sight. */
function makeForPort(sea: Sea, player: Player, isUseful: (port: Port) => boolean): Order | undefined {
  const { x, y } = positionOf(sea, player.unit);
  const looksOpen = (port: Port): boolean => !port.terrorised || !seesTile(sea, player.unit, port.x, port.y);
  const nearby = sea.portIndex.nearestK(x, y, PORTS_CONSIDERED).map((port) => sea.ports[port]);
  const port = nearby.find((port) => player.fog.isExplored(port) && looksOpen(port) && isUseful(port));
  return port && sailTo(sea, player, port);
}

function seekRepairs(sea: Sea, player: Player): Order | undefined {
  const { hull } = sea.settings.playerShips;
  const { price, repairPrice } = sea.settings.ports;
  const canPay = player.gold + player.cargo * price.min >= WORTHWHILE_REPAIR * hull * repairPrice;
  return hullLost(sea, player) >= BADLY_HURT * hull && canPay ? makeForPort(sea, player, () => true) : undefined;
}

/** Heads for unexplored water, or for any water when the last draw finds none. */
function explore(sea: Sea, player: Player): Order | undefined {
  if (player.order.type === "sail") return player.order;
  const { waters, random, units } = sea;
  const reach = EXPLORING_REACH * units.sight[player.unit];
  for (let draw = 1; draw <= EXPLORING_DRAWS; draw++) {
    const x = waters.wrapX(units.x[player.unit] + random.between(-reach, reach));
    const y = waters.wrapY(units.y[player.unit] + random.between(-reach, reach));
    const order = draw === EXPLORING_DRAWS || !player.fog.isExplored({ x, y }) ? sailTo(sea, player, { x, y }) : undefined;
    if (order) return order;
  }
  return undefined;
}

function fightRival(sea: Sea, player: Player, inSight: number[]): Order | undefined {
  const rivals = inSight.filter((id) => id !== player.unit && sea.units.kind[id] === PLAYER);
  const rival = nearestOf(sea, player, rivals);
  return rival === NONE ? undefined : (fireOn(sea, player, rival) ?? sailTo(sea, player, positionOf(sea, rival)));
}

function fightMonster(sea: Sea, player: Player, inSight: number[]): Order | undefined {
  const hunters = inSight.filter((id) => sea.units.kind[id] === MONSTER && sea.units.target[id] === player.unit);
  const hunter = nearestOf(sea, player, hunters);
  return hunter === NONE ? undefined : fireOn(sea, player, hunter);
}

function chooseOrder(sea: Sea, player: Player): Order | undefined {
  const { fights } = sea.settings;
  const inSight = fights ? unitsInSight(sea, player) : [];
  const hasTrade = (port: Port): boolean => wantsDeal(sea, player, port, "sell") || wantsDeal(sea, player, port, "buy");
  return (
    dealHere(sea, player) ??
    fightRival(sea, player, inSight) ??
    seekRepairs(sea, player) ??
    fightMonster(sea, player, inSight) ??
    (player.rumour ? sailTo(sea, player, player.rumour) : makeForPort(sea, player, hasTrade)) ??
    explore(sea, player)
  );
}

export function steerCaptains(sea: Sea): void {
  if (isOver(sea)) return;
  for (const player of sea.players) if (!player.human && sea.units.alive[player.unit]) player.order = chooseOrder(sea, player) ?? WAIT;
}
