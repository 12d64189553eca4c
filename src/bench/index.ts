export { type BudgetReport, checkBudgets, measureScene, type SceneOptions } from "./api.js";
export type { Measurement } from "./measure.js";
export type { Check } from "./run.js";
export type { Phase, SceneContext, SceneSetUp, Workload } from "./scene.js";
