import { checkChoice, checkInteger, checkNumber, invalidArgument } from "../../support/checks.js";
import { TOWER_TYPES, type TowerType } from "./settings.js";

/** What a player, the bot or a log tells a game to do. */
export type TowersCommand =
  | { readonly type: "build"; readonly tower: TowerType; readonly x: number; readonly y: number }
  | { readonly type: "upgrade" | "sell"; readonly x: number; readonly y: number }
  | { readonly type: "call-wave" }
  | { readonly type: "pause"; readonly paused: boolean }
  | { readonly type: "speed"; readonly speed: number };

/** Why a command was refused. */
export type RefusalReason =
  | "game-over"
  | "outside-map"
  | "not-buildable"
  | "occupied"
  | "creep-in-the-way"
  | "seals-route"
  | "not-enough-money"
  | "no-tower"
  | "fully-upgraded"
  | "no-more-waves";

/** Whether a command was carried out. A refused one changes nothing. */
export type CommandResult = { readonly ok: true } | { readonly ok: false; readonly reason: RefusalReason; readonly message: string };

/** Something that happened at `tick`. Waves count from 1, and `money` is what was held before. A command's event is itself that command. */
export type TowersEvent = { readonly tick: number } & (
  | { readonly type: "build"; readonly tower: TowerType; readonly x: number; readonly y: number; readonly money: number }
  | { readonly type: "upgrade" | "sell"; readonly tower: TowerType; readonly x: number; readonly y: number; readonly money: number }
  | { readonly type: "call-wave"; readonly wave: number }
  | { readonly type: "pause"; readonly paused: boolean }
  | { readonly type: "speed"; readonly speed: number }
  | { readonly type: "wave-start"; readonly wave: number }
  | { readonly type: "last-kill"; readonly wave: number; readonly x: number; readonly y: number; readonly bounty: number }
  | { readonly type: "life-lost"; readonly wave: number; readonly lives: number }
  | { readonly type: "won" | "lost" }
);

const COMMAND_TYPES = ["build", "upgrade", "sell", "call-wave", "pause", "speed"] as const;
export const MIN_SPEED = 0.1;
export const MAX_SPEED = 1000;
const FAR = Number.MAX_SAFE_INTEGER;

export function isCommand(event: TowersEvent): event is TowersEvent & TowersCommand {
  return (COMMAND_TYPES as readonly string[]).includes(event.type);
}

/** Throws for what is no command at all. Whether the rules allow it is another question. */
export function checkCommandShape(command: TowersCommand): void {
  if (typeof command !== "object" || command === null) throw invalidArgument("command", "an object with a type", command);
  checkChoice("command.type", command.type, COMMAND_TYPES);
  if (command.type === "call-wave") return;
  if (command.type === "pause") checkChoice("command.paused", command.paused, [true, false]);
  else if (command.type === "speed") checkNumber("command.speed", command.speed, MIN_SPEED, MAX_SPEED);
  else {
    checkInteger("command.x", command.x, -FAR, FAR);
    checkInteger("command.y", command.y, -FAR, FAR);
    if (command.type === "build") checkChoice("command.tower", command.tower, TOWER_TYPES);
  }
}

const MESSAGES: Record<RefusalReason, string> = {
  "game-over": "The game is over.",
  "outside-map": "That tile is outside the map.",
  "not-buildable": "Towers stand on open ground only.",
  occupied: "A tower stands there already.",
  "creep-in-the-way": "A creep is on that tile. Wait until it has passed.",
  "seals-route": "A tower there would seal a spawn or a creep off from the exit.",
  "not-enough-money": "There is not enough money.",
  "no-tower": "There is no tower on that tile.",
  "fully-upgraded": "That tower is fully upgraded.",
  "no-more-waves": "Every wave has started.",
};

export function refusal(reason: RefusalReason, message = MESSAGES[reason]): CommandResult {
  return { ok: false, reason, message };
}
