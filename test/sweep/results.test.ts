import { cpSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { createEngine } from "../../src/index.js";
import { Plan } from "../../src/sweep/plan.js";
import { ResultsFile } from "../../src/sweep/results/file.js";
import { Tally } from "../../src/sweep/summary.js";
import { failure, projectPath, temporaryFolder } from "../helpers.js";
import { expectSurvivesMutations } from "../mutations.js";
import { read } from "./helpers.js";

const engine = await createEngine();
const V1 = projectPath("samples/sweeps/v1");
const planAt = (file: string, text = read(file)) => new Plan(text, { file, engine });
const plan = planAt("spec.json", JSON.stringify({ version: 1, game: "cards", seeds: ["=1+1", 'żółw,"x"\r\ny', -3, 4] }));

const duel = (winner, turnsPlayed) => ({ cells: { winner, reason: "turn-limit", turnsPlayed, firstBoardValue: 0.5, secondBoardValue: 2 } });
const OUTCOMES = [duel(0, 10), { error: '@bad,\t"very"' }, duel(null, 20), duel(0, 30)];

/** Some file systems flush a file that is written over, which is far slower than making a new one. */
function replaceFile(path: string, text: string | Uint8Array) {
  rmSync(path, { force: true });
  writeFileSync(path, text);
}

/** Opens a file with this text, and adds the rows that it lacks. */
function resume(path: string, text?: string | Uint8Array) {
  if (text !== undefined) replaceFile(path, text);
  const tally = new Tally(plan);
  const results = new ResultsFile(path, plan, (outcome) => tally.add(outcome));
  const found = results.rows;
  for (const outcome of OUTCOMES.slice(found)) results.append(outcome);
  results.close();
  return { found, summary: tally.summary, text: read(path) };
}

describe.each(["jsonl", "csv"])("results as %s", (extension) => {
  const newPath = () => join(temporaryFolder(), `out.${extension}`);

  test("resume from a cut at any byte, to the same file and summary", () => {
    const path = newPath();
    const whole = resume(path);
    const bytes = Buffer.from(whole.text);
    for (let length = 0; length <= bytes.length; length++) {
      const kept = bytes.subarray(0, length);
      const lines = kept.toString().match(/(?<!\r)\n/g)?.length ?? 0;
      expect(resume(path, kept)).toEqual({ ...whole, found: Math.max(0, extension === "csv" ? lines - 1 : lines) });
    }
    expect(resume(path, whole.text.slice(0, -30) + "\0".repeat(500)).text).toBe(whole.text);
  });

  test("open with a byte order mark, CRLF and blank lines", () => {
    const path = newPath();
    const { text, summary } = resume(path);
    expect(resume(path, `\uFEFF${text.replaceAll("\n", "\r\n\r\n")}`)).toMatchObject({ found: 4, summary });
  });

  test("that are foreign, edited or newer are refused and left as they are", () => {
    const path = newPath();
    const { text } = resume(path);
    const lines = text.split(/(?<!\r)\n/);
    for (const [contents, message] of [
      ["my notes", /not a sweep's results/],
      ["my notes\n", /not a sweep's results/],
      ['{"version":1}\n{"a":2}\n', /not a sweep's results/],
      ["\0\0\0binary", /not a sweep's results/],
      [`${text}a note`, /not a sweep's results/],
      [`${text}${lines.at(-2)}\n`, /after the sweep's last run/],
      [lines.toSpliced(-3, 1).join("\n"), /run 3 should be here/],
      [text.replace("0.5", extension === "csv" ? "" : "null"), /column firstBoardValue/],
      [text.replace("0.5", '"half"'), /column firstBoardValue/],
      [text.replace(/^(\{"version":)?1,/gm, "$12,"), /version 2.*Update tilesim/],
      ["x".repeat(2 ** 24 + 1), /too long/],
      [`${"[".repeat(100_000)}\n`, /not a sweep's results/],
    ]) {
      expect(() => resume(path, contents)).toThrow(failure(expect.any(String), message));
      expect(read(path) === contents).toBe(true);
    }
  });

  test.each([
    ["towers", "pass.json", '"count": 6', '"count": 7', /a level or card file that has changed/],
    ["cards", "squads.lua", "cost_production = 1", "cost_production = 2", /a level or card file that has changed/],
    ["towers", "towers.json", '"lives"', '"bot.horizon"', /another spec/],
  ])("of %s are refused after a change to %s", (game, changed, before, after, message) => {
    const folder = temporaryFolder();
    cpSync(V1, folder, { recursive: true });
    writeFileSync(join(folder, changed), read(folder, changed).replace(before, after));
    const open = () => new ResultsFile(join(folder, `${game}.${extension}`), planAt(join(folder, `${game}.json`)), () => {});
    expect(open).toThrow(failure("INVALID_FILE", message));
  });

  test.each(["towers", "cards", "sea"])("of %s in version 1 open, and survive mutations", async (game) => {
    const path = newPath();
    const stored = planAt(join(V1, `${game}.json`));
    const open = (text) => {
      replaceFile(path, text);
      const tally = new Tally(stored);
      return new ResultsFile(path, stored, (outcome) => tally.add(outcome));
    };
    const sample = read(V1, `${game}.${extension}`);
    expect(open(sample).rows).toBe(3);
    expect((await expectSurvivesMutations(sample, open, 100)).refused).toBeGreaterThan(0);
  });
});

test("text reads as typed in a spreadsheet, and is never run", () => {
  const { text } = resume(join(temporaryFolder(), "out.CSV"));
  expect(text).toMatch(/^\uFEFFversion,/);
  expect(text.split(/(?<!\r)\n/).map((row) => row.replace(/^([^,]*,){4}/, ""))).toEqual([
    "seed,winner,reason,turnsPlayed,firstBoardValue,secondBoardValue,error",
    `"'=1+1",0,turn-limit,10,0.5,2,`,
    `"żółw,""x""\r\ny",,,,,,"'@bad,\t""very"""`,
    "-3,,turn-limit,20,0.5,2,",
    "4,0,turn-limit,30,0.5,2,",
    "",
  ]);
});

test("CSV resumes where an earlier release wrote no byte order mark and flattened line ends", () => {
  const path = join(temporaryFolder(), "out.csv");
  const { text, summary } = resume(path);
  const earlier = text.slice(1).replace("\r\n", "\\x0d ").replace(`"'=1+1"`, "'=1+1");
  expect(resume(path, earlier.slice(0, -9))).toEqual({ found: 3, summary, text: earlier });
});

test("a quote left open does not cost the rows after it", () => {
  const path = join(temporaryFolder(), "out.csv");
  const damaged = resume(path).text.replace(",-3,", ',"-3,');
  expect(() => resume(path, damaged)).toThrow(failure("INVALID_FILE", /out.csv:5: a quote in this row is never closed/));
  expect(read(path)).toBe(damaged);
});

test("the summary leaves out failed runs, and has Wilson's and Student's intervals", () => {
  const near = (value) => expect.closeTo(value, 2);
  const { summary } = resume(join(temporaryFolder(), "out.jsonl"));
  expect(summary).toMatchObject({ runs: 4, failed: 1, firstFailure: { run: 2 }, combinations: [{ runs: 4, failed: 1 }] });
  expect(summary.combinations[0].measures).toMatchObject({
    firstWon: { value: 2 / 3, interval: { low: near(0.208), high: near(0.939) } },
    secondWon: { value: 0 },
    turnsPlayed: { value: 20, interval: { low: near(-4.841), high: near(44.841) } },
  });
});
