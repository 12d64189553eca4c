/** Why a command was refused, or an order could not be carried out. Later releases may add reasons. */
export type RefusalReason =
  | "invalid-command"
  | "unknown-player"
  | "sunk"
  | "game-over"
  | "off-map"
  | "blocked"
  | "unreachable"
  | "already-there"
  | "fights-off"
  | "invalid-target"
  | "out-of-sight"
  | "out-of-range"
  | "no-port"
  | "port-terrorised"
  | "not-enough-gold"
  | "not-enough-cargo"
  | "hold-full"
  | "nothing-to-repair";

/** The answer to an illegal command. */
export interface Refusal {
  /** Nothing was changed. */
  readonly ok: false;
  /** For programs. */
  readonly reason: RefusalReason;
  /** For people. */
  readonly message: string;
}

export const refuse = (reason: RefusalReason, message: string): Refusal => ({ ok: false, reason, message });

/** What a player can do in port. */
export type Deal = "buy" | "sell" | "repair";

/** Something that happened in a turn. `unit`, `target` and `by` are unit ids. Later releases may add types. */
export type SeaEvent =
  | { type: "ship-arrived"; unit: number; port: number }
  | { type: "hunt-started"; unit: number; target: number | null; port: number | null }
  | { type: "hunt-ended"; unit: number }
  | { type: "port-terrorised"; port: number }
  | { type: "port-relieved"; port: number }
  | { type: "attack"; unit: number; target: number; hit: boolean; damage: number }
  | { type: "sail-torn"; player: number }
  | { type: "sunk"; unit: number; by: number; bounty: number }
  | { type: "returned"; unit: number }
  | { type: "traded"; player: number; port: number; deal: Deal; amount: number; gold: number }
  | { type: "order-done"; player: number }
  | { type: "order-failed"; player: number; reason: RefusalReason; message: string }
  | { type: "game-over"; winner: number | null };

/** What one turn brought. */
export interface TurnReport {
  /** Turns finished, this one included. */
  turn: number;
  /** Tiles moved by all units together. Where they went is in `world.units`. */
  moves: number;
  /** Everything else, in order. The caller's to keep. */
  events: SeaEvent[];
}
