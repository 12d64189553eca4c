import { cards } from "./cards.js";
import type { SweepGame } from "./game.js";
import { sea } from "./sea.js";
import { towers } from "./towers.js";

export const GAME_NAMES = ["towers", "cards", "sea"] as const;
export type GameName = (typeof GAME_NAMES)[number];

export const GAMES: Record<GameName, SweepGame> = { towers, cards, sea };
