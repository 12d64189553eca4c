// A scene whose counters say how much slower than an ordinary call each awkward use of the index and the scheduler is.
import { type Engine, type Point, Scheduler, UnitIndex } from "tilesim";
import type { SceneSetUp } from "tilesim/bench";
import { Crowd, drawActors, SIGHT } from "../../src/bench/inputs/crowds.js";
import { slowdown } from "./slowdown.js";

const MANY = 100_000;
const FEW = 100;
const QUERIES = 200;
const FAR_ID = 4_000_000;
const FAR_RADIUS = 200;
const [COMMON, RARE, ABSENT] = [0, 1, 2];
const RARE_UNITS = 10;

function indexCliffs(engine: Engine, seed: string): Record<string, number> {
  const { side, x, y } = new Crowd(MANY, seed);
  const indexOf = (placeOf: (id: number) => Point): UnitIndex => {
    const units = new UnitIndex(engine, { width: side, height: side });
    for (let id = 0; id < MANY; id++) units.add(id, placeOf(id).x, placeOf(id).y, id < RARE_UNITS ? RARE : COMMON);
    return units;
  };
  const pile = { x: side >> 1, y: side >> 1 };
  const [spread, piled] = [indexOf((id) => ({ x: x[id], y: y[id] })), indexOf(() => pile)];
  const anywhere = Array.from({ length: QUERIES }, (_, i) => ({ x: x[MANY - 1 - i], y: y[i] }));
  // These are out of sight of the pile, but near enough to share its cells.
  const besidePile = anywhere.map((_, i) => ({ x: pile.x + SIGHT + 1 + (i % 3), y: pile.y + (i % 7) - 3 }));
  const nearest = (units: UnitIndex, places: Point[], kinds?: number[]) => (): void => {
    for (const place of places) units.nearest(place.x, place.y, { kinds });
  };
  const within = (units: UnitIndex, places: Point[]) => (): void => {
    for (const place of places) units.within(place.x, place.y, SIGHT);
  };
  const ordinary = nearest(spread, anywhere);
  return {
    nearestRare: Math.max(...[RARE, ABSENT].map((kind) => slowdown(nearest(spread, anywhere, [kind]), ordinary))),
    nearestPiled: Math.max(...[anywhere, besidePile].map((places) => slowdown(nearest(piled, places), ordinary))),
    emptyPiled: slowdown(within(piled, besidePile), within(spread, anywhere)),
    withinEachRare: slowdown(
      () => spread.withinEach(FAR_RADIUS, { kinds: [RARE] }),
      () => spread.withinEach(SIGHT),
    ),
  };
}

function schedulerCliffs(engine: Engine, seed: string): Record<string, number> {
  const turnOf = (count: number, change?: (turns: Scheduler) => void): (() => void) => {
    const { speeds, costs } = drawActors(count, seed);
    const turns = new Scheduler(engine);
    for (const [id, speed] of speeds.entries()) turns.add(id, { speed });
    change?.(turns);
    return () =>
      turns.runTurn(
        (id) => costs[id % count],
        () => {},
      );
  };
  const addFar = (turns: Scheduler): void => turns.add(FAR_ID, { speed: 10 });
  const addAndRemove = (turns: Scheduler): void => {
    addFar(turns);
    turns.remove(FAR_ID);
  };
  const poisonAll = (turns: Scheduler): void => {
    for (let id = 0; id < MANY; id++) turns.addEffect(id, { kind: "poison", ticks: Number.POSITIVE_INFINITY });
  };
  return {
    farIdRemoved: slowdown(turnOf(FEW, addAndRemove), turnOf(FEW)),
    farIdInUse: slowdown(turnOf(FEW, addFar), turnOf(FEW)),
    effectOnAll: slowdown(turnOf(MANY, poisonAll), turnOf(MANY)),
  };
}

const scene: SceneSetUp = ({ engine, seed }) => ({
  round(): void {},
  counters: () => ({ ...indexCliffs(engine, seed), ...schedulerCliffs(engine, seed) }),
});

export default scene;
