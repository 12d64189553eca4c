import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { createEngine, Random, Scheduler } from "../../src/index.js";
import { failure, projectPath } from "../helpers.js";
import { expectSurvivesMutations, resealed } from "../mutations.js";
import { LiteralScheduler } from "../reference/scheduler.js";

const engine = await createEngine();

function schedulerOf(actors, options = {}) {
  const scheduler = new Scheduler(engine, options);
  for (const [id, actor] of actors.entries()) scheduler.add(id, actor);
  return scheduler;
}

function actionsOfTurn(scheduler, costOf) {
  const actions = [];
  scheduler.runTurn((id, step) => {
    actions.push([id, step]);
    return costOf(id);
  });
  return actions;
}

describe("the rules", () => {
  test("give the worked examples", () => {
    const scheduler = schedulerOf([
      { speed: 12, ap: -7 },
      { speed: 9, ap: -1 },
    ]);
    expect(actionsOfTurn(scheduler, (id) => [17, 11][id]).join(" ")).toBe("1,1 0,7");
    expect([scheduler.ap(0), scheduler.ap(1), scheduler.turn]).toEqual([-12, -3, 1]);
    expect(actionsOfTurn(schedulerOf([{ speed: 15 }, { speed: 0 }]), () => 3).join(" ")).toBe("0,0 0,3 0,6 0,9 0,12");
    const lastSteps = new Map(actionsOfTurn(schedulerOf([12, 13, 8, 7].map((speed) => ({ speed }))), () => 1));
    expect([...lastSteps.values()]).toEqual([11, 12, 7, 6]);
  });

  test("hold at the limits without overflow", () => {
    const scheduler = schedulerOf([{ speed: 10_000, ap: -9999 }]);
    scheduler.add(2 ** 22 - 1, { speed: 10_000, ap: 10_000 });
    const stunAndPay = (id) => {
      if (id === 0) scheduler.setAp(0, -10_000);
      return 10_000;
    };
    expect(actionsOfTurn(scheduler, stunAndPay).join(" ")).toBe("4194303,0 4194303,1 0,9999");
    expect([scheduler.ap(0), scheduler.ap(2 ** 22 - 1)]).toEqual([-19_999, 0]);
  });

  test("jitter costs by one either way, never below the minimum", () => {
    const gaps = (cost, options) => {
      const steps = actionsOfTurn(schedulerOf([{ speed: 2000 }], options), () => cost).map(([, step]) => step);
      return steps.slice(1).map((step, index) => step - steps[index]);
    };
    const jitter = { seed: 4 };
    expect(new Set(gaps(5, { jitter }))).toEqual(new Set([4, 5, 6]));
    expect(new Set(gaps(1, { jitter }))).toEqual(new Set([1, 2]));
    expect(new Set(gaps(1, { jitter, minCost: 4 }))).toEqual(new Set([4]));
    expect(gaps(5, { jitter })).toEqual(gaps(5, { jitter }));
    expect(gaps(5, { jitter })).not.toEqual(gaps(5, { jitter: { seed: 5 } }));
  });

  test("burn step effects sooner on a fast actor", () => {
    const scheduler = schedulerOf([{ speed: 5 }, { speed: 20 }]);
    for (const id of [0, 1]) scheduler.addEffect(id, { kind: "poison", ticks: 3, everySteps: 5 });
    scheduler.runTurn(() => 10);
    expect([scheduler.effects(0), scheduler.effects(1)]).toEqual([[{ kind: "poison", ticks: 2, everySteps: 5 }], []]);
  });
});

/** Plays turns in which every callback meddles at random, and records all that can be seen. */
function playMeddling(first, seed, ids, runTurn) {
  const random = new Random(seed);
  const game = { scheduler: first };
  const trace = [];
  const actor = () => ({ speed: random.int(14), ap: random.between(-9, 4) });
  const kind = () => random.pick(["haste", "poison"]);
  const meddle = (self) => {
    const id = random.chance(0.3) ? self : random.pick(ids);
    const { scheduler } = game;
    if (!scheduler.has(id)) return scheduler.add(id, actor());
    trace.push(`ap ${id} ${scheduler.ap(id)}`);
    random.pick([
      () => scheduler.remove(id),
      () => scheduler.setAp(id, random.between(-6, 2)),
      () => scheduler.setAp(id, 0),
      () => scheduler.setSpeed(id, random.int(14)),
      () => scheduler.addEffect(id, { kind: kind(), ticks: random.between(1, 4), everySteps: random.pick([undefined, 1, 3, 16]) }),
      () => scheduler.removeEffect(id, kind()),
    ])();
  };
  const act = (id, step) => {
    trace.push(`act ${id} ${step}`);
    while (random.chance(0.4)) meddle(id);
    return random.between(1, 9);
  };
  const onTick = (id, kind, left) => {
    trace.push(`tick ${id} ${kind} ${left}`);
    while (random.chance(0.3)) meddle(id);
  };
  for (const id of ids) if (random.chance(0.6)) first.add(id, actor());
  for (let turn = 0; turn < 6; turn++) {
    runTurn(game, act, onTick);
    trace.push(ids.map((id) => game.scheduler.has(id) && game.scheduler.ap(id)).join());
    meddle(ids[0]);
  }
  game.scheduler.dispose?.();
  return trace;
}

describe("against a literal loop, with callbacks that meddle", () => {
  const push = (game, act, onTick) => game.scheduler.runTurn(act, onTick);
  const pullThrough = (pause) => (game, act, onTick) => {
    for (let id = game.scheduler.next(onTick); id >= 0; id = game.scheduler.next(onTick)) {
      const cost = act(id, game.scheduler.step);
      pause(game);
      game.scheduler.spend(cost);
      pause(game);
    }
    pause(game);
  };
  const reload = (game) => {
    using old = game.scheduler;
    game.scheduler = Scheduler.load(engine, old.save());
  };

  test.each([
    ["runTurn", push, 200, 20_000, 60],
    ["runTurn over few ids", push, 8, 200, 300],
    ["the pull form", pullThrough(() => {}), 30, 9000, 60],
    ["saving and loading at every action", pullThrough(reload), 8, 200, 100],
  ])("%s", (_, runTurn, maxLength, maxId, numRuns) => {
    const idLists = fc.uniqueArray(fc.noBias(fc.nat(maxId)), { minLength: 1, maxLength, size: "max" });
    const property = fc.property(fc.nat(), idLists, (seed, ids) => {
      expect(playMeddling(new Scheduler(engine), seed, ids, runTurn)).toEqual(playMeddling(new LiteralScheduler(), seed, ids, push));
    });
    fc.assert(property, { numRuns });
  });
});

describe("mistakes", () => {
  test.each([
    [() => JSON.parse("{"), SyntaxError],
    [() => 0, failure("INVALID_ARGUMENT", /cost.*1 to 10000, but is 0/)],
    [() => undefined, failure("INVALID_ARGUMENT", /cost.*undefined/)],
    [(scheduler) => scheduler.runTurn(() => 1), failure("INVALID_STATE")],
  ])("in a callback leave the same action on offer, uncharged (%#)", (mistake, error) => {
    const scheduler = schedulerOf([{ speed: 2 }, { speed: 2 }]);
    expect(() => scheduler.runTurn((id) => (id === 1 ? mistake(scheduler) : 1))).toThrow(error);
    expect([scheduler.ap(1), scheduler.turn]).toEqual([0, 0]);
    expect(actionsOfTurn(scheduler, () => 1).join(" ")).toBe("1,0 0,1 1,1");
  });

  test("get clear errors", () => {
    const scheduler = schedulerOf([{ speed: 1 }]);
    expect(() => scheduler.add(0, { speed: 1 })).toThrow(failure("DUPLICATE_ID", /Actor 0/));
    expect(() => scheduler.ap(5)).toThrow(failure("UNKNOWN_ID", /actor 5/));
    expect(() => scheduler.remove(0.5)).toThrow(failure("INVALID_ARGUMENT", /id/));
    expect(() => scheduler.add(2 ** 22, { speed: 1 })).toThrow(failure("INVALID_ARGUMENT", /id/));
    expect(() => scheduler.add(1, { speed: 10_001 })).toThrow(failure("INVALID_ARGUMENT", /speed/));
    expect(() => scheduler.add(1, { speed: 1, ap: Number.NaN })).toThrow(failure("INVALID_ARGUMENT", /ap/));
    expect(() => scheduler.spend(1)).toThrow(failure("INVALID_STATE", /next/));
    expect(scheduler.size).toBe(1);
    expect(() => scheduler.runTurn(() => scheduler.dispose())).toThrow(failure("DISPOSED", /Scheduler/));
  });

  test("in memory leave the scheduler as it was", async () => {
    using small = await createEngine({ maxMemory: 2 ** 20 });
    const scheduler = new Scheduler(small);
    scheduler.add(3, { speed: 1 });
    expect(() => scheduler.add(4_000_000, { speed: 1 })).toThrow(failure("OUT_OF_MEMORY"));
    expect(actionsOfTurn(scheduler, () => 1)).toEqual([[3, 0]]);
  });
});

describe("the version 1 sample", () => {
  const sample = new Uint8Array(readFileSync(projectPath("samples/saves/scheduler-v1.bin")));

  test("opens in the middle of its turn", () => {
    using scheduler = Scheduler.load(engine, sample);
    expect([scheduler.size, scheduler.turn, scheduler.next(), scheduler.step, scheduler.speed(300)]).toEqual([2, 0, 0, 7, 9]);
    expect(scheduler.effects(300)).toEqual([
      { kind: "haste", ticks: 3 },
      { kind: "poison", ticks: Infinity, everySteps: 4 },
    ]);
  });

  test("is refused when cut, altered, foreign or newer", () => {
    expect(() => Scheduler.load(engine, sample.subarray(0, 20))).toThrow(failure("INVALID_FILE", /cut short/));
    expect(() => Scheduler.load(engine, sample.with(9, 77))).toThrow(failure("INVALID_FILE", /checksum/));
    expect(() => Scheduler.load(engine, sample.with(0, 0))).toThrow(failure("INVALID_FILE", /not a Scheduler save/));
    expect(() => Scheduler.load(engine, sample.with(4, 9))).toThrow(failure("UNSUPPORTED_VERSION", /version 9/));
  });

  test("survives mutations behind a right checksum, and leaks nothing", async () => {
    const { used } = engine.memory;
    await expectSurvivesMutations(sample, (bytes) => {
      using scheduler = Scheduler.load(engine, resealed(bytes));
      scheduler.runTurn(() => 5);
    });
    expect(engine.memory.used).toBe(used);
  });
});
