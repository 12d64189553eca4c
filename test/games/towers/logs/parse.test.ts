import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { analyseLogs, parseLog } from "../../../../src/games/towers/index.js";
import { failure, projectPath } from "../../../helpers.js";
import { expectSurvivesMutations } from "../../../mutations.js";

const START = "ridge.lvl start; 11/05/2026 14:02:51;\n";
const SAMPLE = readFileSync(projectPath("samples/towers/logs/other-game.log"), "utf8");
const eventsOf = (text: string) => parseLog(text).games.flatMap((game) => game.events);

function eventOf(fields: string) {
  const { games, warnings } = parseLog(`${START}ridge.lvl; 1.50; ${fields};\n`);
  expect(warnings).toEqual([]);
  return games[0].events[1];
}

describe("events", () => {
  it("reads one event a line, the start line included", () => {
    const lines = [
      "4.20; build; active_tower; 6.2; 250",
      "9.75; upgrade; 6.10; 190",
      "31.08; killlast; wave1; 8.0; 6",
      "52.40; lifelose; wave2; 19",
    ];
    expect(eventsOf(START + lines.map((line) => `ridge.lvl; ${line};\n`).join(""))).toEqual([
      { line: 1, time: 0, type: "start", date: "2026-11-05T14:02:51" },
      { line: 2, time: 4.2, type: "build", tower: "active_tower", tile: { x: 6, y: 2 }, money: 250 },
      { line: 3, time: 9.75, type: "upgrade", tile: { x: 6, y: 10 }, money: 190 },
      { line: 4, time: 31.08, type: "killlast", wave: 1, tile: { x: 8, y: 0 }, note: "6" },
      { line: 5, time: 52.4, type: "lifelose", wave: 2, note: "19" },
    ]);
  });

  it.each([
    ["sell", ["sell; 6.2; 10", "SALE; 6.2; 10", "sold; active_tower; 6.2; 10", "Sell Tower; 6.2; 10"]],
    ["pause", ["pause", "pause on", "Pause_On", "pause; ON", "paused", "pause; 1", "pause; true", "game paused"]],
    ["resume", ["pauseoff", "pause-off", "pause; off", "pause; 0", "unpause", "Resume", "paused; False"]],
    ["speed", ["speed; 2", "Speed Change; x2", "gamespeed; 2x", "speed x2", "speed; 1; 2", "speedup", "speed; fast"]],
    ["call-wave", ["callwave", "call; wave3", "Next Wave", "early_call", "call wave early", "earlywave; wave2", "sendwave", "wave; early"]],
    ["wave-start", ["wavestart; wave2", "Start Wave; 2", "wave2 start", "new_wave"]],
    ["end", ["end", "End Game", "game_end", "gameover", "quit", "end of game", "end; 11/05/2026 14:10:00"]],
    ["won", ["win", "WON", "victory", "Level Complete", "result; win", "end; won", "win; 20"]],
    ["lost", ["loss", "lose", "Lost", "defeat", "game over; lose", "level failed"]],
  ])("knows the spellings of %s", (type, spellings) => {
    expect(spellings.map((spelling) => [spelling, eventOf(spelling).type])).toEqual(spellings.map((spelling) => [spelling, type]));
  });

  it("reads speeds, and takes a second bare pause for its end", () => {
    expect(["speed; x2", "speed; 0,5", "speed 4", "speed; fast"].map(eventOf)).toMatchObject([2, 0.5, 4, null].map((speed) => ({ speed })));
    const types = eventsOf(START + "ridge.lvl; 1; pause;\n".repeat(3)).map(({ type }) => type);
    expect(types).toEqual(["start", "pause", "resume", "pause"]);
  });

  it.each(["007", "6.10", "a; b", "", "<b>"])("keeps a checkpoint's last field %j as text", (note) => {
    expect(eventOf(`killlast; wave1; 8.0; ${note}`)).toMatchObject({ note });
    expect(eventOf(`lifelose; wave1; ${note}`)).toMatchObject({ note });
  });

  it.each([
    ["1/2/2026 2:02:51 PM", "2026-01-02T14:02:51"],
    ["01/02/2026 12:00:01 am", "2026-01-02T00:00:01"],
    ["12/31/26 12:30 p.m.", "2026-12-31T12:30:00"],
    ["2026-03-04T05:06:07", "2026-03-04T05:06:07"],
    ["25/11/2026 14:02:51", null],
    ["02/30/2026 14:02:51", null],
  ])("reads the date %s", (text, date) => {
    const { games, warnings } = parseLog(`old mill 2 start; ${text};`);
    expect(games).toMatchObject([{ level: "old mill 2", date }]);
    expect(warnings).toHaveLength(date ? 0 : 1);
  });

  it("reads a start line that has a time", () => {
    const log = parseLog("mill; 0.00; start; 11/05/2026 14:02:51;\nmill; 3; win;");
    expect(log).toMatchObject({ warnings: [], games: [{ level: "mill", date: "2026-11-05T14:02:51", outcome: "won" }] });
  });

  it("tells a level called 'head start' from a start line, and reads an end line with a date", () => {
    const text = "head start start; 11/05/2026 14:02:51;\nhead start; 3; win;\nhead start game over; 11/05/2026 14:03:00;";
    expect(parseLog(text)).toMatchObject({ warnings: [], games: [{ level: "head start", events: [{}, {}, { type: "end", time: 3 }] }] });
  });
});

describe("files", () => {
  it("reads several games, with the file's name for the player", () => {
    const { games, warnings } = parseLog(SAMPLE, { file: "C:\\logs/ada.k.log" });
    expect(games.map(({ player, events, duration }) => [player, events.length, duration])).toEqual([
      ["ada.k", 14, 103],
      ["ada.k", 8, 58.31],
    ]);
    expect(warnings).toMatchObject([
      { line: 13, message: expect.stringContaining('unknown event "screenshot"') },
      { line: 24, message: expect.stringContaining("cut short") },
    ]);
  });

  it("reads the same with a byte order mark, CRLF, stray spaces or no last semicolons", () => {
    const whole = SAMPLE.slice(0, SAMPLE.lastIndexOf("\n"));
    const variants = [`\uFEFF${whole.replaceAll("\n", "\r\n")}`, whole.replaceAll("; ", "\t;  "), whole.replace(/;$/gm, "")];
    for (const variant of variants) expect(eventsOf(variant)).toEqual(eventsOf(whole));
  });

  it("warns of a line cut anywhere, and never misreads it", () => {
    const line = "ridge.lvl; 4.20; build; active_tower; 6.12; 250;";
    for (let length = 1; length < line.length; length++) {
      for (const after of ["", `\n${START}`, `${START}ridge.lvl; 1; end;`]) {
        const { games, warnings } = parseLog(START + line.slice(0, length) + after);
        expect(games.flatMap((game) => game.events).filter(({ type }) => type === "build")).toEqual([]);
        expect(games.map(({ level }) => level)).toEqual(after ? ["ridge.lvl", "ridge.lvl"] : ["ridge.lvl"]);
        expect(warnings.map((warning) => warning.line)).toEqual([2]);
      }
    }
  });

  it.each([
    ["ridge.lvl; 1e99; end;", /a time from 0 to 86400/],
    ["ridge.lvl; soon; build; a; 1.1; 5;", /a time in seconds.*"soon"/],
    ["ridge.lvl; 1; build; a; 6; 5;", /a tile such as 6.2.*"6"/],
    ["ridge.lvl; 1; constructor;", /unknown event "constructor"/],
    ["mill.lvl; 1; end;", /"mill.lvl" begins without a start line/],
    [`ridge.lvl; 1; ${"x".repeat(20_000)};`, /longer than the limit/],
  ])("warns of bad line %#", (line, message) => {
    expect(parseLog(`${START}\n${line}`).warnings).toEqual([{ file: "log", line: 3, message: expect.stringMatching(message) }]);
  });

  it("refuses a newer version, and what is far too large or no log at all", () => {
    expect(() => parseLog(`${START}ridge.lvl; 0; tilesim-log; 2;`)).toThrow(failure("UNSUPPORTED_VERSION", /log:2.*version 2/));
    expect(() => parseLog(" ".repeat(2 ** 26 + 1))).toThrow(failure("LIMIT_EXCEEDED"));
    expect(() => parseLog("words\n".repeat(20_000))).toThrow(failure("LIMIT_EXCEEDED", /Is this a log/));
  });

  it("survives mutations", () => expectSurvivesMutations(SAMPLE, (text) => analyseLogs(parseLog(text).games)));
});
