// Shows the player's ship and what it can do now. Every figure comes from the logbook, or from a preview, which changes nothing.
// A control that has no use just now is disabled and stays where it is, so that nothing moves under a finger.
import type { CommandResult, SeaCommand, SeenPort, SeenUnit } from "tilesim/sea";
import { byId, create } from "../shared/dom.js";
import { counted, type Logbook, PLAYER, TILE_AP } from "./logbook.js";

export interface Helm {
  preview<Command extends SeaCommand>(command: Command): CommandResult<Command>;
  give(command: SeaCommand): void;
}

const GUNS = { light: "Light gun", broadside: "Broadside" } as const;
const DEALS = { buy: "Buy", sell: "Sell", repair: "Repair" } as const;
const NO_DEAL: Record<string, string | undefined> = {
  "not-enough-gold": "no gold",
  "not-enough-cargo": "no cargo",
  "hold-full": "hold full",
  "nothing-to-repair": "no damage",
  "port-terrorised": "port shut",
  "no-port": "in port only",
};

export const button = (id: string): HTMLButtonElement => byId(id, HTMLButtonElement);
export const targetList = byId("target", HTMLSelectElement);
export const placeList = byId("places", HTMLSelectElement);
export const say = (id: string, textContent: string): void => void Object.assign(byId(id, HTMLElement), { textContent });

/** Only a certainty reads 100%, and only an impossibility 0%. */
const percent = (chance: number): string =>
  `${chance < 1e-9 ? 0 : chance > 1 - 1e-9 ? 100 : Math.min(99, Math.max(1, Math.round(100 * chance)))}%`;

function offer(id: string, text: string, isLegal: boolean, onclick: () => void): void {
  Object.assign(button(id), { textContent: text, disabled: !isLegal, onclick });
}

function showGoal(logbook: Logbook): void {
  const { rivals, ship } = logbook.latest;
  const rival = logbook.targets.find(({ kind }) => kind === PLAYER);
  const rumour = ship.rumour
    ? `Rumour: one is ${logbook.bearingOf(ship.rumour)}.`
    : `Rumours start on turn ${logbook.settings.playerShips.firstRumour}.`;
  const whereabouts = rival ? `${logbook.nameOf(rival.id)} is ${logbook.bearingOf(rival)}.` : rumour;
  say("goal", logbook.isFinished ? "Your game is over." : `Outlast ${counted(rivals, "rival")} to win. ${whereabouts}`);
}

export function showStatus(logbook: Logbook): void {
  const { hull, gold, cargo, tears, ap, human } = logbook.latest.ship;
  const { hull: full, hold, shallowAp } = logbook.settings.playerShips;
  Object.assign(byId("hull", HTMLMeterElement), { max: full, value: hull, low: full / 3, high: full / 1.5, optimum: full });
  say("hull-points", `${hull}/${full}`);
  say("holdings", `${gold} gold · ${cargo}/${hold} cargo`);
  say("sails", tears > 0 ? `${counted(tears, "sail")} torn.` : "");
  const owed = ap < 0 ? ` (${-ap} owed)` : "";
  say("ap", `${logbook.apPerTurn} AP a turn${owed}; a tile costs ${TILE_AP + tears}, in shallows ${TILE_AP + tears + shallowAp}.`);
  button("autopilot").ariaPressed = String(!human);
  for (const id of ["wait", "autopilot", "save"]) button(id).disabled = logbook.isFinished;
  showGoal(logbook);
}

/** A press fires for one turn, and no longer. */
export function showGuns(logbook: Logbook, target: SeenUnit | undefined, helm: Helm): void {
  const label = (unit: SeenUnit): string => `${logbook.nameOf(unit.id)} · hull ${unit.hull} · ${logbook.tilesTo(unit)} away`;
  const options = logbook.targets.map((unit) =>
    create("option", { value: String(unit.id), selected: unit.id === target?.id }, label(unit)),
  );
  targetList.replaceChildren(...(target ? options : [create("option", {}, "Nothing in sight")]));
  targetList.disabled = !target;
  for (const gun of ["light", "broadside"] as const) {
    const { range, ap } = logbook.settings.playerShips[gun];
    const shots = Math.max(1, Math.floor(logbook.apPerTurn / ap));
    const command = { type: "fire", target: target?.id ?? logbook.latest.ship.unit, gun, shots } as const;
    const shot = helm.preview(command);
    const odds = shot.ok
      ? `${percent(shot.odds.hit)} hit, ${percent(shot.odds.sink)} sink\n${shot.odds.mean.toFixed(1)} mean damage`
      : `reaches ${counted(range, "tile")}\n\u00a0`;
    offer(gun, `${GUNS[gun]}${shots > 1 ? ` ×${shots}` : ""}, ${shots * ap} AP\n${odds}`, shot.ok, () => helm.give(command));
  }
}

function termsOf({ settings }: Logbook, port: SeenPort | undefined): string {
  const { min, max } = settings.ports.price;
  const range = `Ports trade cargo at ${min} to ${max} gold.`;
  if (!port) return range;
  if (port.terrorised) return "This port is shut while a monster is near.";
  const verdict = ["cheap", "middling", "dear"][1 + Math.sign(2 * port.price - min - max)];
  return `Cargo is ${verdict} here: ${port.price} gold, in a range of ${min} to ${max}.`;
}

export function showPort(logbook: Logbook, helm: Helm): void {
  const { ports, latest } = logbook;
  const label = (port: SeenPort): string => `${port.price} gold · ${port.id === latest.ship.port ? "here" : logbook.bearingOf(port)}`;
  const options = ports.map((port) => create("option", { value: String(port.id) }, label(port)));
  placeList.replaceChildren(create("option", { value: "" }, `${counted(ports.length, "port")} seen`), ...options);
  placeList.disabled = ports.length === 0;
  say(
    "port-terms",
    termsOf(
      logbook,
      ports.find(({ id }) => id === latest.ship.port),
    ),
  );
  for (const deal of ["buy", "sell", "repair"] as const) {
    const command = { type: "trade", deal } as const;
    const terms = helm.preview(command);
    const text = terms.ok
      ? `${DEALS[deal]} ${terms.amount}\n${Math.abs(terms.gold)} gold`
      : `${DEALS[deal]}\n${NO_DEAL[terms.reason] ?? "\u00a0"}`;
    offer(deal, text, terms.ok, () => helm.give(command));
  }
}
