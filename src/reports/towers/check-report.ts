import type { Level, LevelCheck, WaveCheck } from "../../games/towers/index.js";
import { escapeHtml } from "../../support/escape.js";
import { counted, formatCount } from "../../support/format.js";
import { type Chart, lineChart } from "../line-chart.js";
import { type Cell, figure, htmlTable, legend, reportPage } from "../page.js";
import {
  type CheckedLevel,
  leastText,
  moneyQuestions,
  NO_CHOICE,
  outcomeText,
  playerText,
  RANKING_HEADER,
  rankingRow,
  unsteadyText,
  VERDICTS,
  waveTable,
  yesOrNo,
} from "./check-text.js";
import { levelMap, TOWER_COLOURS } from "./level-map.js";

const TONES: Record<string, "good" | "bad" | "soft"> = { pass: "good", FAIL: "bad", spike: "bad", walkover: "soft" };
const toned = (row: readonly string[], column: number): Cell[] => row.map((text, i) => (i === column ? { text, tone: TONES[text] } : text));

function card(title: string, answer: string, note: string, tone = ""): string {
  const contents = `${escapeHtml(title)}<b class="${tone}">${escapeHtml(answer)}</b><span class="soft">${escapeHtml(note)}</span>`;
  return `<div class="card">${contents}</div>`;
}

function facts(checked: CheckedLevel): string {
  const { check } = checked;
  return [
    card("Passable", yesOrNo(check.passable), outcomeText(checked), check.passable ? "good" : "bad"),
    card("With basic towers only", yesOrNo(check.passableWithBasic), "upgrades allowed"),
    ...moneyQuestions(check).map(([question, answer]) =>
      card("Least money", leastText(answer), [question, unsteadyText(answer)].filter(Boolean).join("; ")),
    ),
  ].join("");
}

function figures(level: Level, { waves, scenes }: LevelCheck): string {
  const marks = waves.map(({ seconds, wave }) => ({ x: seconds, label: String(wave) }));
  const overTime = (name: string, field: "money" | "lives"): string => {
    const points = scenes.timeline.map((moment) => [moment.seconds, moment[field]] as const);
    return lineChart({ label: `${name} over time`, xLabel: "game seconds", marks, series: [{ name, points, steps: field === "lives" }] });
  };
  const byWave = (name: string, pick: (wave: WaveCheck) => number): Chart["series"][number] => ({
    name,
    points: waves.map((wave) => [wave.wave, pick(wave)] as const),
  });
  const damage = [
    byWave("Simulated damage", (wave) => wave.simulatedDamage),
    byWave("Health", (wave) => wave.health),
    byWave("Predicted damage", (wave) => wave.predictedDamage),
  ];
  return [
    figure(
      levelMap(level, { label: "The weight map", heat: scenes.weights }),
      "The weight map before the first tower. The stronger the shade, the more creep health will cross the tile, and the sooner.",
    ),
    figure(
      levelMap(level, { label: "Weight in reach", heat: scenes.weightsInReach }),
      "Where to build: the weight that a basic tower on each tile would have in reach.",
    ),
    figure(
      lineChart({ label: "Damage and health by wave", xLabel: "wave", series: damage }),
      "What the standing towers can deal to each wave, beside its health. Where health is higher, the bot must build or lose lives.",
    ),
    figure(
      lineChart({ label: "Good places by wave", xLabel: "wave", series: [byWave("Good places", (wave) => wave.goodPlaces)] }),
      "Good building places left as each wave starts. Fewer than 3 is no real choice.",
    ),
    figure(overTime("Money", "money"), "Money held. Each drop is a purchase; the numbers above are waves."),
    figure(overTime("Lives", "lives"), "Lives left."),
  ].join("\n");
}

function waveMaps(level: Level, { waves, scenes }: LevelCheck): string {
  const maps = scenes.waves.map(({ routes, towers, goodPlaces }, index) => {
    const { wave, reached, verdict } = waves[index];
    const creeps = routes.map(({ count, creep }) => `${count} ${creep}`).join(", ");
    const caption = `Wave ${wave}${reached ? "" : "*"}${verdict === "fair" ? "" : ` (${verdict})`}: ${creeps}`;
    return figure(levelMap(level, { label: `Routes of wave ${wave}`, routes, towers, dots: goodPlaces }), caption);
  });
  const key = legend([
    ["route (dashed: flying)", "var(--heat)"],
    ["good place", "var(--good)"],
    ...Object.entries(TOWER_COLOURS).map(([type, colour]) => [`${type} tower`, colour] as const),
    ["road", "var(--road)"],
    ["rock", "var(--rock)"],
  ]);
  return `<h3>Routes, wave by wave</h3>${key}<div class="grid small">${maps.join("\n")}</div>`;
}

function section(checked: CheckedLevel, index: number): string {
  const { level, check } = checked;
  const size = `${level.map[0].length} × ${level.map.length} ${level.hex ? "hexes" : "tiles"}`;
  const about = `${size}, ${counted(level.waves.length, "wave")}, starts with ${formatCount(level.money)}.`;
  const { header, rows, notes } = waveTable(check);
  return [
    `<h2 id="level-${index + 1}">${escapeHtml(check.name)}</h2>`,
    `<p class="soft">${escapeHtml(`${about} ${level.description ?? ""}`)}</p>`,
    check.noRealChoice ? `<p class="bad">${NO_CHOICE}</p>` : "",
    `<div class="grid facts">${facts(checked)}</div>`,
    `<div class="grid">${figures(level, check)}</div>`,
    htmlTable(
      header,
      rows.map((row) => toned(row, header.indexOf("Verdict"))),
    ),
    `<p class="soft">${escapeHtml([...notes, ...VERDICTS].join(" "))}</p>`,
    waveMaps(level, check),
  ].join("\n");
}

export function checkReport(levels: readonly CheckedLevel[], abilities: readonly number[]): string {
  const rows = levels.map((checked, index) => {
    const row = toned(rankingRow(checked, index), RANKING_HEADER.indexOf("Result"));
    row[RANKING_HEADER.indexOf("Level")] = { text: checked.source, link: `#level-${index + 1}` };
    return row;
  });
  const order = levels.length > 1 ? " Easiest first; the notes are explained under each level's waves." : "";
  const intro = `<p class="soft">${playerText(abilities)}${order}</p>`;
  return reportPage("Level check", [intro, levels.length > 1 ? htmlTable(RANKING_HEADER, rows) : "", ...levels.map(section)].join("\n"));
}
