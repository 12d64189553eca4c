import { createEngine, type Engine } from "tilesim";
import { formatLevel, type Level, parseLog, TowersGame } from "tilesim/towers";
import { ask, warnBeforeLeaving } from "../shared/dialogs.js";
import { byId, create } from "../shared/dom.js";
import { download, onFiles } from "../shared/files.js";
import { watchKeys } from "../shared/keys.js";
import { clearMessage, guarded, markStale, startPage, userAction } from "../shared/page.js";
import { absorbSecondTaps } from "../shared/taps.js";
import { Board } from "./board.js";
import { Builder } from "./builder.js";
import { generated, offerLevel, setUpLevels, showLevel } from "./levels.js";
import { fileStem, Logbook } from "./logbook.js";
import { Match } from "./match.js";
import { type Programme, programmeOf, readFiles } from "./opening.js";
import { showStanding, verdictOf } from "./standing.js";
import { setText } from "./text.js";
import { Viewing } from "./viewing.js";

/** A tab that comes back from hiding must not catch up on all that it missed. */
const LONGEST_FRAME_SECONDS = 0.25;
const SHORTCUTS: Record<string, string> = { " ": "run", n: "call", b: "bot" };
/** Buttons that hide themselves, which would leave a keyboard with nothing in focus and a second tap on something else. */
const VANISHING = ["again", "watch", "watch-earlier", "look-back", "play-on", "leave"];
const LEAVE_GAME = 'Your game is not over. Leave it? Its log stays under "Earlier games" until you close this page.';
const UNCORRECTED =
  "This replay is corrected to fit its log, and no log of such a game would replay. Play on from this moment without the corrections?";

const canvas = byId("board", HTMLCanvasElement);
const gamePicker = byId("game", HTMLSelectElement);
const speed = byId("speed", HTMLSelectElement);
const resync = byId("resync", HTMLInputElement);
const button = (id: string): HTMLButtonElement => byId(id, HTMLButtonElement);
/** On a phone, the controls that start a game or a replay are further down the page. */
const backToMap = (): void => scrollTo(0, 0);
const randomSeed = (): string => `${Math.floor(Math.random() * 1e5)}`;

/** The page shows a replay while there is one, and keeps the visitor's own game waiting behind it. */
class TowersPage {
  readonly #engine: Engine;
  readonly #board = new Board(canvas);
  readonly #builder = new Builder(canvas, () => (this.#viewing ? undefined : this.#match));
  readonly #logbook = new Logbook();
  #match: Match;
  #viewing: Viewing | undefined;

  constructor(engine: Engine) {
    this.#engine = engine;
    this.#match = new Match(new TowersGame(engine, setUpLevels(userAction((level) => this.#chooseLevel(level)))));
    this.#show(undefined);
    this.#listen();
  }

  get #shown(): Match | Viewing {
    return this.#viewing ?? this.#match;
  }

  frame(seconds: number): void {
    if (!document.querySelector("dialog[open]")) this.#shown.advance(seconds, Number(speed.value));
    const { game, running } = this.#shown;
    const over = !this.#viewing && game.outcome !== "playing";
    const weights = byId("show-weights", HTMLInputElement).checked;
    this.#board.draw(game, {
      paths: byId("show-paths", HTMLInputElement).checked,
      weights,
      cursor: this.#viewing || over ? undefined : this.#builder.cursor,
    });
    byId("weight-key", HTMLElement).hidden = !weights;
    showStanding(game);
    this.#builder.show(this.#match);
    setText(button("run"), running ? "Pause" : game.tick === 0 && !this.#viewing ? "Start" : "Play");
    setText(button("bot"), this.#match.botPlays ? "Take over" : "Let the bot play");
    if (over) setText(byId("verdict-text", HTMLElement), verdictOf(game));
    byId("verdict", HTMLElement).hidden = !over;
    button("run").disabled = button("bot").disabled = over;
    button("call").disabled = over || game.nextWaveIn === null;
    button("play-on").disabled = game.outcome !== "playing";
    button("watch").disabled = game.tick === 0;
    // Beside an error, an earlier log's verdict would be taken for that of the file just opened.
    markStale(document.querySelector(".message:not([hidden])") !== null, byId("replay-result", HTMLElement));
  }

  #listen(): void {
    const watchOwn = (): void => this.#open(programmeOf([parseLog(this.#logbook.logOf(this.#match))]));
    const clicks: Record<string, () => unknown> = {
      run: () => {
        this.#shown.running = !this.#shown.running;
      },
      bot: () => {
        this.#match.botPlays = !this.#match.botPlays;
        this.#builder.reset();
        if (!this.#match.botPlays) speed.value = "1";
      },
      call: () => this.#match.callWave(),
      again: () => this.#play(this.#match.game.level),
      "new-level": () => this.#play(generated(randomSeed())),
      "new-hex-level": () => this.#play(generated(randomSeed(), "odd-r")),
      watch: watchOwn,
      "look-back": watchOwn,
      "watch-earlier": () => this.#open(programmeOf([parseLog(this.#logbook.earlier)]), true),
      "play-on": () => this.#viewing && this.#playOn(this.#viewing),
      leave: () => this.#show(undefined),
      "download-log": () => this.#logbook.download(this.#match),
      "download-all": () => this.#logbook.downloadAll(this.#match),
      "download-level": () => download(`${fileStem(this.#shown.game.level.name)}.json`, formatLevel(this.#shown.game.level)),
    };
    for (const id of VANISHING) button(id).addEventListener("click", () => canvas.focus({ preventScroll: true }));
    for (const [id, click] of Object.entries(clicks)) button(id).addEventListener("click", userAction(click));
    absorbSecondTaps([...VANISHING, "buy"].map((id) => `#${id}`).join());
    const slider = byId("time", HTMLInputElement);
    slider.oninput = userAction(() => this.#viewing?.seek(slider.valueAsNumber));
    slider.onkeydown = (event) => {
      if (!this.#press(event)) return;
      event.preventDefault();
      event.stopPropagation();
    };
    byId("player", HTMLInputElement).onkeyup = ({ key }) => key !== "Enter" || canvas.focus();
    watchKeys(canvas, (event) => this.#press(event));
    gamePicker.onchange = userAction(() => this.#viewing && this.#watch(this.#viewing.programme));
    resync.onchange = userAction(() => this.#viewing && this.#watch(this.#viewing.programme, this.#viewing.game.level));
    onFiles(
      byId("files", HTMLInputElement),
      userAction((files) => this.#openFiles(files)),
    );
    warnBeforeLeaving(() => this.#logbook.hasUnsaved(this.#match));
  }

  /** Whether the key meant anything. */
  #press(event: KeyboardEvent): boolean {
    const shortcut = SHORTCUTS[event.key.toLowerCase()];
    if (!shortcut && !(this.#viewing ?? this.#builder).press(event)) return false;
    clearMessage();
    if (shortcut && !event.repeat && !button(shortcut).hidden) button(shortcut).click();
    return true;
  }

  #show(viewing: Viewing | undefined): void {
    this.#viewing?.replay.dispose();
    this.#viewing = viewing;
    this.#builder.reset();
    speed.value = "1";
    showLevel(this.#shown.game.level);
    for (const part of document.querySelectorAll<HTMLElement>("[data-mode]"))
      part.hidden = part.dataset.mode !== (viewing ? "replay" : "play");
  }

  async #mayLeaveMatch(): Promise<boolean> {
    const isUnderWay = this.#match.isTouched && this.#match.game.outcome === "playing";
    return !isUnderWay || (await ask(LEAVE_GAME, { leave: "Leave the game" })) !== undefined;
  }

  #begin(match: Match): void {
    this.#logbook.keep(this.#match);
    this.#match.game.dispose();
    this.#match = match;
    this.#show(undefined);
    backToMap();
  }

  async #play(level: Level): Promise<void> {
    if (await this.#mayLeaveMatch()) this.#begin(new Match(new TowersGame(this.#engine, level)));
    else showLevel(this.#shown.game.level);
  }

  async #playOn(viewing: Viewing): Promise<void> {
    viewing.running = false;
    if (viewing.isCorrected && !(await ask(UNCORRECTED, { yes: "Play on" }))) return;
    if (!(await this.#mayLeaveMatch())) return;
    const game = viewing.uncorrectedGame();
    if (game.outcome === "playing") return this.#begin(new Match(game, game.events.length > 0 ? viewing.logged.player : undefined));
    const { outcome } = game;
    game.dispose();
    throw new Error(`Without the corrections the game is already ${outcome} by now. Go back in the replay, and play on from there.`);
  }

  /** A replay that may be on the wrong level moves to the chosen one. A log with a hash is on no other level by mistake. */
  async #chooseLevel(level: Level): Promise<void> {
    if (this.#viewing?.replay.sameLevel === null) this.#watch(this.#viewing.programme, level);
    else await this.#play(level);
  }

  #watch(programme: Programme, chosen?: Level): void {
    const { logged, level = this.#shown.game.level } = programme.games[gamePicker.selectedIndex];
    this.#show(new Viewing(this.#engine, chosen ?? level, programme, logged, resync.checked));
  }

  #open(programme: Programme, atLastGame = false): void {
    const { games } = programme;
    gamePicker.replaceChildren();
    for (const [index, { logged, level }] of games.entries()) {
      const state = level ? (logged.outcome ?? "unfinished") : "level missing";
      gamePicker.append(create("option", { disabled: !level }, `${index + 1}: ${logged.level}, ${state}`));
    }
    gamePicker.selectedIndex = atLastGame ? games.length - 1 : games.findIndex(({ level }) => level);
    byId("game-choice", HTMLElement).hidden = games.length < 2;
    this.#match.running = false;
    this.#watch(programme);
    this.#shown.running = true;
    backToMap();
  }

  /** Reads every file before it changes anything. */
  async #openFiles(files: File[]): Promise<void> {
    const { levels, logs } = await readFiles(files);
    for (const level of levels) offerLevel(level);
    if (logs.length > 0) this.#open(programmeOf(logs, levels.length === 1 ? levels[0] : undefined));
    else await this.#chooseLevel(levels[0]);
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
