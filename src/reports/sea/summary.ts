import type { SeaWorld } from "../../games/sea/index.js";
import { counted, formatCount, formatDuration } from "../../support/format.js";
import { formatPhases, type Phase } from "./phases.js";

/** What `tilesim world --json` prints. */
export interface Summary {
  width: number;
  height: number;
  seed: string;
  threads: number;
  /** Turns run by this command. */
  turns: number;
  /** Turns that the world has seen, those before a save included. */
  turn: number;
  ports: number;
  terrorisedPorts: number;
  routes: number;
  ships: number;
  monsters: number;
  huntingMonsters: number;
  players: number;
  winner: number | null;
  hash: string;
  phases: Phase[];
}

export function summarise(world: SeaWorld, run: Pick<Summary, "threads" | "turns" | "phases">): Summary {
  const { width, height, settings, turn, ports, routes, units, unitCount, winner } = world;
  const ships = units.kind.reduce((count, kind) => count + (kind === 0 ? 1 : 0), 0);
  return {
    width,
    height,
    seed: String(settings.seed),
    threads: run.threads,
    turns: run.turns,
    turn,
    ports: ports.length,
    terrorisedPorts: ports.filter((port) => port.terrorised).length,
    routes: routes.length,
    ships,
    monsters: unitCount - ships,
    huntingMonsters: units.hunting.reduce((count, hunting) => count + hunting, 0),
    players: settings.players,
    winner,
    hash: world.hash(),
    phases: run.phases,
  };
}

export function formatSummary(summary: Summary): string {
  const { width, height, seed, threads, turns, turn, ports, routes, ships, monsters, players, winner, phases } = summary;
  const lines = [
    `A ${width}×${height} sea from seed ${seed}, on ${counted(threads, "thread")}`,
    [counted(ports, "port"), counted(routes, "route"), counted(ships, "ship"), counted(monsters, "monster")].join(", "),
    "",
    formatPhases(phases),
    "",
  ];
  const perTurn = (phases.find(({ name }) => name === "turns")?.milliseconds ?? 0) / turns;
  const units = ships + monsters + players;
  if (turns > 0 && units > 0) {
    lines.push(
      `${counted(turns, "turn")} at ${formatDuration(perTurn)} each, ${formatDuration(perTurn / units)} per unit, warm-up included`,
    );
  }
  const mood = `${counted(summary.huntingMonsters, "monster")} hunting, ${counted(summary.terrorisedPorts, "port")} terrorised`;
  lines.push(`After turn ${formatCount(turn)}: ${mood}, hash ${summary.hash}`);
  if (players > 0) lines.push(winner === null ? `${counted(players, "player")}, and no winner` : `Player ${winner} has won`);
  return lines.join("\n");
}
