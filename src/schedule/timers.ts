// Timers as numbered rows of one typed array. A hundred thousand objects would lie all over the heap, and each tick would miss the cache.

/** The `ticks` of a timer without end. */
export const ENDLESS = -1;

export interface Timer {
  readonly id: number;
  readonly kind: string;
  /** How many are left, or ENDLESS. A timer at 0 has ended, and every queue skips it. */
  readonly ticks: number;
  /** 0 for a timer that ticks once a turn. */
  readonly everySteps: number;
  /** The step of this turn at whose end it ticks next. */
  readonly step: number;
}

/** A row is known by the index of its first field. */
export const ID = 0;
export const TICKS = 1;
export const EVERY_STEPS = 2;
export const STEP = 3;
const FIELDS = 4;

function withRoom(array: Int32Array, length: number): Int32Array {
  if (length <= array.length) return array;
  const larger = new Int32Array(2 * length);
  larger.set(array);
  return larger;
}

export class TimerTable {
  fields: Int32Array = new Int32Array(0);
  /** Rows that no queue holds any more. */
  readonly free: number[] = [];
  readonly #kinds: string[] = [];

  add({ id, kind, ticks, everySteps, step }: Timer): number {
    const row = this.free.pop() ?? this.#kinds.length * FIELDS;
    this.fields = withRoom(this.fields, row + FIELDS);
    this.fields[row + ID] = id;
    this.fields[row + TICKS] = ticks;
    this.fields[row + EVERY_STEPS] = everySteps;
    this.fields[row + STEP] = step;
    this.#kinds[row / FIELDS] = kind;
    return row;
  }

  kindOf(row: number): string {
    return this.#kinds[row / FIELDS];
  }

  read(row: number): Timer {
    const { fields } = this;
    const kind = this.kindOf(row);
    return { id: fields[row + ID], kind, ticks: fields[row + TICKS], everySteps: fields[row + EVERY_STEPS], step: fields[row + STEP] };
  }

  /** By id and then by kind, so that the order never depends on history. */
  compare(a: number, b: number): number {
    return this.fields[a + ID] - this.fields[b + ID] || (this.kindOf(a) < this.kindOf(b) ? -1 : 1);
  }
}

/** Rows, of which the first `#sorted` are known to be in order. */
export class TimerQueue {
  rows: Int32Array = new Int32Array(0);
  length = 0;
  /** The first row that has not ticked. */
  head = 0;
  #sorted = 0;

  push(row: number): void {
    if (this.length === this.rows.length) this.rows = withRoom(this.rows, this.length + 1);
    this.rows[this.length++] = row;
  }

  markSorted(): void {
    this.#sorted = this.length;
  }

  /** Sorts the rows that came late, and merges them in from the back. */
  sort(table: TimerTable): void {
    if (this.#sorted === this.length) return;
    const { rows } = this;
    const late = Array.from(rows.subarray(this.#sorted, this.length)).sort((a, b) => table.compare(a, b));
    for (let early = this.#sorted, next = late.length; next > 0; ) {
      const to = early + next - 1;
      rows[to] = early > 0 && table.compare(rows[early - 1], late[next - 1]) > 0 ? rows[--early] : late[--next];
    }
    this.markSorted();
  }

  /** Sorts the rows, and gives those of ended timers back to the table. No other queue may hold them. */
  sweep(table: TimerTable): void {
    this.sort(table);
    const { rows } = this;
    const { fields, free } = table;
    let kept = 0;
    for (let i = 0; i < this.length; i++) {
      if (fields[rows[i] + TICKS] === 0) free.push(rows[i]);
      else rows[kept++] = rows[i];
    }
    this.length = this.#sorted = kept;
  }

  clear(): void {
    this.length = this.head = this.#sorted = 0;
  }
}
