import { describe, expect, test } from "vitest";
import { Duel, type DuelCommand, type DuelSettings, parseCardSet, STARTER_SET } from "../../../src/games/cards/index.js";
import { failure } from "../../helpers.js";

const set = parseCardSet(`${STARTER_SET}
  cards.doom = { type = "weapon", attack = { SOFT = "d1[99]" } }
  cards.sniper = { type = "weapon", attack = { SOFT = "d1[99]" }, prewent = true }
  cards.mine = { type = "weapon", attack = { SOFT = "d1[99]" }, attack_range = 0 }
  cards.tie = { type = "weapon", attack = { SOFT = "d1[3]" }, defense = "d1[3]" }`);
const RICH = { baseInitiative: 50, baseProduction: 50, startingHand: 10 };
const END: DuelCommand = { type: "end-turn" };

function must(duel: Duel, command: DuelCommand) {
  const outcome = duel.command(command);
  if (!outcome.ok) throw new Error(outcome.message);
  return outcome.events;
}

/** Each side puts down veterans such as "FRONT rifle", which get the ids 1, 2, … in order. Side 0 is then to play. */
function arrange(sides: string[][], settings: Partial<DuelSettings> = {}, seed = 1) {
  const units = sides.map((side) => side.map((unit) => unit.split(" ")));
  const [first, second] = units.map((side) => side.flatMap(([, ...equipment]) => ["veteran", ...equipment]));
  const duel = new Duel(set, { decks: [first, second], seed, settings: { ...RICH, ...settings } });
  let piece = 0;
  for (const side of units) {
    for (const [zone, card] of side) {
      must(duel, { type: "play", card: "veteran", zone: zone as never });
      piece++;
      if (card) must(duel, { type: "attach", card, piece });
    }
    must(duel, END);
  }
  return duel;
}

const attack = (attackers: number[], defender: number): DuelCommand => ({ type: "attack", attackers, defender });
const ids = (cards: readonly { id: unknown }[]) => cards.map(({ id }) => id);

describe("turns", () => {
  test("a deck is drawn in order: 7 cards at first, and never more than 10 in hand", () => {
    const duel = new Duel(set, { settings: { drawPerTurn: 2 } });
    const deck = set.decks.get("armour") ?? [];
    for (const size of [7, 9, 10, 10]) {
      expect([ids(duel.view().hand), ids(duel.view().deck)]).toEqual([deck.slice(0, size), deck.slice(size)]);
      must(duel, END);
      must(duel, END);
    }
  });

  test("resources come from the base and the board; production is kept and initiative is not", () => {
    const duel = new Duel(set);
    must(duel, { type: "play", card: "farmland", zone: "STATE" });
    must(duel, { type: "attach", card: "worker", piece: 1 });
    expect(duel.view().own.resources).toEqual({ initiative: 2, production: 1 });
    must(duel, END);
    expect(duel.view().own.resources).toEqual({ initiative: 4, production: 3 + set.settings.secondPlayerProduction });
    must(duel, END);
    expect(duel.view().own.resources).toEqual({ initiative: 4, production: 1 + 3 + 2 });
  });

  test("moves are paid by the zone and attacks by the attacker", () => {
    const duel = arrange([["FRONT rifle", "FRONT rifle"], ["FRONT rifle"]], { moveInitiative: 3, attackInitiative: 5 });
    must(duel, { type: "move", piece: 1, zone: "BACK" });
    must(duel, attack([1, 2], 3));
    expect(duel.view(0).own.resources.initiative).toBe(50 - 6 - 10);
  });

  test("at the turn limit the more valuable board wins, and equal boards draw", () => {
    const result = (second: string) => arrange([["FRONT rifle"], [second]], { turnLimit: 1 }).result;
    expect(result("FRONT tank")).toMatchObject({ winner: 1, reason: "turn-limit", turns: 1, boardValues: [6, 10] });
    expect(result("BACK rifle")).toMatchObject({ winner: null });
  });
});

describe("combat", () => {
  test.each([
    ["FRONT rifle", ["FRONT", "SECOND", "BACK"], false, [true, false, false]],
    ["BACK artillery", ["FRONT", "SECOND", "BACK"], false, [true, true, false]],
    ["FRONT rifle", ["BACK", "SECOND"], false, [false, true]],
    ["FRONT artillery", ["FRONT", "BACK"], false, [true, true]],
    ["FRONT mine", ["FRONT"], false, [false]],
    ["SECOND artillery", ["FRONT", "BACK"], true, [true, false]],
    ["BACK artillery", ["FRONT"], true, [false]],
  ])("%s against %j, with the range penalty %s", (attacker, zones, rangePenalty, reached) => {
    expect(zones.map((_, i) => arrange([[attacker], zones], { rangePenalty }).command(attack([1], i + 2)).ok)).toEqual(reached);
  });

  test("a destroyed defender still strikes back at each attacker but the spared", () => {
    const duel = arrange([["FRONT doom", "FRONT sniper", "FRONT rifle"], ["FRONT mine"]]);
    const events = must(duel, attack([1, 2, 3], 4));
    expect(ids(duel.view(0).own.board)).toEqual([2]);
    expect(events.map(({ type }) => type)).toEqual(["attacked", "duel-ended"]);
    expect(duel.result).toMatchObject({ winner: 0, reason: "no-soldiers" });
    expect(duel.result?.cards).toContainEqual({ side: 1, card: "mine", played: 1, attacks: 0, kills: 2, lost: 1 });
    expect(duel.command(END)).toMatchObject({ ok: false, reason: "duel-over" });
  });

  test("a tie destroys nothing, and two last soldiers that fall together draw", () => {
    const [event] = must(arrange([["FRONT tie"], ["FRONT tie"]]), attack([1], 2));
    expect(event).toMatchObject({ blow: { attack: 3, defense: 3, destroyed: false }, strikes: [{ destroyed: false }] });
    const duel = arrange([["FRONT doom"], ["FRONT doom"]]);
    must(duel, attack([1], 2));
    expect(duel.result).toMatchObject({ winner: null, reason: "no-soldiers" });
  });

  test.each([10, 2])("a soldier in hand or in the deck keeps a side in the game (starting hand %i)", (startingHand) => {
    const decks = [
      ["veteran", "sniper"],
      ["veteran", "rifle", "rifle", "recruit"],
    ] as const;
    const duel = new Duel(set, { decks, settings: { ...RICH, startingHand } });
    const veteran: DuelCommand = { type: "play", card: "veteran", zone: "FRONT" };
    for (const command of [veteran, { type: "attach", card: "sniper", piece: 1 } as const, END, veteran, END, attack([1], 2)])
      must(duel, command);
    expect([duel.view(1).own.board, duel.result]).toEqual([[], null]);
  });

  test("rolls follow the exact odds", () => {
    const sides = [["FRONT machine_gun", "FRONT pistol"], ["FRONT machine_gun"]];
    const { kill, losses } = arrange(sides).odds({ attackers: [1, 2], defender: 3 });
    const rounds = 1500;
    const survivors = Array.from({ length: rounds }, (_, seed) => {
      const duel = arrange(sides, {}, seed);
      must(duel, attack([1, 2], 3));
      return ids([...duel.view(0).own.board, ...duel.view(0).enemy.board]);
    });
    [...losses, kill].forEach((chance, i) => {
      const seen = survivors.filter((left) => !left.includes(i + 1)).length / rounds;
      expect(Math.abs(seen - chance)).toBeLessThan(4 * Math.sqrt((chance * (1 - chance)) / rounds));
    });
  });
});

describe("an illegal command is refused with its reason, and changes nothing", () => {
  function midGame() {
    const mine = ["recruit", "tie", "recruit", "farmland", "recruit", "tie", "recruit", "tank", "rifle", "town"];
    const duel = new Duel(set, {
      decks: [mine, ["veteran", "tie", "veteran", "farmland", "veteran", "plane"]],
      settings: { ...RICH, baseInitiative: 7, moveInitiative: 5 },
    });
    const play = (card: string, zone: string) => ({ type: "play", card, zone });
    const attach = (card: string, piece: number) => ({ type: "attach", card, piece });
    const commands = [
      ...[
        play("recruit", "FRONT"),
        attach("tie", 1),
        play("recruit", "FRONT"),
        play("farmland", "STATE"),
        play("recruit", "FRONT"),
        attach("tie", 4),
        END,
      ],
      ...[
        play("veteran", "FRONT"),
        attach("tie", 5),
        play("veteran", "BACK"),
        play("farmland", "STATE"),
        play("veteran", "FRONT"),
        attach("plane", 8),
        END,
      ],
      ...[attack([1], 5), { type: "move", piece: 1, zone: "SECOND" }],
    ];
    for (const command of commands) must(duel, command as DuelCommand);
    return duel;
  }

  test.each([
    [null, "unknown-command"],
    [{ type: "dance" }, "unknown-command"],
    [{ type: "play", card: "plane", zone: "FRONT" }, "not-in-hand"],
    [{ type: "play", card: "recruit", zone: "BACK" }, "wrong-zone"],
    [{ type: "play", card: "rifle", zone: "FRONT" }, "wrong-zone"],
    [{ type: "play", card: "town", zone: "STATE" }, "cannot-afford"],
    [{ type: "attach", card: "tank", piece: 2 }, "cannot-attach"],
    [{ type: "attach", card: "rifle", piece: 1 }, "no-room"],
    [{ type: "attach", card: "rifle", piece: 6 }, "unknown-piece"],
    [{ type: "move", piece: 1, zone: "FRONT" }, "already-moved"],
    [{ type: "move", piece: 2, zone: "STATE" }, "wrong-zone"],
    [{ type: "move", piece: 3, zone: "BACK" }, "wrong-zone"],
    [{ type: "move", piece: 2, zone: "BACK" }, "cannot-afford"],
    [attack([1], 5), "already-attacked"],
    [attack([4, 4], 5), "already-attacked"],
    [attack([], 5), "cannot-attack"],
    [attack([2], 5), "cannot-attack"],
    [attack([4], 7), "cannot-attack"],
    [attack([4], 8), "cannot-attack"],
    [attack([4], 6), "out-of-range"],
    [attack([4], 1), "unknown-piece"],
  ])("%j: %s", (command, reason) => {
    const [duel, untouched] = [midGame(), midGame()];
    const refusal = duel.preview(command as DuelCommand);
    expect(refusal).toEqual({ ok: false, reason, message: expect.any(String) });
    expect(duel.command(command as DuelCommand)).toEqual(refusal);
    expect([duel.view(0), duel.view(1)]).toEqual([untouched.view(0), untouched.view(1)]);
  });

  test("a preview gives the price of a legal command, and changes nothing", () => {
    const duel = midGame();
    expect(duel.preview(attack([4], 5))).toEqual({ ok: true, cost: { initiative: 1, production: 0 } });
    expect(duel.view()).toEqual(midGame().view());
  });
});

test.each([
  [{ decks: ["armor", "armour"] }, "UNKNOWN_ID", /Did you mean "armour"/],
  [{ decks: [["rifle"], "armour"] }, "INVALID_ARGUMENT", /no soldier/],
  [{ decks: ["armour"] }, "INVALID_ARGUMENT", /two decks/],
  [{ settings: { turnLimt: 3 } }, "INVALID_ARGUMENT", /settings.turnLimt.*"turnLimit"/],
  [{ settings: { unarmedDefense: "six" } }, "INVALID_ARGUMENT", /settings.unarmedDefense must be dice/],
])("the options %j are refused", (options, code, message) => expect(() => new Duel(set, options as never)).toThrow(failure(code, message)));

test("a set without decks is dealt soldiers, what they can carry and an economy, cheapest first", () => {
  const lua = `
    cards.tank = { type = "tank", cost_production = 5, defense = "3d8" }
    cards.gun = { type = "weapon", cost_production = 1, attack = { SOFT = "d6" } }
    cards.jet = { type = "plane", defense = "d6" }
    cards.farm = { type = "terrain" }
    cards.serf = { type = "worker" }`;
  expect(() => new Duel(parseCardSet(lua))).toThrow(failure("INVALID_ARGUMENT", /no soldier/));
  const { hand, deck } = new Duel(
    parseCardSet(`${lua} cards.man = { type = "soldier", allowed_attachments = { "weapon", "tank" } }`),
  ).view();
  expect(hand.map(({ id }) => id)).toEqual(["man", "gun", "farm", "man", "gun", "serf", "man"]);
  expect([deck.length, deck.at(-2)?.id, deck.some(({ id }) => id === "jet")]).toEqual([23, "tank", false]);
});
