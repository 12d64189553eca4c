const MULTIPLIERS = [0x85ebca6b, 0xc2b2ae35];
const WORD_BYTES = 4;

function mix(state: number, word: number, multiplier: number): number {
  const product = Math.imul(state ^ word, multiplier);
  return product ^ (product >>> 15);
}

/** 64 bits as 16 hexadecimal digits. It tells worlds apart, and is no defence against a forger. */
export function hashBytes(parts: readonly Uint8Array[]): string {
  const [first, second] = MULTIPLIERS;
  let low = second;
  let high = first;
  for (const bytes of parts) {
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    const wordsEnd = bytes.length - (bytes.length % WORD_BYTES);
    for (let at = 0; at < bytes.length; at += at < wordsEnd ? WORD_BYTES : 1) {
      low = mix(low, at < wordsEnd ? view.getInt32(at, true) : bytes[at], first);
      high = mix(high, low, second);
    }
    low = mix(low ^ bytes.length, high, first);
  }
  return [high, low].map((word) => (word >>> 0).toString(16).padStart(2 * WORD_BYTES, "0")).join("");
}
