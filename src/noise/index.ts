export { NoiseField, type NoiseFieldOptions, type NoiseOptions } from "./noise-field.js";
