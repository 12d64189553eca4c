// The game's events in words, as far as one player knows of them.
import type { SeaEvent, SeaWorld } from "tilesim/sea";

export const YOU = 0;
const [SHIP, MONSTER] = [0, 1];

export function nameOf({ units, settings, unitCount }: SeaWorld, unit: number): string {
  if (units.kind[unit] === SHIP) return "Trader";
  const name = units.kind[unit] === MONSTER ? settings.monsters.species[units.species[unit]].name : `rival ${unit - unitCount}`;
  return name[0].toUpperCase() + name.slice(1);
}

export function newsOf(world: SeaWorld, event: SeaEvent): string | undefined {
  const own = world.unitCount + YOU;
  switch (event.type) {
    case "attack": {
      const outcome = event.hit ? `${event.damage} damage` : "a miss";
      if (event.unit === own) return `You fire on ${nameOf(world, event.target)}: ${outcome}.`;
      return event.target === own ? `${nameOf(world, event.unit)} attacks you: ${outcome}.` : undefined;
    }
    case "sunk":
      if (event.by === own) return `You sank ${nameOf(world, event.unit)}${event.bounty ? ` and took ${event.bounty} gold` : ""}.`;
      return event.unit > own ? `${nameOf(world, event.unit)} has sunk.` : undefined;
    case "sail-torn":
      return event.player === YOU ? "A sail is torn, which slows you. A port can mend it." : undefined;
    case "traded": {
      const done = { buy: "Bought", sell: "Sold", repair: "Mended" }[event.deal];
      const what = event.deal === "repair" ? "hull" : "cargo";
      return event.player === YOU ? `${done} ${event.amount} ${what} for ${Math.abs(event.gold)} gold.` : undefined;
    }
    case "order-failed":
      return event.player === YOU ? event.message : undefined;
    default:
      return undefined;
  }
}
