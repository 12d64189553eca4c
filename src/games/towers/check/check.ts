import type { Engine, WorkOptions } from "../../../index.js";
import { checkInteger, checkOptions } from "../../../support/checks.js";
import { Pacer, WORK_OPTIONS } from "../../../support/pacer.js";
import { ABILITIES, BOT_OPTIONS, resolveBotOptions, TowersBot, type TowersBotOptions } from "../bot/bot.js";
import { type LevelResult, resultOf } from "../bot/play.js";
import { TowersGame } from "../game.js";
import { type Level, levelHash, MAX_WAVES } from "../level.js";
import { findLeastMoney, type LeastMoney } from "./least-money.js";
import { type CheckScenes, studyWaves, type WaveCheck } from "./waves.js";

/** How to check a level: the bot that plays it, and more. */
export interface CheckLevelOptions extends TowersBotOptions, WorkOptions {
  /** How many waves count as the first: by default 3. */
  firstWaves?: number;
}

/** What the bot found out about a level. */
export interface LevelCheck {
  /** The level's name. */
  name: string;
  /** Its `levelHash`. */
  hash: string;
  /** Its own starting money. */
  money: number;
  /** Whether the bot passed it, with all of its towers or with basic ones only. */
  passable: boolean;
  /** Whether it passed with basic towers only, upgrades allowed. */
  passableWithBasic: boolean;
  /** How many waves counted as the first. */
  firstWaves: number;
  /** The starting money that survives the first waves, that does so without losing a life, and that passes the level. */
  leastMoney: { firstWaves: LeastMoney; firstWavesUnharmed: LeastMoney; level: LeastMoney };
  /** True when fewer than 3 good building places are left as the middle wave starts. */
  noRealChoice: boolean;
  /** The better of the bot's two games with the level's own money. */
  game: LevelResult;
  /** Each wave of that game. */
  waves: WaveCheck[];
  /** What a report draws. */
  scenes: CheckScenes;
}

type BotSettings = Required<TowersBotOptions>;

/** What counts as surviving: this many waves over, with at least this many lives. */
interface Goal {
  readonly waves: number;
  readonly lives: number;
}

const FEWEST_CHOICES = 3;
/** How many amounts in a row confirm the least money. The planner's games cost too much for more than one. */
const PATIENCE = { rules: 5, planner: 1 };
/** The number of games is not known beforehand; the progress of a search is half way after this many. */
const TYPICAL_GAMES = 6;

/** Plays the games of one level, letting the event loop run in between. */
export class Examiner {
  /** Never played: every game is a clone of it, so that all share one grid and the bot's memory of routes. */
  readonly #blank: TowersGame;
  /** The bot as given, then with basic towers only if that is another bot. */
  readonly #bots: BotSettings[];

  constructor(blank: TowersGame, bot: BotSettings) {
    this.#blank = blank;
    this.#bots = bot.towers.length > 1 && bot.towers.includes("basic") ? [bot, { ...bot, towers: ["basic"] }] : [bot];
  }

  get wholeLevel(): Goal {
    return { waves: this.#blank.level.waves.length, lives: 1 };
  }

  withGame<Result>(money: number, use: (game: TowersGame) => Promise<Result>): Promise<Result> {
    const game = this.#blank.clone();
    game.simulation.money = money;
    return use(game).finally(() => game.dispose());
  }

  /** Plays until the goal is reached or missed. */
  play(bot: BotSettings, money: number, goal: Goal, pause: () => Promise<void>): Promise<LevelResult> {
    return this.withGame(money, async (game) => {
      const player = new TowersBot(game, bot);
      const isOver = (): boolean =>
        game.wave >= goal.waves && game.simulation.waves.every((wave, i) => i >= goal.waves || wave.remaining === 0);
      while (game.outcome === "playing" && game.lives >= goal.lives && !isOver()) {
        player.playOn();
        await pause();
      }
      return resultOf(game);
    });
  }

  async leastMoney(goal: Goal, work: WorkOptions = {}): Promise<LeastMoney> {
    const pacer = new Pacer(work);
    let games = 0;
    const pause = async (): Promise<void> => (pacer.due ? pacer.report(games / (games + TYPICAL_GAMES)) : undefined);
    const survives = async (money: number): Promise<boolean> => {
      games++;
      for (const bot of this.#bots) {
        const { wavesSurvived, lives } = await this.play(bot, money, goal, pause);
        if (wavesSurvived >= goal.waves && lives >= goal.lives) return true;
      }
      return false;
    };
    const plans = this.#bots[0].abilities.includes(ABILITIES.plans);
    const found = await findLeastMoney(survives, this.#blank.level.money, plans ? PATIENCE.planner : PATIENCE.rules);
    await pacer.report(1);
    return found;
  }
}

const isBetter = (a: LevelResult, b: LevelResult): boolean => (a.wavesSurvived - b.wavesSurvived || a.lives - b.lives) > 0;

async function examine(blank: TowersGame, bot: BotSettings, firstWaves: number, pacer: Pacer): Promise<LevelCheck> {
  const { level } = blank;
  const examiner = new Examiner(blank, bot);
  const basicBot: BotSettings = { ...bot, towers: ["basic"] };
  const pause = async (): Promise<void> => (pacer.due ? pacer.report(0) : undefined);
  const withAll = await examiner.play(bot, level.money, examiner.wholeLevel, pause);
  const withBasic = await examiner.play(basicBot, level.money, examiner.wholeLevel, pause);
  const [game, bestBot] = bot.towers.includes("basic") && isBetter(withBasic, withAll) ? [withBasic, basicBot] : [withAll, bot];
  const { waves, scenes } = await examiner.withGame(level.money, (fresh) => studyWaves(fresh, bestBot, new Pacer(pacer.part(0.1, 0.2))));
  const leastMoney = {
    firstWaves: await examiner.leastMoney({ waves: firstWaves, lives: 1 }, pacer.part(0.2, 0.3)),
    firstWavesUnharmed: await examiner.leastMoney({ waves: firstWaves, lives: level.lives }, pacer.part(0.3, 0.4)),
    level: await examiner.leastMoney(examiner.wholeLevel, pacer.part(0.4, 1)),
  };
  return {
    name: level.name,
    hash: levelHash(level),
    money: level.money,
    passable: game.won,
    passableWithBasic: withBasic.won,
    firstWaves,
    leastMoney,
    noRealChoice: waves[Math.floor((waves.length - 1) / 2)].goodPlaces < FEWEST_CHOICES,
    game,
    waves,
    scenes,
  };
}

/** Lets the bot play-test a level. The same level and options give the same answer. */
export async function checkLevel(engine: Engine, level: Level, options: CheckLevelOptions = {}): Promise<LevelCheck> {
  checkOptions("checkLevel's options", options, [...BOT_OPTIONS, "firstWaves", ...WORK_OPTIONS]);
  const { firstWaves = 3, onProgress, signal, ...botOptions } = options;
  checkInteger("firstWaves", firstWaves, 1, MAX_WAVES);
  const blank = new TowersGame(engine, level);
  try {
    return await examine(blank, resolveBotOptions(botOptions), Math.min(firstWaves, level.waves.length), new Pacer({ onProgress, signal }));
  } finally {
    blank.dispose();
  }
}
