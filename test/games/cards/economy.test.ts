import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { attackOdds, Duel, duelWarnings, parseCardSet, playDuel, playDuels, STARTER_SET } from "../../../src/games/cards/index.js";
import { projectPath } from "../../helpers.js";

const LUA = readFileSync(projectPath("samples/cards/war-economy.lua"), "utf8");
const END = { type: "end-turn" };
const play = (card, zone) => ({ type: "play", card, zone });
const attach = (card, piece) => ({ type: "attach", card, piece });
const duelOf = (deck, more = "") => new Duel(parseCardSet(`${LUA}\n${more}`), { decks: [deck, deck] });
/** The reason for each refusal, or "ok". */
const outcomes = (duel, ...commands) => commands.map((command) => duel.command(command).reason ?? "ok");

describe("starting amounts and caps", () => {
  test("both sides start on their amounts, and save up to the cap", () => {
    const duel = duelOf("levy", "rules.second_player_production = 1");
    const purses = Array.from({ length: 12 }, () => {
      const { initiative, production } = duel.view().own.resources;
      duel.command(END);
      return `${initiative}/${production}`;
    });
    expect(purses.join(" ")).toBe("40/6 40/7 44/9 44/10 48/12 48/13 50/15 50/16 50/18 50/19 50/20 50/20");
  });

  test("a start above the cap is refused", () => {
    expect(() => duelOf("levy", "rules.max_initiative = 30")).toThrow(/rules.starting_initiative must be at most the cap of 30/);
  });

  test.each([0.1, 0.3, 0.7, 1 / 3, 2 / 3])("three cards at %d are paid for by exactly three times that", (cost) => {
    const rules = `cards.conscript.cost_initiative = ${cost} rules.starting_initiative = ${Number((3 * cost).toFixed(9))}`;
    const duel = duelOf(Array(4).fill("conscript"), rules);
    expect(outcomes(duel, ...Array(3).fill(play("conscript", "BACK")))).toEqual(["ok", "ok", "ok"]);
    expect(duel.command(play("conscript", "BACK")).message).toMatch(/^That takes 0\.\d{1,6} initiative, and you have 0\.$/);
  });
});

describe("a card's own fields", () => {
  test("it stands where allowed_zones says, and only a soldier leaves those zones", () => {
    const duel = duelOf(["lorry", "pillbox", "conscript"]);
    const move = (piece) => ({ type: "move", piece, zone: "SECOND" });
    expect(outcomes(duel, play("lorry", "BACK"), play("pillbox", "STATE"))).toEqual(["wrong-zone", "wrong-zone"]);
    outcomes(duel, play("lorry", "STATE"), play("pillbox", "FRONT"), play("conscript", "BACK"));
    expect(duel.view().own.board.map(({ fighter }) => fighter?.defense.toString())).toEqual([undefined, "2d4", "d6"]);
    expect(outcomes(duel, move(2), move(3))).toEqual(["wrong-zone", "ok"]);
    expect(attackOdds(parseCardSet(LUA), { attackers: ["lorry"], defender: "conscript" }).kill).toBe(0);
  });

  test("a unit that is no soldier does not keep its side in the duel", () => {
    const duel = duelOf(["pillbox", "conscript", "carbine"], "cards.carbine.attack = { SOFT = '99' } cards.carbine.attack_range = 2");
    outcomes(duel, play("pillbox", "FRONT"), play("conscript", "BACK"), END, play("conscript", "BACK"), attach("carbine", 3));
    duel.command({ type: "attack", attackers: [3], defender: 2 });
    expect(duel.result).toMatchObject({ winner: 1, reason: "no-soldiers" });
  });

  test.each([
    ["orchard", 1],
    ["foundry", 3],
  ])("%s holds its max_workers of %d", (place, room) => {
    const duel = duelOf([place, ...Array(4).fill("labourer"), "conscript"]);
    expect(outcomes(duel, play(place, "STATE"), ...Array(4).fill(attach("labourer", 1))).indexOf("no-room")).toBe(1 + room);
  });

  test("a unit's workers leave its equipment alone", () => {
    const more = "cards.conscript.max_workers = 1 cards.conscript.allowed_attachments = nil";
    const duel = duelOf(["conscript", "labourer", "labourer", "carbine"], more);
    const commands = [play("conscript", "BACK"), attach("carbine", 1), attach("labourer", 1), attach("labourer", 1)];
    expect(outcomes(duel, ...commands)).toEqual(["ok", "ok", "ok", "no-room"]);
    expect(String(duel.view().own.board[0].fighter.defense)).toBe("2d4");
  });
});

describe("warnings", () => {
  const messages = (deck, more) =>
    duelWarnings(parseCardSet(`${LUA}\n${more}`), { decks: [deck, deck] })
      .map(({ message }) => message)
      .join("\n");

  test("sound decks get none, and play every card", async () => {
    const [set, decks] = [parseCardSet(LUA), ["industry", "levy"]];
    const report = await playDuels(set, { decks, duels: 10 });
    expect([set.warnings, duelWarnings(set, { decks, report }), report.cards.filter(({ played }) => played === 0)]).toEqual([[], [], []]);
    expect(duelWarnings(parseCardSet(STARTER_SET), { decks: ["armour", "airborne"] })).toEqual([]);
  });

  test.each([
    ["rules = {}", /conscript can never be paid for: the cost is 5 initiative, .* at most 4 .*base_initiative.*keep_initiative = true/],
    ["rules = {}", /carbine can never be placed: that needs conscript in play/],
    ["cards.conscript.cost_initiative = 51", /conscript can never be paid for.*Raise rules.max_initiative\./],
    ["rules.base_production = 0 rules.starting_production = 2", /carbine can never be paid for.*rules.base_production/],
    ["cards.lorry.allowed_zones = nil", /lorry can never be placed: nothing in the deck takes a CAR.*allowed_attachments/],
    ["cards.lorry.type = nil", /lorry can never be placed: a card needs a type/],
    ["cards.orchard.max_workers = 0", /labourer can never be placed: .*max_workers of orchard/],
    ["cards.orchard.max_workers = nil rules.worker_limit = 0", /labourer can never be placed: .*rules.worker_limit/],
    ["rules.starting_hand = 3 rules.draw_per_turn = 0", /^In the deck, orchard, labourer can never be drawn: .*draw_per_turn/],
    ["rules = { starting_hand = 1, hand_limit = 1 }", /can never be drawn: .*rules.hand_limit/],
  ])("%s", (more, message) => {
    const deck = ["conscript", "carbine", "lorry", "orchard", "labourer"];
    expect(messages(more === "rules = {}" ? deck.slice(0, 2) : deck, `cards.labourer.production = 0 ${more}`)).toMatch(message);
  });

  test("a report must be one", () => expect(() => duelWarnings(parseCardSet(LUA), { report: 5 })).toThrow(/a report from playDuels/));

  test("income from other cards counts", () => expect(messages(["conscript", "orchard"], "rules = {}")).toBe(""));

  test.each([
    ["rules = {}", /No card was played/],
    ["cards.carbine.attack = nil", /Nobody attacked: no card .* has an attack/],
    ["rules.attack_initiative = 60", /Lower rules.attack_initiative/],
    ["rules.turn_limit = 1 cards.carbine.attack.SOFT = 'd6[0..5]' cards.carbine.prevent = true", /Raise rules.turn_limit from 1,/],
  ])("duels that all reach the turn limit under %s", async (more, message) => {
    const deck = ["conscript", "carbine", "conscript"];
    const [set, decks] = [parseCardSet(`${LUA}\n${more}`), [deck, deck]];
    const warning = duelWarnings(set, { decks, report: await playDuels(set, { decks, duels: 2 }) }).at(-1);
    expect(warning).toMatchObject({ reason: "turn-limit", message: expect.stringMatching(message) });
  });

  test("no player breaks a rule, or plays a card that was said to be unplayable", () => {
    const amount = fc.constantFrom(0, 0.1, 1, 2, 5);
    const card = fc.record({
      type: fc.constantFrom("'soldier'", "'weapon'", "'worker'", "'terrain'", "'car'"),
      cost_initiative: amount,
      cost_production: amount,
      initiative: fc.constantFrom(-1, 0, 0.3, 2),
      allowed_zones: fc.constantFrom("nil", "{ 'STATE' }", "{ 'BACK' }", "{ 'STATE', 'FRONT', 'BACK' }"),
      max_workers: fc.constantFrom("nil", 0, 2),
      attack: fc.constantFrom(0, "{ SOFT = 'd8' }"),
    });
    const rules = fc.record({
      base_initiative: amount,
      starting_initiative: amount,
      max_initiative: fc.constantFrom(5, "nil"),
      keep_initiative: fc.boolean(),
      attack_initiative: amount,
      starting_hand: fc.nat(3),
      hand_limit: fc.constant(3),
      turn_limit: fc.integer({ min: 1, max: 6 }),
    });
    const table = (fields) => `{ ${Object.entries(fields).map(([key, value]) => `${key} = ${value}`)} }`;
    fc.assert(
      fc.property(fc.array(card, { maxLength: 8 }), rules, fc.constantFrom("computer", "greedy", "random"), (cards, rules, player) => {
        const set = parseCardSet(`cards = { ${[...cards, { type: "'soldier'" }].map(table)} } rules = ${table(rules)}`);
        const decks = [[...set.cards.keys()], [...set.cards.keys()]];
        const barred = duelWarnings(set, { decks }).flatMap((warning) => warning.cards);
        expect(playDuel(set, { decks, players: [player, player] }).cards.filter(({ card }) => barred.includes(card))).toEqual([]);
      }),
    );
  });
});
