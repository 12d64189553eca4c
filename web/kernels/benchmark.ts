import type { Engine } from "tilesim";
import UPlot from "uplot";
import "uplot/dist/uPlot.min.css";
import { byId, create } from "../shared/dom.js";
import { guarded } from "../shared/page.js";
import { measure, SCENES, type Scene } from "./scenes.js";

const CHART_HEIGHT = 190;

function chartOptions({ sizes, sizeTitle, piece }: Scene): UPlot.Options {
  const colour = (name: string): string => getComputedStyle(document.body).getPropertyValue(name);
  const axis = { stroke: colour("--muted"), grid: { stroke: colour("--raised"), width: 1 }, ticks: { show: false }, labelSize: 18 };
  const fonts = { font: "11px system-ui", labelFont: "12px system-ui" };
  const labels = sizes.map((size) => (size % 1000 === 0 ? `${size / 1000}k` : String(size)));
  return {
    width: 0,
    height: CHART_HEIGHT,
    legend: { show: false },
    cursor: { show: false },
    scales: { x: { time: false, range: [-0.3, sizes.length - 0.7] }, y: { range: (_, _low, high) => [0, (high ?? 1) * 1.25] } },
    axes: [
      { ...axis, ...fonts, label: sizeTitle, size: 24, splits: sizes.map((_, index) => index), values: labels },
      { ...axis, ...fonts, label: `ns per ${piece}`, size: 34 },
    ],
    series: [{}, { stroke: colour("--sea"), fill: `${colour("--sea")}22`, width: 2, points: { show: true, size: 7 } }],
  };
}

/** Adds a scene's chart to the page, and returns a function that shows timings on it. */
function addChart(scene: Scene): (timings: number[]) => void {
  const headline = create("output", {}, "–");
  const plot = create("div");
  const caption = create("figcaption", {}, create("h3", {}, scene.title), create("p", { className: "muted" }, scene.description));
  byId("charts", HTMLElement).append(create("figure", {}, caption, headline, plot));
  const chart = new UPlot(chartOptions(scene), [[], []], plot);
  new ResizeObserver(() => chart.setSize({ width: plot.clientWidth, height: CHART_HEIGHT })).observe(plot);
  return (timings) => {
    chart.setData([timings.map((_, index) => index), timings]);
    headline.value = `${timings[timings.length - 1].toFixed(1)} ns per ${scene.piece}`;
  };
}

export function startBenchmark(engine: Engine): void {
  const button = byId("run", HTMLButtonElement);
  const status = byId("bench-status", HTMLElement);
  const charts = SCENES.map(addChart);

  async function runScenes(): Promise<void> {
    for (const [index, scene] of SCENES.entries()) {
      const timings: number[] = [];
      status.textContent = `Timing ${scene.title.toLowerCase()}…`;
      for (const size of scene.sizes) {
        // Lets the page paint between measurements.
        await new Promise((resolve) => setTimeout(resolve, 20));
        timings.push(await measure(engine, scene, size));
        charts[index](timings);
      }
    }
    status.textContent = "Done, on one thread. Lower is faster, and each headline is from the largest size.";
  }

  button.onclick = guarded(async () => {
    button.disabled = true;
    await runScenes().finally(() => {
      button.disabled = false;
    });
  });
}
