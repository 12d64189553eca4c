// Shows the player's ship and what it can do now. Every figure comes from `world.preview`, which changes nothing.
import type { SeaCommand, SeaWorld } from "tilesim/sea";
import { byId, create } from "../shared/dom.js";
import { shortWay } from "./camera.js";
import { nameOf, YOU } from "./news.js";

const GUNS = { light: "Light gun", broadside: "Broadside" } as const;
const DEALS = { buy: "Buy", sell: "Sell", repair: "Repair" } as const;
const LOG_LINES = 4;
const COMPASS = ["east", "south-east", "south", "south-west", "west", "north-west", "north", "north-east"];

export const button = (id: string): HTMLButtonElement => byId(id, HTMLButtonElement);
export const targetList = byId("target", HTMLSelectElement);
const percent = (chance: number): string => `${Math.round(100 * chance)}%`;

export function log(text: string): void {
  const list = byId("log", HTMLElement);
  list.append(create("div", {}, text));
  while (list.children.length > LOG_LINES) list.firstChild?.remove();
}

function offer(id: string, text: string, command: SeaCommand | undefined, give: (command: SeaCommand) => void): void {
  Object.assign(button(id), { textContent: text, disabled: !command, onclick: () => command && give(command) });
}

/** Lists the units in sight, rivals first and then the nearest, and keeps the chosen one while it is seen. */
function listTargets(world: SeaWorld): number | undefined {
  const { x, y, kind, hull } = world.units;
  const own = world.players[YOU];
  const away = (id: number): number =>
    Math.max(Math.abs(shortWay(own.x, x[id], world.width)), Math.abs(shortWay(own.y, y[id], world.height)));
  const seen = world.view(YOU).units.filter((id) => id !== own.unit);
  seen.sort((a, b) => kind[b] - kind[a] || away(a) - away(b));
  const chosen = seen.find((id) => String(id) === targetList.dataset.chosen) ?? seen[0];
  const label = (id: number): string => `${nameOf(world, id)} · hull ${hull[id]} · ${away(id)} away`;
  targetList.replaceChildren(...seen.map((id) => create("option", { value: String(id), selected: id === chosen }, label(id))));
  return chosen;
}

function showGuns(world: SeaWorld, give: (command: SeaCommand) => void): void {
  const target = listTargets(world);
  byId("guns", HTMLElement).hidden = target === undefined;
  for (const gun of ["light", "broadside"] as const) {
    const command = { type: "fire", target: target ?? 0, gun } as const;
    const shot = target === undefined ? undefined : world.preview(YOU, command);
    const odds = shot?.ok
      ? `${percent(shot.odds.hit)} hit, ${percent(shot.odds.sink)} sink\n${shot.odds.mean.toFixed(1)} damage, ${shot.ap} AP`
      : `reaches ${world.settings.playerShips[gun].range} tiles`;
    offer(gun, `${GUNS[gun]}\n${odds}`, shot?.ok ? command : undefined, give);
  }
}

function showPort(world: SeaWorld, give: (command: SeaCommand) => void): void {
  const port = world.ports[world.players[YOU].port ?? -1];
  byId("port", HTMLElement).hidden = !port;
  if (!port) return;
  byId("port-terms", HTMLElement).textContent = port.terrorised
    ? "This port is too terrorised to trade."
    : `In port: cargo at ${port.price} gold.`;
  for (const deal of ["buy", "sell", "repair"] as const) {
    const command = { type: "trade", deal } as const;
    const terms = world.preview(YOU, command);
    const text = terms.ok ? `${DEALS[deal]} ${terms.amount}\n${Math.abs(terms.gold)} gold` : DEALS[deal];
    offer(deal, text, terms.ok ? command : undefined, give);
  }
}

/** What to do next, for a player who has not pointed anywhere. */
export function advice(world: SeaWorld): string {
  const { x, y, rumour, port } = world.players[YOU];
  if (!rumour) return port === null ? "Pick a tile to sail to. The last ship afloat wins." : "Buy cheap here, and sell dear elsewhere.";
  const angle = Math.atan2(shortWay(y, rumour.y, world.height), shortWay(x, rumour.x, world.width));
  return `Rumour puts a rival to the ${COMPASS.at(Math.round((4 * angle) / Math.PI))}.`;
}

export function showShip(world: SeaWorld, give: (command: SeaCommand) => void): void {
  const { hull, gold, cargo, human } = world.players[YOU];
  const full = world.settings.playerShips.hull;
  const rivals = world.players.filter(({ afloat }, player) => afloat && player !== YOU).length;
  Object.assign(byId("hull", HTMLMeterElement), {
    max: full,
    value: hull,
    low: full / 3,
    high: full / 1.5,
    optimum: full,
    title: `${hull}`,
  });
  byId("holdings", HTMLElement).textContent = `${gold} gold · ${cargo} cargo · ${rivals} rival${rivals === 1 ? "" : "s"}`;
  button("autopilot").ariaPressed = String(!human);
  showGuns(world, give);
  showPort(world, give);
}
