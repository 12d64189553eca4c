import canyon from "../../../samples/towers/canyon.json" with { type: "json" };
import crossroads from "../../../samples/towers/crossroads.json" with { type: "json" };
import delta from "../../../samples/towers/delta.json" with { type: "json" };
import hive from "../../../samples/towers/hive.json" with { type: "json" };
import meadow from "../../../samples/towers/meadow.json" with { type: "json" };
import ridge from "../../../samples/towers/ridge.json" with { type: "json" };
import siege from "../../../samples/towers/siege.json" with { type: "json" };
import { type Level, toLevel } from "./level.js";

/** The five levels of squares that come with the package, easiest first. */
export const LEVELS: Readonly<Record<"meadow" | "ridge" | "crossroads" | "canyon" | "siege", Level>> = Object.freeze({
  meadow: toLevel(meadow),
  ridge: toLevel(ridge),
  crossroads: toLevel(crossroads),
  canyon: toLevel(canyon),
  siege: toLevel(siege),
});

/** The two levels of hexes that come with the package, easiest first. */
export const HEX_LEVELS: Readonly<Record<"delta" | "hive", Level>> = Object.freeze({ delta: toLevel(delta), hive: toLevel(hive) });
