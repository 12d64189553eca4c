import { checkChoice, invalidArgument, isRecord } from "../../../support/checks.js";
import { checkSchema } from "../../../support/schema.js";
import { DEFAULTS, PRESETS } from "./presets.js";
import { settingsSchema } from "./schema.js";
import type { SeaOptions, SeaSettings } from "./types.js";

const LARGEST_DEFAULT_FEATURE = 64;
const FEATURES_ACROSS = 8;

/** Settings that version 1 of a save lacks. They are left out while off, so that such a world keeps its version and its hash. */
export const LATER_SWITCHES = ["secrets", "landBlocksSight"] as const;

/** Lays `top` over `base`, field by field. A list is replaced whole. */
function overlay(base: unknown, top: unknown): unknown {
  if (!isRecord(base) || !isRecord(top)) return top === undefined ? base : top;
  const given = Object.entries(top).filter(([, value]) => value !== undefined);
  return { ...base, ...Object.fromEntries(given.map(([key, value]) => [key, overlay(base[key], value)])) };
}

function deepFreeze<T>(value: T): T {
  if (typeof value === "object" && value !== null) Object.values(Object.freeze(value)).forEach(deepFreeze);
  return value;
}

/** The defaults that follow from other settings. Those are not checked yet, and the schema reports them first. */
function derivedDefaults({ width, height, players }: Record<string, unknown>): SeaOptions {
  const [across, down, seats] = [width, height, players].map((value) => (typeof value === "number" ? value : 0));
  const featureSize = Math.min(LARGEST_DEFAULT_FEATURE, Math.max(1, across / FEATURES_ACROSS, down / FEATURES_ACROSS));
  return { fights: seats > 0, terrain: { featureSize } };
}

/** Checks options, which may come straight from JSON, and fills in the rest from their preset. The result is frozen. */
export function resolveSeaSettings(options: SeaOptions = {}): SeaSettings {
  if (!isRecord(options as unknown)) throw invalidArgument("The sea world's options", "an object", options);
  const { preset = "default", ...explicit } = options;
  checkChoice<string>("preset", preset, Object.keys(PRESETS));
  const given = overlay(overlay(DEFAULTS, PRESETS[preset]), explicit) as Record<string, unknown>;
  for (const name of LATER_SWITCHES) if (given[name] === false) delete given[name];
  return deepFreeze(checkSchema(settingsSchema, overlay(derivedDefaults(given), given)));
}
