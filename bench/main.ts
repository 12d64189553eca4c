// `npm run bench`: every scene beside its peer, then growth and size.
import { Command, InvalidArgumentError, Option } from "commander";
import { formatRatio } from "../src/bench/figures.js";
import { describeMachine } from "../src/bench/run.js";
import type { Job } from "../src/bench/scene.js";
import { sceneOf } from "../src/bench/scenes/index.js";
import { TilesimError } from "../src/index.js";
import { textTables } from "../src/reports/bench/formats.js";
import { formatDuration } from "../src/support/format.js";
import { didYouMean } from "../src/support/spelling.js";
import type { Pace } from "./contest.js";
import { type Findings, loadFindings, type Part, partOf, type Standing, saveFindings } from "./findings.js";
import { LIMITS } from "./limits.js";
import { type Line, lineup, SECTIONS, type Section } from "./lineup.js";
import { commaList, runProgram } from "./program.js";
import { publicMapsIn } from "./public-maps.js";
import { limitsTable, ratiosTable } from "./report.js";
import { contest } from "./requests.js";
import { RIVALS } from "./rivals.js";
import { PAGE, writeDocs } from "./write-docs.js";

interface Flags extends Partial<Pick<Job, "seed" | "size" | "routes">> {
  row?: string[];
  maps?: string;
  map?: string[];
  quick?: true;
  writeDocs?: true;
}

const FULL: Pace = { heats: 21, heatMilliseconds: 100, patienceMilliseconds: 2500 };
/** A mean over many maps is steady with fewer heats on each. */
const FOR_A_PART: Pace = { heats: 7, heatMilliseconds: 60, patienceMilliseconds: 800 };
const QUICK: Pace = { heats: 3, heatMilliseconds: 30, patienceMilliseconds: 400 };

const sections = Object.keys(SECTIONS) as Section[];
const GROUPS = [...sections, "limits"];
const IDS = [...Object.values(lineup()).flat(), ...LIMITS].map(({ id }) => id);

function rowName(name: string): string {
  if ([...IDS, ...GROUPS].includes(name)) return name;
  throw new InvalidArgumentError(`There is no row "${name}".${didYouMean(name, IDS)} --help lists them.`);
}

function count(text: string): number {
  if (/^[1-9]\d*$/.test(text)) return Number(text);
  throw new InvalidArgumentError("Give a whole number above 0.");
}

/** Logs each figure as it comes, so that a run which is cut short keeps what it found. */
async function logged<Found>(name: string, work: Promise<Found>, format: (found: Found) => string): Promise<Found> {
  const began = performance.now();
  try {
    const found = await work;
    console.error(`${name}: ${format(found)} (${formatDuration(performance.now() - began)})`);
    return found;
  } catch (error) {
    throw error instanceof TilesimError ? new TilesimError(error.code, `${name}: ${error.message}`) : error;
  }
}

async function measureLine({ id, title, rival, target, entries }: Line, { quick, seed, size, routes }: Flags): Promise<Standing> {
  const pace = quick ? QUICK : entries.length > 2 ? FOR_A_PART : FULL;
  const parts: Part[] = [];
  for (const { job, label } of entries) {
    const asked = { ...job, seed: seed ?? job.seed, size: size ?? job.size, routes: routes ?? job.routes };
    const work = contest(asked, rival, pace).then((outcome) => partOf(outcome, sceneOf(job).item, label));
    parts.push(await logged(label ? `${id} ${label}` : id, work, ({ ratio }) => formatRatio(ratio)));
  }
  return { title: size === undefined ? title : `${title} (at size ${size})`, against: RIVALS[rival].name, target, parts };
}

async function bench(flags: Flags): Promise<void> {
  const isChosen = (id: string, group: string): boolean => flags.row?.some((name) => name === id || name === group) ?? true;
  const maps = flags.maps === undefined ? [] : publicMapsIn(flags.maps).filter(({ name }) => flags.map?.includes(name) ?? true);
  const lines = sections.flatMap((section) =>
    lineup(maps)[section].filter(({ id, entries }) => isChosen(id, section) && entries.length > 0),
  );
  const limits = LIMITS.filter(({ id }) => isChosen(id, "limits"));
  if (lines.length + limits.length === 0) throw new TilesimError("INVALID_ARGUMENT", "Those rows need --maps, with maps of their kind.");

  const found: Findings = { machine: describeMachine(), standings: {}, readings: {} };
  const earlier = flags.writeDocs && loadFindings();
  if (earlier && flags.row && earlier.machine !== found.machine) console.error(`warning: the other rows are from ${earlier.machine}.`);
  const keep = (): void => {
    if (!flags.writeDocs) return;
    const all = {
      machine: found.machine,
      standings: { ...earlier?.standings, ...found.standings },
      readings: { ...earlier?.readings, ...found.readings },
    };
    saveFindings(all);
    writeDocs(all);
  };
  for (const line of lines) {
    found.standings[line.id] = await measureLine(line, flags);
    keep();
  }
  for (const { id, take, format } of limits) {
    found.readings[id] = await logged(id, take(flags.quick ? QUICK : FULL, maps), format);
    keep();
  }
  const tables = [...sections.map((section) => ratiosTable(found, section)), limitsTable(found)];
  console.log(`${found.machine}\n\n${textTables(tables.filter(({ rows }) => rows.length > 0))}`);
}

await runProgram(
  new Command("npm run bench --")
    .description("Set every scene beside its peer, check that their answers agree, and print the ratios.")
    .option("--row <names>", `only these rows, or tables: ${GROUPS.join(", ")}`, (text) => commaList(text).map(rowName))
    .option("--maps <folder>", "use the Moving AI maps and scenarios in this folder")
    .option("--map <names>", "only these maps of that folder", commaList)
    .option("--quick", "take three short heats")
    .option("--seed <seed>", "generate the scenes from another seed")
    .option("--size <side>", "generate maps of another size", count)
    .option("--routes <count>", "how many routes make a round", count)
    .addOption(
      new Option("--write-docs", `put the rows that are measured in ${PAGE} and the README`).conflicts(["map", "seed", "size", "routes"]),
    )
    .addHelpText("after", `\nRows: ${IDS.join(", ")}`)
    .action(bench),
);
