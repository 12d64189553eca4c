import { formatLog, TowersBot, type TowersGame } from "tilesim/towers";

/** A game being played, by the visitor or the bot. Its clock waits for the first start, so that there is time to look round. */
export class Match {
  readonly game: TowersGame;
  readonly #date = new Date();
  #bot: TowersBot | undefined;
  #started = false;
  #botHelped = false;

  constructor(game: TowersGame) {
    this.game = game;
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

  get log(): string {
    return formatLog(this.game, { player: this.#botHelped ? "bot" : "visitor", date: this.#date });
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
