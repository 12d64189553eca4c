// One pass through a logged game. Commands are given on their tick; a checkpoint falls due once its tolerance has run out too.
import { MAX_SPEED, MIN_SPEED, type TowersCommand } from "../commands.js";
import type { TowersGame } from "../game.js";
import { type TowerType, toTicks } from "../settings.js";
import {
  Awaited,
  agrees,
  type Checkpoint,
  describeCheckpoint,
  describeInstead,
  describeReached,
  isCheckpoint,
  isOnTime,
  isReached,
  type Reached,
} from "./checkpoints.js";
import { type Action, formatTile, isAction, type LogEvent } from "./events.js";
import { clearWave, endGame, force, loseLife, reopen, setLives, setMoney, startWave } from "./resync.js";

/** A place where a replay and its log disagree. */
export interface ReplayDifference {
  /** The log's line; the next one, if the log lacks what the replay did. */
  readonly line: number;
  /** The game second at which it showed. */
  readonly time: number;
  /** A checkpoint, the money before a command, a refused command, or the start of a wave. */
  readonly kind: "checkpoint" | "money" | "command" | "wave";
  /** What the log says, and what the replay did. */
  readonly message: string;
  /** What `resync` did about it, or null without `resync`. */
  readonly correction: string | null;
}

export interface Script {
  /** In order of time, with waves counted from 1. */
  readonly events: readonly LogEvent[];
  readonly towers: ReadonlyMap<string, TowerType>;
  readonly ours: boolean;
  readonly resync: boolean;
  /** In ticks. */
  readonly tolerance: number;
}

/** Resync can keep a game open long after its last creep, and then nothing is left to watch tick by tick. */
function hasRunDry({ nextWaveIn, simulation }: TowersGame): boolean {
  return nextWaveIn === null && simulation.waves.every(({ remaining }) => remaining === 0);
}

export class Playback {
  readonly game: TowersGame;
  readonly differences: ReplayDifference[] = [];
  /** Checkpoints that the game reached by itself, as logged. */
  matched = 0;
  readonly #script: Script;
  readonly #steps: { tick: number; event: LogEvent }[];
  readonly #awaited: Awaited;
  /** From this tick on, a log without a result may have lost lines. */
  readonly #silentFrom: number;
  #nextStep = 0;
  #nextReached = 0;
  /** Without resync one wrong sum would show at every later command. */
  #moneyGap = 0;

  constructor(game: TowersGame, script: Script) {
    const { events, tolerance } = script;
    const checkpoints = events.filter(isCheckpoint);
    const steps = events.map((event) => ({
      tick: toTicks(event.time) + (isCheckpoint(event) || event.type === "wave-start" ? tolerance : 0),
      event,
    }));
    const finished = checkpoints.some((checkpoint) => !("wave" in checkpoint));
    this.game = game;
    this.#script = script;
    this.#steps = steps.sort((a, b) => a.tick - b.tick);
    this.#awaited = new Awaited(checkpoints);
    this.#silentFrom = finished ? Infinity : toTicks(events.at(-1)?.time ?? 0) - tolerance;
  }

  runTo(tick: number): void {
    const { game } = this;
    for (; this.#nextStep < this.#steps.length; this.#nextStep++) {
      const { tick: due, event } = this.#steps[this.#nextStep];
      const until = Math.min(tick, due);
      while (game.tick < until && game.outcome === "playing") {
        game.step(hasRunDry(game) ? until - game.tick : 1);
        this.#observe();
      }
      if (game.tick < due && game.outcome === "playing") return;
      if (isCheckpoint(event)) this.#expect(event);
      else if (game.outcome === "playing") this.#follow(event);
      this.#observe(true);
    }
  }

  /** Looks at what the game did since last time. The kills and leaks of a correction need no second look. */
  #observe(corrected = false): void {
    const { events } = this.game;
    while (this.#nextReached < events.length) {
      const event = events[this.#nextReached++];
      if (isReached(event) && !(corrected && "wave" in event)) this.#compare(event);
    }
    // Taking back the game's end shortens the list.
    this.#nextReached = events.length;
  }

  #compare(event: Reached): void {
    const { ours, resync, tolerance } = this.#script;
    const twin = this.#awaited.twinOf(event);
    const onTime = twin !== undefined && isOnTime(twin, event, tolerance);
    const replayed = describeReached(event, ours);
    if (!twin) {
      if (event.tick >= this.#silentFrom) return;
      const { line } = this.#steps[this.#nextStep].event;
      this.#differ(line, "checkpoint", `In the replay ${replayed}, which is not in the log.`, () => this.#undo(event));
      return;
    }
    // A life or an end that resync takes back is still to come.
    if (onTime || !resync || event.type === "last-kill") this.#awaited.settle(twin);
    if (onTime && agrees(twin, event, ours)) this.matched++;
    else if (onTime || toTicks(twin.time) > event.tick) {
      const message = `In the log ${describeCheckpoint(twin, ours)}; in the replay ${replayed}.`;
      this.#differ(twin.line, "checkpoint", message, () => (onTime ? this.#amend(twin) : this.#undo(event)));
    }
  }

  #undo(event: Reached): string {
    if (event.type === "last-kill") return "went on, as the wave is over either way";
    if (event.type !== "life-lost") return reopen(this.game);
    setLives(this.game, this.game.lives + 1);
    return "gave the life back";
  }

  #amend(checkpoint: Checkpoint): string {
    if (checkpoint.type === "won" || checkpoint.type === "lost") return endGame(this.game, checkpoint.type);
    if (checkpoint.type === "lifelose" && /^\d{1,6}$/.test(checkpoint.note)) return setLives(this.game, Number(checkpoint.note));
    return "went on, as only that detail differs";
  }

  #expect(checkpoint: Checkpoint): void {
    if (!this.#awaited.has(checkpoint)) return;
    const { game } = this;
    const { ours, resync } = this.#script;
    // Without resync it stays awaited, so that its late twin is not reported a second time.
    if (resync) this.#awaited.settle(checkpoint);
    const message = `In the log ${describeCheckpoint(checkpoint, ours)}; in the replay ${describeInstead(checkpoint, game)}.`;
    this.#differ(checkpoint.line, "checkpoint", message, () => {
      if (!("wave" in checkpoint)) {
        const correction = endGame(game, checkpoint.type === "won" ? "won" : "lost");
        this.#nextReached = game.events.length;
        return correction;
      }
      return checkpoint.type === "killlast" ? clearWave(game, checkpoint.wave) : loseLife(game, checkpoint.wave);
    });
  }

  #follow(event: LogEvent): void {
    const { game } = this;
    if (isAction(event)) this.#act(event);
    else if (event.type === "pause" || event.type === "resume") game.command({ type: "pause", paused: event.type === "pause" });
    else if (event.type === "speed" && event.speed !== null)
      game.command({ type: "speed", speed: Math.min(MAX_SPEED, Math.max(MIN_SPEED, event.speed)) });
    else if (event.type === "call-wave" && event.wave !== null && event.wave <= game.wave) {
      this.#differ(
        event.line,
        "wave",
        `The log calls wave ${event.wave}, which has started already in the replay.`,
        () => "skipped the line",
      );
    } else if (event.type === "call-wave") this.#give({ type: "call-wave" }, event.line, "early call");
    else if (event.type === "wave-start" && event.wave !== null && event.wave > game.wave) {
      const { wave } = event;
      this.#differ(event.line, "wave", `In the log wave ${wave} starts now; in the replay it does not.`, () => startWave(game, wave));
    }
  }

  #act(action: Action): void {
    const { game } = this;
    const what = `${action.type === "sell" ? "sale" : action.type} on ${formatTile(action.tile)}`;
    if (action.money !== game.money && action.money - game.money !== this.#moneyGap) {
      const message = `Before the ${what} the log has ${action.money} money, and the replay ${game.money}.`;
      this.#differ(action.line, "money", message, () => setMoney(game, action.money));
    }
    this.#moneyGap = action.money - game.money;
    if (action.type !== "build") this.#give({ type: action.type, ...action.tile }, action.line, what);
    else this.#give({ type: "build", tower: this.#script.towers.get(action.tower) ?? "basic", ...action.tile }, action.line, what);
  }

  #give(command: TowersCommand, line: number, what: string): void {
    const answer = this.game.command(command);
    if (!answer.ok)
      this.#differ(line, "command", `The ${what} is refused. ${answer.message}`, () => force(this.game, command, answer.reason));
  }

  #differ(line: number, kind: ReplayDifference["kind"], message: string, correct: () => string): void {
    this.differences.push({ line, time: this.game.seconds, kind, message, correction: this.#script.resync ? correct() : null });
  }
}
