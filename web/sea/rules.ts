import type { SeaOptions } from "tilesim/sea";

/**
 * The demo's game, tuned with the scripted players of test/web/sea-pace.test.ts. There is time for one trading trip before rumours bring
 * the captains together. Each gun takes a whole turn: the light one is sure, and a broadside is the better bet within three tiles.
 */
export const RULES = {
  width: 64,
  height: 64,
  players: 4,
  humans: 1,
  secrets: true,
  landBlocksSight: true,
  flocks: true,
  terrain: { land: 0.16, featureSize: 8 },
  routes: { divisor: 2 },
  monsters: { tilesEach: 260, perGround: 4 },
  playerShips: {
    hull: 70,
    sight: 8,
    gold: 60,
    firstRumour: 10,
    rumourTurns: 2,
    light: { range: 5, aim: "d10 + 11", damage: "d3 + 9", ap: 12 },
    broadside: { range: 5, aim: "d10 + 6", damage: "4d6 + 3", ap: 12 },
    tearDamage: 14,
  },
} as const satisfies SeaOptions;
