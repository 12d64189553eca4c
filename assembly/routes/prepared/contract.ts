// Contracts the graph, in rounds.
//
// A round goes through the remaining nodes patch by patch. It takes out each one with few enough edges and shortcuts, unless a neighbour
// went in the same round, and it grows less choosy whenever few qualify. A shortcut is needed unless there is a witness: another way
// nearby between its ends that is no heavier. Contraction may stop at any point, which only leaves a larger core.
import { Builder, MAX_DEGREE } from "./builder";
import { Edge, FAR, Hierarchy, Node } from "./hierarchy";
import { Leg, Legs } from "./legs";
import { SOURCES } from "./witnesses";

const NEVER: i32 = i32.MAX_VALUE;
const MAX_THRESHOLD: i32 = 1000;
/** A round that takes out less than one node in this many raises the threshold. */
const SLOW_ROUND: i32 = 50;
/** Guesses a score from the degree, which spares searches for nodes that are unlikely to qualify. */
const SCORE_PER_EDGE: i32 = 2;

function moveEdge(from: Edge, to: Edge): void {
  to.set(from.target, from.weight, from.leg);
}

function sortEdges(node: Node): void {
  for (let sorted = 1; sorted < node.degree; sorted++) {
    const target = node.edge(sorted).target;
    const weight = node.edge(sorted).weight;
    const leg = node.edge(sorted).leg;
    let index = sorted;
    for (; index > 0 && weight < node.edge(index - 1).weight; index--) moveEdge(node.edge(index - 1), node.edge(index));
    node.edge(index).set(target, weight, leg);
  }
}

/** Lists the shortcuts that taking a node out needs, and returns its score. */
function planShortcuts(builder: Builder, id: i32): i32 {
  const node = builder.hierarchy.node(id);
  if (node.degree > MAX_DEGREE) return NEVER;
  sortEdges(node);
  if (node.degree > 0 && node.edge(node.degree - 1).weight >= FAR / 2) return NEVER;
  builder.shortcutCount = 0;
  const witnesses = builder.witnesses;
  if (node.degree > 1) witnesses.gather(id);
  for (let first = 0; first < node.degree - 1 && builder.shortcutCount + node.degree <= builder.threshold; first++) {
    if (first % SOURCES === 0) witnesses.measure(node, first);
    for (let index = first + 1; index < node.degree; index++) {
      const shortcut = builder.shortcut(builder.shortcutCount);
      shortcut.from = node.edge(first);
      shortcut.to = node.edge(index);
      builder.shortcutCount += i32(witnesses.distance(first, index) > shortcut.from.weight + shortcut.to.weight);
    }
  }
  return builder.shortcutCount + node.degree;
}

function joinLegs(hierarchy: Hierarchy, first: Leg, second: Leg): Leg {
  let leg = Legs.merge(first, second);
  if (leg) return leg;
  leg = Legs.join(hierarchy.joinCount++);
  hierarchy.join(leg).first = first;
  hierarchy.join(leg).second = second;
  return leg;
}

/** Takes out a node whose shortcuts were just planned, if the arena has room for every neighbour's list to move and double. */
function takeOut(builder: Builder, id: i32): bool {
  const hierarchy = builder.hierarchy;
  const node = hierarchy.node(id);
  const end = node.edge(node.degree);
  let worst = 0;
  for (let edge = node.edge(0); edge !== end; edge = edge.next) worst += 4 * (hierarchy.node(edge.target).degree + node.degree);
  if (!builder.hasRoom(worst)) return false;

  for (let edge = node.edge(0); edge !== end; edge = edge.next) {
    const neighbour = hierarchy.node(edge.target);
    const back = neighbour.edge(neighbour.indexOf(id));
    moveEdge(neighbour.edge(--neighbour.degree), back);
    builder.draft(edge.target).score = 0;
    builder.draft(edge.target).round = builder.round;
  }
  for (let index = 0; index < builder.shortcutCount; index++) {
    const from = builder.shortcut(index).from;
    const to = builder.shortcut(index).to;
    const leg = joinLegs(hierarchy, Legs.reverse(from.leg), to.leg);
    builder.connect(from.target, to.target, from.weight + to.weight, leg);
    builder.connect(to.target, from.target, from.weight + to.weight, Legs.reverse(leg));
  }
  builder.rank(id);
  return true;
}

function tryToTakeOut(builder: Builder, id: i32): bool {
  const draft = builder.draft(id);
  if (draft.round === builder.round || max(draft.score, builder.hierarchy.node(id).degree * SCORE_PER_EDGE) > builder.threshold)
    return false;
  draft.score = planShortcuts(builder, id);
  return draft.score <= builder.threshold && takeOut(builder, id);
}

function endRound(builder: Builder): void {
  if ((builder.visited - builder.kept) * SLOW_ROUND < builder.visited) builder.threshold += 2 + (builder.threshold >> 2);
  if (builder.threshold > MAX_THRESHOLD) builder.stuck = true;
  builder.remainingCount = builder.kept;
  builder.visited = 0;
  builder.kept = 0;
  builder.round++;
}

/** Contracts until `coreSize` nodes remain or about `work` edges were looked at. Returns how many remain. */
export function contractNodes(builder: Builder, coreSize: i32, work: i32): i32 {
  const nodeCount = builder.hierarchy.nodeCount;
  const witnesses = builder.witnesses;
  for (witnesses.work = 0; witnesses.work < work && nodeCount - builder.ranked > coreSize && !builder.stuck; witnesses.work++) {
    const id = load<i32>(builder.remainingSlot(builder.visited++));
    if (!tryToTakeOut(builder, id)) store<i32>(builder.remainingSlot(builder.kept++), id);
    if (builder.visited === builder.remainingCount) endRound(builder);
  }
  return nodeCount - builder.ranked;
}

export function isStuck(builder: Builder): bool {
  return builder.stuck;
}
