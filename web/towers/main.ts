import { createEngine, type Engine } from "tilesim";
import { formatLevel, type Level, type Log, parseLevel, parseLog, TowersGame } from "tilesim/towers";
import { byId, create } from "../shared/dom.js";
import { download, onFiles, readText } from "../shared/files.js";
import { clearMessage, guarded, startPage } from "../shared/page.js";
import { Board } from "./board.js";
import { Builder } from "./builder.js";
import { levelOf, offerGenerated, offerLevel, setUpLevels, showLevel } from "./levels.js";
import { Match } from "./match.js";
import { showStanding, verdictOf } from "./standing.js";
import { setText } from "./text.js";
import { Viewing } from "./viewing.js";

/** A tab that comes back from hiding must not catch up on all that it missed. */
const LONGEST_FRAME_SECONDS = 0.25;
const SHORTCUTS: Record<string, string> = { " ": "run", n: "call", b: "bot" };

const canvas = byId("board", HTMLCanvasElement);
const gamePicker = byId("game", HTMLSelectElement);
const resync = byId("resync", HTMLInputElement);
const button = (id: string): HTMLButtonElement => byId(id, HTMLButtonElement);

/** The page shows a replay while there is one, and keeps the visitor's own game waiting behind it. */
class TowersPage {
  readonly #engine: Engine;
  readonly #board = new Board(canvas);
  readonly #builder = new Builder(canvas, () => (this.#viewing ? undefined : this.#match.game));
  #level = setUpLevels(guarded((level) => this.#chooseLevel(level)));
  #match: Match;
  #matchLevel = this.#level;
  #viewing: Viewing | undefined;

  constructor(engine: Engine) {
    this.#engine = engine;
    this.#match = new Match(new TowersGame(engine, this.#level));
    this.#show(this.#level, undefined);
    this.#listen();
  }

  frame(seconds: number): void {
    const shown = this.#viewing ?? this.#match;
    shown.advance(seconds, Number(byId("speed", HTMLSelectElement).value));
    const { game, running } = shown;
    const over = !this.#viewing && game.outcome !== "playing";
    this.#board.draw(game, {
      paths: byId("show-paths", HTMLInputElement).checked,
      weights: byId("show-weights", HTMLInputElement).checked,
      cursor: this.#viewing || over ? undefined : this.#builder.cursor,
    });
    showStanding(game);
    this.#builder.show(this.#match.game);
    setText(button("run"), running ? "Pause" : game.tick === 0 && !this.#viewing ? "Start" : "Play");
    if (over) setText(byId("verdict-text", HTMLElement), verdictOf(game));
    byId("verdict", HTMLElement).hidden = !over;
    button("run").disabled = button("bot").disabled = over;
    button("call").disabled = over || game.nextWaveIn === null;
    button("take-over").disabled = game.outcome !== "playing";
    button("watch").disabled = game.tick === 0;
    button("bot").ariaPressed = String(this.#match.botPlays);
  }

  #listen(): void {
    const fileName = (extension: string): string => `${this.#level.name.replace(/[^\p{L}\p{N}_-]+/gu, "-")}.${extension}`;
    const watchOwn = (): void => this.#openLog(parseLog(this.#match.log), this.#level);
    const clicks: Record<string, () => void> = {
      run: () => {
        const shown = this.#viewing ?? this.#match;
        shown.running = !shown.running;
      },
      bot: () => {
        this.#match.botPlays = !this.#match.botPlays;
      },
      call: () => this.#match.callWave(),
      again: () => this.#play(this.#level),
      "new-level": () => this.#play(offerGenerated(`${Math.floor(Math.random() * 1e5)}`)),
      watch: watchOwn,
      "look-back": watchOwn,
      "take-over": () => this.#play(this.#level, this.#viewing?.game.clone()),
      leave: () => this.#show(this.#matchLevel, undefined),
      "download-log": () => download(fileName("log"), this.#match.log),
      "download-level": () => download(fileName("json"), formatLevel(this.#level)),
    };
    for (const [id, click] of Object.entries(clicks)) button(id).onclick = guarded(click);
    // These hide themselves, which would leave a keyboard with nothing in focus.
    for (const id of ["again", "watch", "look-back", "take-over", "leave"]) button(id).addEventListener("click", () => canvas.focus());
    const slider = byId("time", HTMLInputElement);
    slider.oninput = () => this.#viewing?.seek(slider.valueAsNumber);
    canvas.onkeydown = slider.onkeydown = (event) => this.#press(event);
    gamePicker.onchange = guarded(() => this.#viewing && this.#watch(this.#viewing.log));
    resync.onchange = guarded(() => this.#viewing && this.#watch(this.#viewing.log, this.#level));
    onFiles(
      byId("files", HTMLInputElement),
      guarded((files) => this.#openFiles(files)),
    );
  }

  #press(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const shortcut = SHORTCUTS[event.key.toLowerCase()];
    if (shortcut && !button(shortcut).hidden) button(shortcut).click();
    else if (!(this.#viewing ?? this.#builder).press(event.key)) return;
    event.preventDefault();
  }

  #show(level: Level, viewing: Viewing | undefined): void {
    this.#viewing?.replay.dispose();
    this.#viewing = viewing;
    this.#level = level;
    showLevel(level);
    for (const part of document.querySelectorAll<HTMLElement>("[data-mode]"))
      part.hidden = part.dataset.mode !== (viewing ? "replay" : "play");
  }

  #play(level: Level, game = new TowersGame(this.#engine, level)): void {
    this.#match.game.dispose();
    this.#match = new Match(game);
    this.#matchLevel = level;
    this.#builder.reset();
    this.#show(level, undefined);
  }

  /** A replay that may be on the wrong level moves to the chosen one. */
  #chooseLevel(level: Level): void {
    if (this.#viewing && !this.#viewing.replay.sameLevel) this.#watch(this.#viewing.log, level);
    else this.#play(level);
  }

  #watch(log: Log, chosen?: Level): void {
    const logged = log.games[gamePicker.selectedIndex];
    const level = chosen ?? levelOf(logged) ?? this.#level;
    this.#show(level, new Viewing(this.#engine, level, log, logged, resync.checked));
  }

  #openLog(log: Log, level?: Level): void {
    gamePicker.replaceChildren();
    for (const [index, game] of log.games.entries())
      gamePicker.append(create("option", {}, `${index + 1}: ${game.level}, ${game.outcome ?? "unfinished"}`));
    byId("game-choice", HTMLElement).hidden = log.games.length < 2;
    this.#match.running = false;
    this.#watch(log, level);
    if (this.#viewing) this.#viewing.running = true;
  }

  /** Reads every file before it changes anything. JSON is a level, and anything else a log. */
  async #openFiles(files: File[]): Promise<void> {
    const levels: Level[] = [];
    const logs: Log[] = [];
    for (const file of files) {
      const text = await readText(file);
      if (/\.json$/i.test(file.name) || /^\s*[{/]/.test(text)) levels.push(parseLevel(text, { file: file.name }));
      else logs.push(parseLog(text, { file: file.name }));
      if (logs.at(-1)?.games.length === 0) throw new Error(`${file.name} is neither a level (JSON) nor a log with a game in it.`);
    }
    clearMessage();
    for (const level of levels) offerLevel(level);
    const log = { games: logs.flatMap(({ games }) => games), warnings: logs.flatMap(({ warnings }) => warnings) };
    if (logs.length > 0) this.#openLog(log, levels.length === 1 ? levels[0] : undefined);
    else this.#chooseLevel(levels[0]);
  }
}

startPage("Towers", async () => {
  const page = new TowersPage(await createEngine());
  let before = performance.now();
  const frame = guarded(() => {
    const now = performance.now();
    page.frame(Math.min(LONGEST_FRAME_SECONDS, (now - before) / 1000));
    before = now;
    requestAnimationFrame(frame);
  });
  await frame();
});
