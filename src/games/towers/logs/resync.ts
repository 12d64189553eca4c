// Ways to bend a game until it agrees with a log. Each says what it did. Waves count from 1.
import { counted } from "../../../support/format.js";
import type { RefusalReason, TowersCommand } from "../commands.js";
import type { CreepView, TowersGame } from "../game.js";
import { formatTile } from "./events.js";

const ENOUGH_MONEY = 1e9;

/** Takes back the game's end. */
export function reopen(game: TowersGame): string {
  const { simulation } = game;
  const wasOutOfLives = simulation.lives < 1;
  simulation.events?.pop();
  simulation.outcome = "playing";
  simulation.lives = Math.max(1, simulation.lives);
  return wasOutOfLives ? "played on with 1 life" : "played on";
}

export function setLives(game: TowersGame, lives: number): string {
  if (lives > 0 && game.outcome === "lost") reopen(game);
  game.simulation.lives = lives;
  if (lives <= 0) game.simulation.finish("lost");
  return `set the lives to ${lives}`;
}

export function setMoney(game: TowersGame, money: number): string {
  game.simulation.money = money;
  return `set the money to ${money}`;
}

export function startWave(game: TowersGame, wave: number): string {
  if (wave > game.level.waves.length) return "skipped the line";
  while (game.wave < wave) game.simulation.startWave();
  return `started wave ${wave}`;
}

export function clearWave(game: TowersGame, wave: number): string {
  if (wave > game.level.waves.length || game.outcome !== "playing") return "skipped the line";
  startWave(game, wave);
  const alive = game.creeps.filter((creep) => creep.wave === wave);
  const removed = alive.length + game.simulation.cancelSpawns(wave);
  for (const { id } of alive) game.simulation.removeCreep(id, "killed");
  return removed > 0 ? `removed ${counted(removed, "creep")} of wave ${wave}` : "went on, as the wave is over either way";
}

/** The oldest creep of the wave is usually the nearest to the exit. */
export function loseLife(game: TowersGame, wave: number): string {
  const leader = game.creeps.find((creep) => creep.wave === wave);
  if (game.outcome !== "playing") {
    // Within the tolerance, the game may have ended just before this line fell due.
    game.simulation.lives = Math.max(0, game.lives - 1);
    return `set the lives to ${game.lives}`;
  }
  if (!leader) return setLives(game, game.lives - 1);
  game.simulation.removeCreep(leader.id, "leaked");
  return `let a creep of wave ${wave} through`;
}

export function endGame(game: TowersGame, outcome: "won" | "lost"): string {
  if (game.outcome !== "playing") reopen(game);
  if (outcome === "won") for (const { id } of game.creeps) game.simulation.removeCreep(id, "vanished");
  game.simulation.finish(outcome);
  return `ended the game as ${outcome}`;
}

function onCredit(game: TowersGame, command: TowersCommand): boolean {
  const { money } = game;
  game.simulation.money = ENOUGH_MONEY;
  const { ok } = game.command(command);
  game.simulation.money = Math.max(0, money - (ENOUGH_MONEY - game.money));
  return ok;
}

/** Removes the walkers that stand on a tile, nearest first. */
function clearTile(game: TowersGame, command: TowersCommand & { type: "build" }): number {
  const { terrain } = game.simulation.board;
  const tile = terrain.tileAt(command.x, command.y);
  const distance = ({ x, y }: CreepView): number => Math.abs(x - terrain.centreX[tile]) + Math.abs(y - terrain.centreY[tile]);
  const walkers = game.creeps.filter(({ type }) => type !== "flying").sort((a, b) => distance(a) - distance(b));
  let removed = 0;
  for (const { id } of walkers) {
    const answer = game.preview(command);
    if (answer.ok || answer.reason !== "creep-in-the-way") break;
    game.simulation.removeCreep(id, "vanished");
    removed++;
  }
  return removed;
}

/** Carries out a refused command after all, where the map allows it. */
export function force(game: TowersGame, command: TowersCommand, reason: RefusalReason): string {
  if (reason === "not-enough-money" && onCredit(game, command)) return "let it go ahead for the money there was";
  if (reason === "creep-in-the-way" && command.type === "build") {
    const removed = `removed ${counted(clearTile(game, command), "creep")} from ${formatTile(command)}`;
    return onCredit(game, command) ? `${removed} and built` : `${removed}, but could not build`;
  }
  if (reason === "occupied" && command.type === "build") {
    game.command({ type: "sell", x: command.x, y: command.y });
    return onCredit(game, command) ? "replaced the tower that stood there" : "sold the tower that stood there, but could not build";
  }
  if (reason === "no-tower" && command.type === "upgrade" && onCredit(game, { ...command, type: "build", tower: "basic" })) {
    onCredit(game, command);
    return "built a basic tower there first";
  }
  return "skipped the line";
}
