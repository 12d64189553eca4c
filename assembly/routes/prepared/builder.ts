// A hierarchy under construction: its first edges, its bookkeeping, and packing it when contraction is over.
//
// A Builder is followed in memory by a Draft per node, the list of remaining nodes, the Nodes, a Search, a list of Shortcuts
// and the Witnesses.
import { NO_SPOT, Spot } from "../../geometry";
import { lookFrom, nodeAt } from "./corners";
import { Edge, Hierarchy, Join, Node } from "./hierarchy";
import { Leg } from "./legs";
import { FORWARD, Label, Search, searchBytes } from "./search";
import { Witnesses, witnessesBytes } from "./witnesses";

/** A node with more edges than this stays in the core. */
export const MAX_DEGREE: i32 = 128;
const SPARE_EDGES: i32 = 2;
const CACHE_LINE: usize = 64;
/** Nodes are listed by square patches, so that those close in the list are close on the map. */
export const PATCH_SIDE: i32 = 32;

/** What is known of a node only while the hierarchy is built. */
@unmanaged
class Draft {
  capacity: i32;
  /** Its edges and the shortcuts that taking it out would add, or 0 if that is not known. */
  score: i32;
  /** The last round in which it lost a neighbour. */
  round: i32;
  /** Its number in the finished hierarchy, and the count of edges before its own there. */
  rank: i32;
  edgesBefore: i32;
}

/** Two edges of the node that is being taken out. */
@unmanaged
export class Shortcut {
  from: Edge;
  to: Edge;
}

@unmanaged
export class Builder {
  hierarchy: Hierarchy;
  search: Search;
  witnesses: Witnesses;
  /** Set when the arena is full, or nothing more can be taken out. */
  stuck: bool;
  remaining: usize;
  remainingCount: i32;
  /** How many of the remaining nodes this round has looked at, and how many of those stay. */
  visited: i32;
  kept: i32;
  round: i32;
  threshold: i32;
  shortcutCount: i32;
  ranked: i32;
  rankedEdges: i32;
  /** The edges before contraction. */
  firstEdges: i32;
  /** Where the next list of edges goes. */
  edgesEnd: usize;

  @inline draft(node: i32): Draft {
    return changetype<Draft>(changetype<usize>(this) + offsetof<Builder>() + node * offsetof<Draft>());
  }

  @inline remainingSlot(index: i32): usize {
    return this.remaining + index * sizeof<i32>();
  }

  @inline shortcut(index: i32): Shortcut {
    return changetype<Shortcut>(this.search.spare + index * offsetof<Shortcut>());
  }

  /** Whether the arena has room for so many more edges, and as many joins. */
  hasRoom(edges: i32): bool {
    const free = this.hierarchy.arenaEnd - this.hierarchy.joinCount * offsetof<Join>() - this.edgesEnd;
    if (free < usize(edges) * (offsetof<Edge>() + offsetof<Join>())) this.stuck = true;
    return !this.stuck;
  }

  /** Moves a node's edges to a new list. */
  reserve(id: i32, capacity: i32): void {
    const node = this.hierarchy.node(id);
    memory.copy(this.edgesEnd, node.edges, node.degree * offsetof<Edge>());
    node.edges = this.edgesEnd;
    this.edgesEnd += capacity * offsetof<Edge>();
    this.draft(id).capacity = capacity;
  }

  /** Adds an edge, in place of any to the same target. */
  connect(id: i32, target: i32, weight: i32, leg: Leg): void {
    const node = this.hierarchy.node(id);
    const index = node.indexOf(target);
    if (index === this.draft(id).capacity) this.reserve(id, index * 2);
    if (index === node.degree) node.degree++;
    node.edge(index).set(target, weight, leg);
  }

  rank(id: i32): void {
    this.draft(id).rank = ++this.ranked;
    this.draft(id).edgesBefore = this.rankedEdges;
    this.rankedEdges += this.hierarchy.node(id).degree;
  }
}

/** With a cache line more, since the Witnesses begin on one. */
function shortcutsBytes(nodes: i32): usize {
  const degree = min(nodes + 16, MAX_DEGREE);
  return usize((degree * degree) >> 1) * offsetof<Shortcut>() + CACHE_LINE;
}

export function hierarchyBuilderBytes(nodes: i32): f64 {
  const scratch = offsetof<Builder>() + searchBytes(nodes) + shortcutsBytes(nodes) + witnessesBytes(nodes);
  return f64(scratch) + f64(nodes) * (offsetof<Draft>() + sizeof<i32>() + offsetof<Node>());
}

export function openHierarchyBuilder(builder: Builder, hierarchy: Hierarchy, arena: usize, arenaBytes: usize): void {
  builder.hierarchy = hierarchy;
  builder.remaining = changetype<usize>(builder.draft(hierarchy.nodeCount));
  builder.round = 1;
  builder.edgesEnd = arena;
  hierarchy.arenaEnd = arena + arenaBytes;
  hierarchy.nodes = builder.remainingSlot(hierarchy.nodeCount);
  builder.search = Search.at(changetype<usize>(hierarchy.node(hierarchy.nodeCount)), hierarchy.nodeCount);
  builder.witnesses = changetype<Witnesses>((builder.search.spare + shortcutsBytes(hierarchy.nodeCount)) & ~(CACHE_LINE - 1));
  builder.witnesses.hierarchy = hierarchy;
}

/** A task for each patch, in order, to and fro across the map: gives each of its nodes an edge to every node in sight. */
export function connectNodes(patch: i32, _thread: i32, builder: Builder): void {
  const hierarchy = builder.hierarchy;
  const terrain = hierarchy.terrain;
  const search = builder.search;
  const across = (terrain.width + PATCH_SIDE - 1) / PATCH_SIDE;
  const down = patch / across;
  const along = (patch % across) * PATCH_SIDE;
  for (let index = 0; index < PATCH_SIDE * PATCH_SIDE && !builder.stuck; index++) {
    const x = down & 1 ? terrain.width - 1 - along - index / PATCH_SIDE : along + index / PATCH_SIDE;
    const y = down * PATCH_SIDE + (index % PATCH_SIDE);
    const id = terrain.inland(x, y, 0) ? nodeAt(hierarchy, x, y) : -1;
    if (id < 0) continue;
    search.begin(0);
    // Its own label comes first, so that it gets no edge to itself round a wrapped map.
    search.mark(Label.idOf(id, FORWARD), 0, null, 0);
    lookFrom(hierarchy, search, FORWARD, Spot.at(x, y), NO_SPOT);
    const degree = search.last - 1;
    builder.stuck = search.failed;
    if (!builder.hasRoom(degree + SPARE_EDGES)) return;
    builder.firstEdges += degree;
    builder.reserve(id, degree + SPARE_EDGES);
    const node = hierarchy.node(id);
    for (; node.degree < degree; node.degree++) {
      const seen = search.label(search.last - node.degree);
      node.edge(node.degree).set(seen.node, seen.distance, seen.leg);
    }
    store<i32>(builder.remainingSlot(builder.remainingCount++), id);
  }
}

export function firstEdges(builder: Builder): i32 {
  return builder.firstEdges;
}

/** Makes the remaining nodes the core. Returns the bytes that the packed graph needs. */
export function closeCore(builder: Builder): f64 {
  const hierarchy = builder.hierarchy;
  hierarchy.firstCore = builder.ranked + 1;
  for (let index = 0; index < builder.remainingCount; index++) {
    if (index < builder.kept || index >= builder.visited) builder.rank(load<i32>(builder.remainingSlot(index)));
  }
  const nodeBytes = (hierarchy.nodeCount + 1) * offsetof<Node>();
  return f64(usize(nodeBytes + builder.rankedEdges * offsetof<Edge>() + hierarchy.joinCount * offsetof<Join>()));
}

/**
 * A task for each row, in order: copies its nodes to the packed graph, numbered by rank, so that the busy ones share the cache.
 * The last row moves the joins over, after which the builder and its arena may go.
 */
export function packNodes(y: i32, _thread: i32, builder: Builder, graph: usize, graphBytes: usize): void {
  const hierarchy = builder.hierarchy;
  const edges = graph + (hierarchy.nodeCount + 1) * offsetof<Node>();
  for (let x = 0; x < hierarchy.terrain.width; x++) {
    const id = nodeAt(hierarchy, x, y);
    if (id < 0) continue;
    const draft = builder.draft(id);
    const packed = changetype<Node>(graph + draft.rank * offsetof<Node>());
    packed.edges = edges + draft.edgesBefore * offsetof<Edge>();
    for (let edge = hierarchy.node(id).edge(0); packed.degree < hierarchy.node(id).degree; edge = edge.next) {
      packed.edge(packed.degree++).set(builder.draft(edge.target).rank, edge.weight, edge.leg);
    }
    store<i32>(hierarchy.cell(x, y), ~draft.rank);
  }
  if (y < hierarchy.terrain.height - 1) return;
  const joinBytes = hierarchy.joinCount * offsetof<Join>();
  memory.copy(graph + graphBytes - joinBytes, hierarchy.arenaEnd - joinBytes, joinBytes);
  hierarchy.nodes = graph;
  hierarchy.arenaEnd = graph + graphBytes;
}
