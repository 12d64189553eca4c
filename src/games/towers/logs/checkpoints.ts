// Pairs the checkpoints that a replayed game reaches with those in the log, and words what differs.
import { counted } from "../../../support/format.js";
import type { TowersEvent } from "../commands.js";
import type { TowersGame } from "../game.js";
import { TICKS_PER_SECOND, toTicks } from "../settings.js";
import { formatTile, type LogEvent } from "./events.js";

export type Checkpoint = LogEvent & { readonly type: "killlast" | "lifelose" | "won" | "lost" | "end" };
export type Reached = TowersEvent & { readonly type: "last-kill" | "life-lost" | "won" | "lost" };

export function isCheckpoint(event: LogEvent): event is Checkpoint {
  return event.type === "killlast" || event.type === "lifelose" || event.type === "won" || event.type === "lost";
}

export function isReached(event: TowersEvent): event is Reached {
  return event.type === "last-kill" || event.type === "life-lost" || event.type === "won" || event.type === "lost";
}

function keyOf(event: Checkpoint | Reached): string {
  if (!("wave" in event)) return "result";
  return `${event.type === "killlast" || event.type === "last-kill" ? "kill" : "leak"} ${event.wave}`;
}

/** The log's checkpoints that the game has yet to reach, in a queue for each kind and wave. */
export class Awaited {
  /** Each in reverse, so that the next is the last. */
  readonly #queues = new Map<string, Checkpoint[]>();
  readonly #waiting: Set<Checkpoint>;

  constructor(checkpoints: readonly Checkpoint[]) {
    this.#waiting = new Set(checkpoints);
    for (const checkpoint of [...checkpoints].reverse()) {
      if (!this.#queues.get(keyOf(checkpoint))?.push(checkpoint)) this.#queues.set(keyOf(checkpoint), [checkpoint]);
    }
  }

  has(checkpoint: Checkpoint): boolean {
    return this.#waiting.has(checkpoint);
  }

  settle(checkpoint: Checkpoint): void {
    this.#waiting.delete(checkpoint);
  }

  /** The earliest one of the same kind and wave. */
  twinOf(event: Reached): Checkpoint | undefined {
    const queue = this.#queues.get(keyOf(event)) ?? [];
    while (queue.length > 0 && !this.#waiting.has(queue[queue.length - 1])) queue.pop();
    return queue.at(-1);
  }
}

export function isOnTime(checkpoint: Checkpoint, event: Reached, tolerance: number): boolean {
  return Math.abs(toTicks(checkpoint.time) - event.tick) <= tolerance;
}

/** Whether twins say the same. Only in our own logs does the last field have a known meaning. */
export function agrees(checkpoint: Checkpoint, event: Reached, ours: boolean): boolean {
  if (event.type === "life-lost") return !ours || checkpoint.note === String(event.lives);
  if (event.type !== "last-kill") return checkpoint.type === event.type;
  return "tile" in checkpoint && formatTile(checkpoint.tile) === formatTile(event) && (!ours || checkpoint.note === String(event.bounty));
}

const at = (seconds: number): string => `at ${seconds.toFixed(2)} s`;

export function describeCheckpoint(checkpoint: Checkpoint, ours: boolean): string {
  const when = at(checkpoint.time);
  if (checkpoint.type === "lifelose") return `wave ${checkpoint.wave} takes a life ${when}${ours ? `, leaving ${checkpoint.note}` : ""}`;
  if (checkpoint.type !== "killlast") return `the game is ${checkpoint.type} ${when}`;
  const bounty = ours ? `, paying ${checkpoint.note}` : "";
  return `the last creep of wave ${checkpoint.wave} dies on ${formatTile(checkpoint.tile)} ${when}${bounty}`;
}

export function describeReached(event: Reached, ours: boolean): string {
  const place = { line: 0, time: event.tick / TICKS_PER_SECOND };
  if (event.type === "life-lost") return describeCheckpoint({ ...place, type: "lifelose", wave: event.wave, note: `${event.lives}` }, ours);
  if (event.type !== "last-kill") return describeCheckpoint({ ...place, type: event.type, note: "" }, ours);
  return describeCheckpoint({ ...place, type: "killlast", wave: event.wave, tile: event, note: `${event.bounty}` }, ours);
}

/** How the game stands where it should have reached this checkpoint. */
export function describeInstead(checkpoint: Checkpoint, game: TowersGame): string {
  if (game.outcome !== "playing") return `the game is ${game.outcome} ${at(game.seconds)}`;
  if (!("wave" in checkpoint)) return `it goes on, with ${counted(game.creeps.length, "creep")} on the map and lives at ${game.lives}`;
  if (checkpoint.wave > game.level.waves.length) return "the level has no such wave";
  if (checkpoint.wave > game.wave) return "that wave has not started";
  const { remaining } = game.simulation.waves[checkpoint.wave - 1];
  if (remaining === 0) return "that wave is over already";
  return checkpoint.type === "killlast" ? `that wave has ${counted(remaining, "creep")} left` : "no creep gets through then";
}
