// A grid's links: a hash table with chaining, in which each link is chained under both its tiles.
// A removed link keeps its record until the façade moves the rest to a fresh table.

export const REMOVED: i32 = -1;

/** Kinds of link, by the ordinary step that it replaces. */
export const SIDE_LINK: i32 = 0;
export const DIAGONAL_LINK: i32 = 1;
export const PORTAL: i32 = 2;

const HASH_FACTOR: u32 = 0x9e3779b1;
/** Dearer links are tallied as this, since no tile costs more. */
const DEAREST_TALLIED: i32 = 255;
const TALLY_BYTES: i32 = 2 * (DEAREST_TALLIED + 1) * sizeof<i32>();

@unmanaged
export class Link {
  from: i32;
  to: i32;
  /** 0 forbids the step. */
  cost: i32;
  kind: i32;
  /** A chain also holds the links of other tiles with the same hash. */
  nextOut: Link | null;
  nextIn: Link | null;
  nextOfKind: Link | null;
}

/** Followed by the tally of costs of each kind of step link, two chains for each bucket, and the records. */
@unmanaged
export class Links {
  shift: u32;
  records: usize;
  used: i32;
  /** The links that are not removed: all, those that forbid a step, and those between tiles that are not neighbours. */
  count: i32;
  forbidding: i32;
  portals: i32;
  /** Those that could join two regions: diagonals and portals that forbid nothing. */
  joining: i32;
  firstDiagonal: Link | null;
  firstPortal: Link | null;
  /** The lowest cost of a side link and of a diagonal one. */
  cheapestSide: i32;
  cheapestDiagonal: i32;

  @inline record(index: i32): Link {
    return changetype<Link>(this.records + index * offsetof<Link>());
  }

  /** The chain that holds the links from a tile, or those into it. */
  @inline chain(spot: i32, inward: bool): Link | null {
    return load<Link | null>(this.head(spot, inward));
  }

  /** The cost of a link, or REMOVED if there is none. */
  cost(from: i32, to: i32): i32 {
    const link = this.find(from, to);
    return link ? link.cost : REMOVED;
  }

  /** There must be room for one more record. */
  set(from: i32, to: i32, cost: i32, kind: i32): void {
    const known = this.find(from, to);
    const link = known ? known : this.add(from, to, kind);
    this.tally(link, -1);
    link.cost = cost;
    this.tally(link, 1);
    this.cheapestSide = this.cheapestOf(SIDE_LINK);
    this.cheapestDiagonal = this.cheapestOf(DIAGONAL_LINK);
  }

  private find(from: i32, to: i32): Link | null {
    let link = this.chain(from, false);
    while (link && (link.from !== from || link.to !== to)) link = link.nextOut;
    return link;
  }

  private add(from: i32, to: i32, kind: i32): Link {
    const link = this.record(this.used++);
    link.from = from;
    link.to = to;
    link.cost = REMOVED;
    link.kind = kind;
    link.nextOut = this.chain(from, false);
    link.nextIn = this.chain(to, true);
    store<Link>(this.head(from, false), link);
    store<Link>(this.head(to, true), link);
    link.nextOfKind = kind === PORTAL ? this.firstPortal : this.firstDiagonal;
    if (kind === PORTAL) this.firstPortal = link;
    if (kind === DIAGONAL_LINK) this.firstDiagonal = link;
    return link;
  }

  private tally(link: Link, change: i32): void {
    if (link.cost === REMOVED) return;
    this.count += change;
    if (link.cost === 0) this.forbidding += change;
    else if (link.kind !== SIDE_LINK) this.joining += change;
    if (link.kind === PORTAL) {
      this.portals += change;
    } else {
      const slot = this.tallySlot(link.kind, min(link.cost, DEAREST_TALLIED));
      store<i32>(slot, load<i32>(slot) + change);
    }
  }

  private cheapestOf(kind: i32): i32 {
    let cost = 1;
    while (cost <= DEAREST_TALLIED && load<i32>(this.tallySlot(kind, cost)) === 0) cost++;
    return cost > DEAREST_TALLIED ? u16.MAX_VALUE : cost;
  }

  @inline private tallySlot(kind: i32, cost: i32): usize {
    return changetype<usize>(this) + offsetof<Links>() + ((2 * cost + kind) << 2);
  }

  @inline private head(spot: i32, inward: bool): usize {
    const bucket = (<u32>spot * HASH_FACTOR) >> this.shift;
    return changetype<usize>(this) + offsetof<Links>() + TALLY_BYTES + ((2 * bucket + <u32>inward) << 2);
  }
}

function recordsOffset(capacity: i32): i32 {
  return offsetof<Links>() + TALLY_BYTES + 2 * capacity * sizeof<usize>();
}

/** The capacity is a power of two, from 2. */
export function linksBytes(capacity: i32): i32 {
  return recordsOffset(capacity) + capacity * offsetof<Link>();
}

export function openLinks(links: Links, capacity: i32): void {
  links.shift = clz(capacity) + 1;
  links.records = changetype<usize>(links) + recordsOffset(capacity);
}

export function linkRecordsUsed(links: Links): i32 {
  return links.used;
}

export function linkCost(links: Links, from: i32, to: i32): i32 {
  return links.cost(from, to);
}

export function linkEnd(links: Links, record: i32, far: bool): i32 {
  return far ? links.record(record).to : links.record(record).from;
}
