export * from "../../../bench/inputs/maps.js";
