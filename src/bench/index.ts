export type { Phase } from "./scene.js";
