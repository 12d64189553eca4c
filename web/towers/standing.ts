import type { TowersGame } from "tilesim/towers";
import { byId } from "../shared/dom.js";
import { setText } from "./text.js";

function comingCreeps(game: TowersGame): string {
  const counts = new Map<string, number>();
  for (const { creep, count } of game.level.waves[game.wave].groups) counts.set(creep, (counts.get(creep) ?? 0) + count);
  return [...counts].map(([creep, count]) => `${count} ${creep}`).join(", ");
}

export function verdictOf({ outcome, lives, lostInWave }: TowersGame): string {
  return outcome === "won" ? `Won, with ${lives} ${lives === 1 ? "life" : "lives"} left` : `Lost in wave ${lostInWave}`;
}

/** Fills the strip above the map. */
export function showStanding(game: TowersGame): void {
  const { money, lives, wave, level, nextWaveIn, outcome, lostInWave } = game;
  const texts = {
    money: `${money}`,
    lives: `${lives}`,
    wave: `${wave}/${level.waves.length}`,
    "coming-when": "Result",
    coming: lostInWave ? `lost in wave ${lostInWave}` : `${outcome}`,
  };
  if (outcome === "playing") {
    texts["coming-when"] = nextWaveIn === null ? "Last wave" : `Next wave in ${Math.ceil(nextWaveIn)} s`;
    texts.coming = nextWaveIn === null ? `${game.creeps.length} on the map` : comingCreeps(game);
  }
  for (const [id, text] of Object.entries(texts)) setText(byId(id, HTMLElement), text);
}
