export type { ParseOptions } from "./lines.js";
export { gridOptions, type MovingAiMap, parseMap } from "./map.js";
export { type RunOptions, runScenarios, type ScenarioResult, type ScenarioRun } from "./run.js";
export { parseScenarios, type Scenario } from "./scenarios.js";
