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
  /** Portals and diagonals are each in a list too, while they forbid nothing and are not removed. */
  nextOfKind: Link | null;
  previousOfKind: Link | null;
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
    if (kind !== SIDE_LINK && link.cost > 0) this.delist(link);
    if (kind !== SIDE_LINK && cost > 0) this.enlist(link);
    this.tally(link, -1);
    link.cost = cost;
    this.tally(link, 1);
    this.cheapestSide = this.cheapestOf(SIDE_LINK);
    this.cheapestDiagonal = this.cheapestOf(DIAGONAL_LINK);
  }

  /** It is in both chains or in neither, so the shorter one bounds the work: one tile may be a hub with thousands. */
  private find(from: i32, to: i32): Link | null {
    let outward = this.chain(from, false);
    let inward = this.chain(to, true);
    while (outward && inward) {
      if (outward.from === from && outward.to === to) return outward;
      if (inward.from === from && inward.to === to) return inward;
      outward = outward.nextOut;
      inward = inward.nextIn;
    }
    return null;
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
    return link;
  }

  private enlist(link: Link): void {
    this.join(link.kind, link, link.kind === PORTAL ? this.firstPortal : this.firstDiagonal);
    this.join(link.kind, null, link);
  }

  private delist(link: Link): void {
    this.join(link.kind, link.previousOfKind, link.nextOfKind);
  }

  /** Makes one link follow another in their kind's list. Null stands for its two ends. */
  private join(kind: i32, previous: Link | null, next: Link | null): void {
    if (next) next.previousOfKind = previous;
    if (previous) previous.nextOfKind = next;
    else if (kind === PORTAL) this.firstPortal = next;
    else this.firstDiagonal = next;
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
