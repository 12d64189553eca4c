import { createEngine } from "tilesim";
import { startPage } from "../shared/page.js";
import { startBenchmark } from "./benchmark.js";
import { startStepTable } from "./step-table.js";

startPage("Kernels", async () => {
  const engine = await createEngine();
  startStepTable(engine);
  startBenchmark(engine);
});
