import { type Flock, TilesimError } from "../../../index.js";
import type { ByteReader, ByteWriter } from "../../../support/bytes.js";

const FIELDS = ["x", "y", "vx", "vy"] as const;
const FLOAT_BYTES = 4;
const MEMBER_BYTES = FIELDS.length * FLOAT_BYTES;

/** Only the members: `Flock.save` would store the land a second time. */
export function writeFlock(writer: ByteWriter, flock: Flock): void {
  const view = new DataView(new ArrayBuffer(flock.size * MEMBER_BYTES));
  for (const [field, name] of FIELDS.entries()) {
    const values = flock[name];
    for (let member = 0; member < values.length; member++)
      view.setFloat32(member * MEMBER_BYTES + field * FLOAT_BYTES, values[member], true);
  }
  writer.bytes(new Uint8Array(view.buffer));
}

export function readFlock(reader: ByteReader, flock: Flock, maxCount: number): void {
  const { buffer, byteOffset, length } = reader.bytes("flock");
  if (length % MEMBER_BYTES !== 0 || length > maxCount * MEMBER_BYTES) throw reader.damaged("a flock has the wrong size");
  const view = new DataView(buffer, byteOffset, length);
  try {
    for (let at = 0; at < length; at += MEMBER_BYTES) {
      const [x, y, vx, vy] = FIELDS.map((_, field) => view.getFloat32(at + field * FLOAT_BYTES, true));
      flock.add(x, y, vx, vy);
    }
  } catch (error) {
    throw error instanceof TilesimError && error.code === "INVALID_ARGUMENT" ? reader.damaged("a fish or a bird is misplaced") : error;
  }
}
