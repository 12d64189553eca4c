// The player's events in words.
import type { SeaEvent } from "tilesim/sea";
import { byId, create } from "../shared/dom.js";
import { counted, type Logbook } from "./logbook.js";

const MOST_ENTRIES = 4;
const DEALS_DONE = { buy: "Bought", sell: "Sold", repair: "Mended" };

function newsOf(logbook: Logbook, event: SeaEvent): string | undefined {
  const own = logbook.latest.ship.unit;
  switch (event.type) {
    case "attack": {
      const [attacker, target] = [logbook.nameOf(event.unit), logbook.nameOf(event.target)];
      if (event.unit === own) return event.hit ? `You hit ${target} for ${event.damage}.` : `You miss ${target}.`;
      if (event.target === own) return event.hit ? `${attacker} hits you for ${event.damage}.` : `${attacker} misses you.`;
      return undefined;
    }
    case "sunk":
      return event.by === own
        ? `You sank ${logbook.nameOf(event.unit)}${event.bounty ? ` and took ${event.bounty} gold` : ""}.`
        : undefined;
    case "sail-torn":
      return "A sail is torn.";
    case "traded":
      return `${DEALS_DONE[event.deal]} ${event.amount} ${event.deal === "repair" ? "hull" : "cargo"} for ${Math.abs(event.gold)} gold.`;
    case "order-failed":
      return event.message;
    default:
      return undefined;
  }
}

export function log(text: string): void {
  const list = byId("log", HTMLElement);
  list.append(create("p", {}, text));
  while (list.children.length > MOST_ENTRIES) list.firstChild?.remove();
}

/** A turn's news is one entry, so that a small screen shows all of it. */
export function logTurn(logbook: Logbook, rivalsBefore: number): void {
  const { turn, events, rivals } = logbook.latest;
  const news = events.flatMap((event) => newsOf(logbook, event) ?? []);
  if (rivals < rivalsBefore) news.push(`${counted(rivals, "rival")} left.`);
  if (news.length > 0) log(`Turn ${turn}: ${news.join(" ")}`);
}

export function resultOf(logbook: Logbook): { title: string; text: string } {
  const { turn, events, ship } = logbook.latest;
  const sinking = events.filter((event) => event.type === "sunk").find(({ unit }) => unit === ship.unit);
  const loss = sinking ? `${logbook.nameOf(sinking.by)} sent you to the bottom` : "Your ship went down";
  const how = ship.afloat ? "Yours is the last ship afloat" : loss;
  return { title: ship.afloat ? "You win" : "You were sunk", text: `${how}, on turn ${turn}, with ${ship.gold} gold aboard.` };
}
