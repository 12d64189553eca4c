import { formatLog, TowersBot, type TowersCommand, type TowersGame } from "tilesim/towers";

/** A game being played, by the visitor or the bot. Its clock waits for the first start, so that there is time to look round. */
export class Match {
  readonly game: TowersGame;
  readonly #date = new Date();
  /** Who played up to the point where this match took a replay over. */
  readonly #earlierPlayer: string | undefined;
  #bot: TowersBot | undefined;
  #started = false;
  #botHelped = false;
  #visitorActed = false;
  readonly #progressAtStart: string;
  #progressAtDownload: string;

  constructor(game: TowersGame, earlierPlayer?: string) {
    this.game = game;
    this.#earlierPlayer = earlierPlayer;
    this.#progressAtStart = this.#progressAtDownload = this.#progress;
  }

  get running(): boolean {
    return this.#started && !this.game.paused && this.game.outcome === "playing";
  }

  set running(running: boolean) {
    this.#started ||= running;
    if (this.#started) this.game.command({ type: "pause", paused: !running });
  }

  get botPlays(): boolean {
    return this.#bot !== undefined;
  }

  set botPlays(plays: boolean) {
    this.#bot = plays ? new TowersBot(this.game) : undefined;
    this.#botHelped ||= plays;
    if (plays) this.running = true;
  }

  get isTouched(): boolean {
    return this.#progress !== this.#progressAtStart;
  }

  get isUnsaved(): boolean {
    return this.#progress !== this.#progressAtDownload;
  }

  get #progress(): string {
    return `${this.game.tick} ${this.game.events.length}`;
  }

  markSaved(): void {
    this.#progressAtDownload = this.#progress;
  }

  /** A game that several had a hand in is logged under all their names, so that it counts for none of them alone. */
  logAs(visitor: string): string {
    const players = [...(this.#earlierPlayer?.split(" + ") ?? []), ...(this.#visitorActed || !this.#botHelped ? [visitor] : [])];
    if (this.#botHelped) players.push("bot");
    return formatLog(this.game, { player: [...new Set(players)].join(" + "), date: this.#date });
  }

  /** The visitor's own build, upgrade or sale. */
  command(command: TowersCommand): void {
    if (this.game.command(command).ok) this.#visitorActed = true;
  }

  callWave(): void {
    this.running = true;
    this.game.command({ type: "call-wave" });
  }

  advance(seconds: number, speed: number): void {
    if (!this.running) return;
    this.game.command({ type: "speed", speed });
    this.game.advance(seconds, () => this.#bot?.act());
  }
}
