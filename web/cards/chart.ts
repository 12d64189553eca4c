import type { Dice } from "tilesim/dice";
import { byId, create } from "../shared/dom.js";
import { percent, span } from "./widgets.js";

const MAX_COLUMNS = 48;
const LABELS = 8;
/** Totals less likely than this would not show, so they do not widen the chart. */
const INVISIBLE = 1e-5;

/** Draws both distributions as bars over one scale of totals. A wide scale puts several totals in a column. */
export function drawChart(attack: Dice, defense: Dice): void {
  const sums = [
    { name: "Attack", className: "attack", dice: attack },
    { name: "Defence", className: "defense", dice: defense },
  ];
  const ends = sums.flatMap(({ dice }) => {
    const visible = dice.distribution().filter(({ chance }) => chance > INVISIBLE);
    return [visible[0]?.total ?? dice.min, visible.at(-1)?.total ?? dice.max];
  });
  const [low, high] = [Math.min(...ends), Math.max(...ends)];
  const step = Math.ceil((high - low + 1) / MAX_COLUMNS);
  const columns = Array.from({ length: Math.floor((high - low) / step) + 1 }, (_, column) => {
    const totals = Array.from({ length: step }, (_, i) => low + column * step + i);
    return { total: totals[0], chances: sums.map(({ dice }) => totals.reduce((chance, total) => chance + dice.chanceOf(total), 0)) };
  });
  const tallest = Math.max(...columns.flatMap(({ chances }) => chances));
  const labelEvery = Math.ceil(columns.length / LABELS);

  const chart = byId("chart", HTMLElement);
  chart.ariaLabel = sums.map(({ name, dice }) => `${name} totals run from ${dice.min} to ${dice.max}.`).join(" ");
  chart.replaceChildren(
    ...columns.map(({ total, chances }, column) =>
      create(
        "div",
        { title: `${total}${step > 1 ? ` to ${total + step - 1}` : ""}: attack ${percent(chances[0])}, defence ${percent(chances[1])}` },
        ...chances.map((chance, i) => create("i", { className: sums[i].className, style: `height: ${(100 * chance) / tallest}%` })),
        span("total", column % labelEvery === 0 ? String(total) : ""),
      ),
    ),
  );
  byId("legend", HTMLElement).replaceChildren(
    ...sums.map(({ name, className, dice }) =>
      span("", create("i", { className }), `${name}, mean ${dice.mean.toFixed(1)} `, create("code", { className: "muted" }, String(dice))),
    ),
  );
}
