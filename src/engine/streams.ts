// Deflate finds few repeats in WebAssembly, because like code uses unlike locals and field offsets. So the inlined copy is dealt
// into three streams first: locals, offsets and all the rest, which saves a seventh of its compressed size.
//
// A byte's role is guessed from the bytes before it, with no parsing. A wrong guess costs a little compression and nothing
// else, since joining makes the same guesses as splitting.

// The first three roles have a stream each, and the others go with the opcodes.
const OPCODE = 0;
const LOCAL = 1;
const OFFSET = 2;
const ALIGNMENT = 3;
const SIMD_OPCODE = 4;
const CONSTANT = 5;

const LOCAL_GET = 0x20;
const LOCAL_TEE = 0x22;
const FIRST_LOAD = 0x28;
const LAST_STORE = 0x3e;
const I32_CONST = 0x41;
const SIMD_PREFIX = 0xfd;
const LAST_SIMD_STORE = 0x0b;

function roleAfter(role: number, byte: number): number {
  if (role === ALIGNMENT) return OFFSET;
  if (role !== OPCODE) return role === SIMD_OPCODE && byte <= LAST_SIMD_STORE ? ALIGNMENT : OPCODE;
  if (byte >= LOCAL_GET && byte <= LOCAL_TEE) return LOCAL;
  if (byte >= FIRST_LOAD && byte <= LAST_STORE) return ALIGNMENT;
  return byte === I32_CONST ? CONSTANT : byte === SIMD_PREFIX ? SIMD_OPCODE : OPCODE;
}

/** Returns the streams one after another, and where each starts. */
export function splitStreams(wasm: Uint8Array): { streams: Uint8Array; starts: number[] } {
  const dealt: number[][] = [[], [], []];
  let role = OPCODE;
  for (const byte of wasm) {
    dealt[role > OFFSET ? OPCODE : role].push(byte);
    role = roleAfter(role, byte);
  }
  return { streams: Uint8Array.from(dealt.flat()), starts: [0, dealt[OPCODE].length, wasm.length - dealt[OFFSET].length] };
}

export function joinStreams(streams: Uint8Array, starts: readonly number[]): Uint8Array<ArrayBuffer> {
  const wasm = new Uint8Array(streams.length);
  const next = [...starts];
  for (let at = 0, role = OPCODE; at < wasm.length; at++) {
    wasm[at] = streams[next[role > OFFSET ? OPCODE : role]++];
    role = roleAfter(role, wasm[at]);
  }
  return wasm;
}
