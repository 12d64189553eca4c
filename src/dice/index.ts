export { Dice, type DiceGroup, type Outcome } from "./dice.js";
export { parseDice } from "./notation.js";
