// What sight needs besides the indexes: the façade of assembly/sea/lookout.ts, and room for what monsters have seen.
import { PORT_CLOSE, PORT_NEAR } from "../../../engine/generated/kernels.js";
import type { SeaLease } from "../../../engine/sea-lease.js";
import type { UnitIndex } from "../../../index.js";
import type { Chart } from "../map/chart.js";
import type { SeaSettings } from "../settings/types.js";
import type { Units } from "./units.js";

export class Lookout {
  /** The trading ships afloat. */
  readonly ships: UnitIndex;
  /** By port: 1 if a monster is close. */
  readonly terror: Uint8Array;
  /** Room for any answer of the ports' index. */
  readonly portsFound: Uint32Array;
  /** By monster: the best target that it has seen since the turn ended, and how near that seems (0 for none). */
  readonly sighted: Int32Array;
  readonly nearness: Float32Array;
  /** The monsters that hunt, have sighted something or may do so, by rising id, and what may be seen from where each is. */
  readonly attentive: Int32Array;
  readonly attentiveMarks: Uint8Array;
  attentiveCount = 0;
  readonly #kernels: SeaLease["kernels"];
  readonly #waters: number;
  readonly #units: Units;
  readonly #sight: number;
  readonly #marks: Uint8Array;
  readonly #portMarks: Uint8Array;

  constructor(lease: SeaLease, { waters, ports }: Chart, units: Units, ships: UnitIndex, settings: SeaSettings) {
    const { kernels } = lease;
    this.ships = ships;
    this.terror = new Uint8Array(ports.length);
    this.portsFound = new Uint32Array(ports.length);
    this.sighted = new Int32Array(units.count);
    this.nearness = lease.array(Float32Array, units.count);
    this.attentive = lease.array(Int32Array, units.count);
    this.attentiveMarks = lease.array(Uint8Array, units.count);
    this.#kernels = kernels;
    this.#waters = waters.pointer;
    this.#units = units;
    this.#sight = settings.monsters.sight.max;
    this.#marks = lease.array(Uint8Array, kernels.patchCount(waters.width, waters.height));
    for (const { x, y } of ports) {
      kernels.markAround(waters.pointer, this.#marks.byteOffset, x, y, this.#sight, PORT_NEAR);
      kernels.markAround(waters.pointer, this.#marks.byteOffset, x, y, Math.floor(settings.ports.terrorRadius), PORT_CLOSE);
    }
    this.#portMarks = this.#marks.slice();
  }

  /** Catches up with the ships, forgets the last turn's terror, and lists the attentive. */
  refresh(): void {
    const { x, y, pointer } = this.#units;
    const marks = this.#marks.byteOffset;
    this.ships.moveAll(x, y);
    this.terror.fill(0);
    this.#marks.set(this.#portMarks);
    this.#kernels.markShips(this.#waters, marks, pointer, this.#sight);
    const [ids, idsMarks] = [this.attentive.byteOffset, this.attentiveMarks.byteOffset];
    this.attentiveCount = this.#kernels.listAttentive(this.#waters, marks, pointer, this.nearness.byteOffset, ids, idsMarks);
  }
}
