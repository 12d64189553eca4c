import fc from "fast-check";
import { expect, test } from "vitest";
import { createEngine, Random, Scheduler } from "../../src/index.js";
import { failure } from "../helpers.js";

const engine = await createEngine();

const inBatches = (scheduler, act, onTick) =>
  scheduler.runTurnInBatches((ids, costs, step) => {
    for (const [i, id] of ids.entries()) costs[i] = act(id, step);
  }, onTick);

function trio() {
  const scheduler = new Scheduler(engine);
  for (const id of [0, 1, 2]) scheduler.add(id, { speed: 2 });
  return scheduler;
}

function batchesOfTurn(scheduler) {
  const batches = [];
  scheduler.runTurnInBatches((ids, costs, step) => {
    batches.push(`${step}: ${ids}`);
    costs.fill(1);
  });
  return batches;
}

test("batches give the actions, ticks and state of runTurn, from any place in a turn", () => {
  const rules = fc.constantFrom({}, { minCost: 3 }, { jitter: { seed: 1 } });
  const property = fc.property(fc.nat(), fc.constantFrom(5, 150, 3000), fc.constantFrom(1, 3, 900), rules, (seed, actors, gap, options) => {
    const play = (runTurn) => {
      using scheduler = new Scheduler(engine, options);
      const random = new Random(seed);
      const trace = [];
      const act = (id, step) => trace.push(id, step) && random.between(1, 1 + (seed % 20));
      const onTick = (...tick) => trace.push(...tick);
      for (let id = 0; id < actors * gap; id += gap) {
        scheduler.add(id, { speed: random.int(12), ap: random.between(-9, 3) });
        if (random.chance(0.1)) scheduler.addEffect(id, { kind: "poison", ticks: 3, everySteps: random.pick([undefined, 4]) });
      }
      for (let turn = 0; turn < 3; turn++) {
        for (let early = random.int(4); early > 0 && scheduler.next(onTick) >= 0; early--) if (early > 1) scheduler.spend(2);
        runTurn(scheduler, act, onTick);
      }
      return `${trace} ${scheduler.save()}`;
    };
    expect(play(inBatches)).toBe(play((scheduler, act, onTick) => scheduler.runTurn(act, onTick)));
  });
  fc.assert(property, { numRuns: 40 });
});

test("a removed actor pays nothing, a stunned one may skip its action, and the roster may grow meanwhile", () => {
  const scheduler = trio();
  scheduler.runTurnInBatches((ids, costs, step) => {
    if (step > 0) return;
    scheduler.remove(1);
    scheduler.add(1, { speed: 2 });
    scheduler.setAp(2, -5);
    scheduler.add(100_000, { speed: 2 });
    expect([...ids]).toEqual([0, 1, 2]);
    costs.set([7, 7, 0]);
  });
  expect([0, 1, 2].map((id) => scheduler.ap(id))).toEqual([-5, 0, -3]);
});

test.each([
  [() => JSON.parse("{"), SyntaxError],
  [(costs) => costs.set([1, 1]), failure("INVALID_ARGUMENT", /costs\[2\], the cost of actor 2, .* but is 0/)],
  [(costs) => costs.set([1, 10_001, 1]), failure("INVALID_ARGUMENT", /actor 1/)],
  [(costs) => costs.fill(-1), failure("INVALID_ARGUMENT", /actor 0/)],
  [(_, scheduler) => scheduler.next(), failure("INVALID_STATE")],
])("a mistake charges nobody, and the step is offered again, also by a save (%#)", (mistake, error) => {
  const scheduler = trio();
  expect(() => scheduler.runTurnInBatches((_, costs) => mistake(costs, scheduler))).toThrow(error);
  for (const again of [Scheduler.load(engine, scheduler.save()), scheduler]) expect(batchesOfTurn(again)).toEqual(["0: 0,1,2", "1: 0,1,2"]);
});

test("a save loads after a batch has woken an actor with the most AP, which then gains one more", () => {
  using scheduler = new Scheduler(engine);
  scheduler.add(0, { speed: 1 });
  scheduler.add(1, { speed: 1, ap: -5 });
  scheduler.runTurnInBatches((_, costs) => {
    scheduler.setAp(1, 10_000);
    costs.fill(1);
  });
  using loaded = Scheduler.load(engine, scheduler.save());
  expect([loaded.ap(1), loaded.save()]).toEqual([10_001, scheduler.save()]);
});

test("a callback may dispose of the scheduler", () => {
  const scheduler = trio();
  expect(() => scheduler.runTurnInBatches(() => scheduler.dispose())).toThrow(failure("DISPOSED"));
});

test("an effect that is renewed again and again ticks once", () => {
  const scheduler = trio();
  for (let i = 0; i < 1000; i++) scheduler.addEffect(i % 3, { kind: "haste", ticks: i + 1 });
  const ticks = [];
  scheduler.runTurn(
    () => 1,
    (id, _, left) => ticks.push(`${id}: ${left}`),
  );
  expect(ticks).toEqual(["0: 999", "1: 997", "2: 998"]);
});

test("steps on either side of 127, where the scan changes from bytes to words, follow the same rule", () => {
  using scheduler = new Scheduler(engine);
  const actors = Array.from({ length: 144 }, (_, id) => ({ speed: 121 + (id % 12), ap: -120 - Math.floor(id / 12) }));
  for (const [id, actor] of actors.entries()) scheduler.add(id, actor);
  const acted = actors.map((): number[] => []);
  scheduler.runTurnInBatches((ids, costs, step) => {
    for (const id of ids) acted[id].push(step);
    costs.fill(1);
  });
  expect(acted).toEqual(actors.map(({ speed, ap }) => Array.from({ length: Math.max(0, speed + ap) }, (_, i) => i - ap)));
});
