// Version 1: the turn and the place in it, the cost rules, then each actor by rising id with its effects.
import { Random } from "../random/random.js";
import { ByteReader, ByteWriter } from "../support/bytes.js";
import { MAX_ID } from "../support/map.js";
import { NEXT_TURN, TURN_END } from "./effects.js";
import { LIMIT } from "./roster.js";
import { BETWEEN_TURNS, PAST_EVERYBODY, type Timeline } from "./timeline.js";
import { ENDLESS, type Timer } from "./timers.js";

const FORMAT = { name: "Scheduler save", magic: "TSSC", version: 1 };
export const MAX_KIND_LENGTH = 256;
export const MAX_TICKS = 2 ** 30;
/** Ticks are never 0, so 0 stands for an effect without end. */
const SAVED_ENDLESS = 0;

function writeTimer(writer: ByteWriter, { kind, ticks, everySteps, step }: Timer): void {
  writer.uint(kind.length);
  for (let i = 0; i < kind.length; i++) writer.uint(kind.charCodeAt(i));
  for (const value of [ticks === ENDLESS ? SAVED_ENDLESS : ticks, everySteps, step]) writer.uint(value);
}

function readTimer(reader: ByteReader, timeline: Timeline, id: number): Timer {
  const letters = Array.from({ length: reader.uint("kind's length", 1, MAX_KIND_LENGTH) }, () => reader.uint("letter", 0, 0xffff));
  const ticks = reader.uint("ticks", 0, MAX_TICKS) || ENDLESS;
  const everySteps = reader.uint("everySteps", 0, MAX_TICKS);
  const earliest = everySteps ? Math.min(timeline.step, timeline.roster.turnSpeed[id]) : Math.max(timeline.step, TURN_END);
  const step = reader.uint("effect's step", earliest, everySteps ? LIMIT + everySteps : NEXT_TURN);
  return { id, kind: String.fromCharCode(...letters), ticks, everySteps, step };
}

export function writeTimeline(timeline: Timeline): Uint8Array<ArrayBuffer> {
  const { roster, effects, turn, step, position, offered, minCost, jitter } = timeline;
  const writer = new ByteWriter(FORMAT);
  for (const value of [turn, step, position, +offered, minCost, ...(jitter?.state ?? [0, 0, 0, 0]), roster.size]) writer.uint(value);
  let next = 0;
  for (const id of roster.ids()) {
    const timers = effects.of(id);
    for (const value of [id - next, roster.nextSpeed[id], roster.turnSpeed[id], timers.length]) writer.uint(value);
    writer.int(timeline.ap(id));
    for (const timer of timers) writeTimer(writer, timer);
    next = id + 1;
  }
  return writer.finish();
}

export function readTimeline(timeline: Timeline, bytes: Uint8Array): void {
  const { roster, effects } = timeline;
  const reader = new ByteReader(FORMAT, bytes);
  timeline.turn = reader.uint("turn", 0, Number.MAX_SAFE_INTEGER);
  timeline.step = reader.uint("step", 0, BETWEEN_TURNS);
  timeline.position = reader.uint("position", 0, PAST_EVERYBODY);
  timeline.offered = reader.uint("offer", 0, +(timeline.step < TURN_END)) === 1;
  timeline.minCost = reader.uint("minCost", 1, LIMIT);
  const word = (): number => reader.uint("jitter", 0, 2 ** 32 - 1);
  const state = [word(), word(), word(), word()] as const;
  if (state.some(Boolean)) timeline.jitter = Object.assign(new Random(0), { state });

  for (let left = reader.uint("count of actors", 0, MAX_ID + 1), id = 0; left > 0; left--, id++) {
    id += reader.uint("gap between ids", 0, MAX_ID - id);
    roster.add(id, reader.uint("speed", 0, LIMIT), 0);
    roster.turnSpeed[id] = reader.uint("speed", 0, LIMIT);
    const timers = reader.uint("count of effects", 0, reader.remaining);
    // The lowest is an actor stunned to the limit during its dearest action, with jitter.
    const lowest = timeline.offered && id === timeline.position ? -LIMIT : -2 * LIMIT - 1;
    // The highest is one woken to the limit during a batch, which gains that step's AP without acting.
    roster.due[id] = timeline.stepsTaken(id) - reader.int("AP", lowest, LIMIT + 1);
    for (let i = 0; i < timers; i++) effects.add(readTimer(reader, timeline, id));
  }
  reader.finish();
  const { step } = timeline;
  timeline.resume();
  // Resuming skips to the turn's end when nobody has steps left, but an offer to a removed actor is still to be paid.
  timeline.step = step;
}
