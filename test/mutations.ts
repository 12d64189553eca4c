import { crc32 } from "node:zlib";
import { Random, TilesimError } from "../src/index.js";

const AWKWARD = [
  "0",
  "-1",
  "0.5",
  "1e999",
  "99999999999",
  "null",
  '"',
  "{",
  "}",
  "[",
  "]",
  ",",
  ";",
  " ",
  "\n",
  "\0",
  "é",
  "__proto__",
  "constructor",
];

function mutateOnce(bytes: Buffer, random: Random) {
  const at = random.int(bytes.length + 1);
  const [before, after] = [bytes.subarray(0, at), bytes.subarray(at)];
  const span = random.between(1, 24);
  const awkward = random.pick(AWKWARD);
  const edits = [
    () => before,
    () => Buffer.concat([before, after.subarray(span)]),
    () => Buffer.concat([before, after.subarray(0, span), after]),
    () => Buffer.concat([before, Buffer.of(random.int(256)), after.subarray(1)]),
    () => Buffer.concat([before, Buffer.from(awkward), after]),
    () => Buffer.concat([before, Buffer.from(after.toString("latin1").replace(/\d+/, awkward), "latin1")]),
    () => Buffer.concat([before, Buffer.from(after.toString("latin1").replace(/[a-z_]{2,}/i, awkward), "latin1")]),
  ];
  return random.pick(edits)();
}

/** Gives a save the checksum of its altered contents, so that the reader behind the checksum is tried too. */
export function resealed(bytes: Uint8Array) {
  const sealed = Buffer.from(bytes);
  if (sealed.length >= 4) sealed.writeUInt32LE(crc32(sealed.subarray(0, -4)), sealed.length - 4);
  return new Uint8Array(sealed);
}

/** Feeds `read` seeded mutations of a sample. Each must give a result or our own error. Set MUTATIONS for a longer run. */
export async function expectSurvivesMutations<Sample extends string | Uint8Array>(
  sample: Sample,
  read: (mutated: Sample) => unknown,
  count = 200,
) {
  const random = new Random(process.env.TEST_SEED ?? 1);
  let refused = 0;
  for (let i = 0; i < Number(process.env.MUTATIONS ?? count); i++) {
    let bytes = Buffer.from(sample);
    for (let edits = random.between(1, 3); edits > 0; edits--) bytes = mutateOnce(bytes, random);
    try {
      await read((typeof sample === "string" ? bytes.toString() : new Uint8Array(bytes)) as Sample);
    } catch (error) {
      if (!(error instanceof TilesimError)) throw new Error(`Mutation ${i} gave a foreign error`, { cause: error });
      refused++;
    }
  }
  return { refused };
}
