import { describe, expect, it } from "vitest";
import { analyseLogs, formatLog, parseLog } from "../../../../src/games/towers/index.js";
import { createEngine } from "../../../../src/index.js";
import { failure } from "../../../helpers.js";
import { asOtherGames, HEADING, LANE, loggedGame, playLane } from "./games.js";

const build = (time: number) => `${time}; build; gun; 1.1; 100`;
const kill = (time: number, wave: number) => `${time}; killlast; wave${wave}; 1.1; 6`;
const startsOf = (lines: string[]) =>
  analyseLogs([loggedGame(lines)]).games[0].waves.map(({ wave, start, source }) => [wave, start, source]);

describe("wave starts", () => {
  it("are the same from the level as from our own log, early calls included", async () => {
    const log = formatLog(playLane(await createEngine()), HEADING);
    const [ours, theirs] = analyseLogs(parseLog(log + asOtherGames(log)).games, { level: LANE }).games;
    expect(ours.waves.map(({ start, source }) => `${start} ${source}`)).toEqual(["5 log", "15 log", "28 log"]);
    expect(theirs.waves.map(({ start, source }) => `${start} ${source}`)).toEqual(["5 level", "15 log", "28 level"]);
  });

  it("are estimated from the killlast before, with no wave after a win", () => {
    expect(startsOf([kill(20, 1), kill(50, 2), "51; win"])).toEqual([
      [1, 0, "estimate"],
      [2, 20, "estimate"],
    ]);
    expect(startsOf([kill(20, 1), build(25)]).at(-1)).toEqual([2, 20, "estimate"]);
  });

  it("follow a leak where there is no killlast, and an early call where there is one", () => {
    expect(
      startsOf(["18; lifelose; wave1; 9", kill(40, 2), "43; next wave", "50; next wave", kill(60, 3), kill(70, 4), "70; win"]),
    ).toEqual([
      [1, 0, "estimate"],
      [2, 18, "estimate"],
      [3, 43, "log"],
      [4, 50, "log"],
    ]);
  });

  it("come from the level only for games of that level, when there are several", () => {
    const games = [loggedGame([build(9)]), loggedGame([build(9)], { level: "mill.lvl" })];
    expect(analyseLogs(games, { level: LANE }).games.map(({ waves }) => waves[0].source)).toEqual(["level", "estimate"]);
  });
});

describe("reactions", () => {
  it("run from a wave's start to the first action before the next wave", () => {
    const { games, levels } = analyseLogs([loggedGame([build(1), build(7.1), build(9), "20; lifelose; wave2; 9", build(33)])], {
      level: LANE,
    });
    expect(games[0].waves).toMatchObject([
      { reaction: 2.1, actions: 2, leaks: 0 },
      { reaction: null, actions: 0, leaks: 1 },
      { reaction: 3, actions: 1, leaks: 0 },
    ]);
    expect(games[0].reaction).toBe(2.55);
    expect(levels[0].waves.map(({ idleGames }) => idleGames)).toEqual([0, 1, 0]);
  });

  it("give each player a trend over their games in order of date", () => {
    const games = [
      loggedGame([build(2)], { date: "01/03/2027" }),
      loggedGame([build(8)], { date: "12/01/2026" }),
      loggedGame([build(4)], { file: "__proto__.log" }),
      loggedGame([build(5)], { date: "12/02/2026" }),
    ];
    expect(analyseLogs(games).players).toEqual([
      { player: "ada", games: [1, 3, 0], reaction: 5, reactions: [8, 5, 2], trend: -3, estimated: true },
      { player: "__proto__", games: [2], reaction: 4, reactions: [4], trend: null, estimated: true },
    ]);
  });
});

it("finds the stretches in which one player, and nobody, acts", () => {
  const games = [loggedGame([build(5), build(60), "100; end"]), loggedGame([build(10), build(30), "70; end"])];
  const analysis = analyseLogs(games, { minIdle: 25 });
  expect(analysis.games.map(({ idle }) => idle.map(({ from, to }) => `${from}-${to}`))).toEqual([["5-60", "60-100"], ["30-70"]]);
  expect(analysis.levels[0].idle).toEqual([
    { from: 30, to: 60, games: 2 },
    { from: 60, to: 100, games: 1 },
  ]);
});

it("refuses what is not a list of games", () => {
  expect(() => analyseLogs([parseLog("")] as never)).toThrow(failure("INVALID_ARGUMENT", /parseLog\(text\).games/));
});

it("tells the nameless players of several files apart, and joins those who gave a name", async () => {
  const game = playLane(await createEngine());
  const playersOf = (files: Record<string, string>) => {
    const logs = Object.entries(files).map(([file, player]) => parseLog(formatLog(game, { ...HEADING, player }), { file }));
    return analyseLogs(logs.flatMap(({ games }) => games)).players.map(({ player, games }) => `${player}: ${games.length}`);
  };
  expect(playersOf({ "in/ann/a.log": "visitor", "in/al/a.log": "visitor", "in/b.log": "Ben", "c.log": "Ben" })).toEqual([
    "ann/a.log (visitor): 1",
    "al/a.log (visitor): 1",
    "Ben: 2",
  ]);
  expect(playersOf({ "a.log": "visitor" })).toEqual(["visitor: 1"]);
});
