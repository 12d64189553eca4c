import { describe, expect, test } from "vitest";
import { attackOdds, cardMatrix, parseCardSet, STARTER_SET } from "../../../src/games/cards/index.js";
import { failure } from "../../helpers.js";

const starter = parseCardSet(STARTER_SET);
const percent = (chance: number) => Number((100 * chance).toFixed(1));

describe("attackOdds", () => {
  test.each([
    ["pistol", 85.9, 0.4, 0],
    ["rifle", 73.4, 2.6, 0],
    ["artillery", 97.3, 2.6, 0],
    ["tank", 28.1, 6.8, 5.4],
  ])("rifle, artillery, plane and tank against %s", (defender, destroyed, rifleLost, tankLost) => {
    const { kill, losses } = attackOdds(starter, { attackers: ["rifle", "artillery", "plane", "tank"], defender });
    expect([kill, ...losses].map(percent)).toEqual([destroyed, rifleLost, 0, 0, tankLost]);
  });

  test("an unarmed soldier is SOFT, defends with 1d6 and has no attack", () => {
    expect(attackOdds(starter, { attackers: ["rifle"], defender: "recruit" })).toMatchObject({
      kill: expect.closeTo(10 / 36),
      losses: [0],
    });
    expect(attackOdds(starter, { attackers: ["recruit"], defender: "rifle" })).toMatchObject({
      kill: 0,
      losses: [expect.closeTo(10 / 36)],
    });
  });

  test("bad cards are named", () => {
    expect(() => attackOdds(starter, { attackers: ["rifel"], defender: "tank" })).toThrow(failure("UNKNOWN_ID", /Did you mean "rifle"/));
    expect(() => attackOdds(starter, { attackers: ["rifle"], defender: "town" })).toThrow(failure("INVALID_ARGUMENT", /does not fight/));
    expect(() => attackOdds(starter, { attackers: [], defender: "tank" })).toThrow(failure("INVALID_ARGUMENT", /attackers/));
  });
});

describe("cardMatrix", () => {
  test("agrees with the preview for every pair", () => {
    const { cards, kill, loss, outclassed } = cardMatrix(starter);
    const previews = cards.map((attacker) => cards.map((defender) => attackOdds(starter, { attackers: [attacker], defender })));
    expect(cards).toHaveLength(10);
    expect(kill).toEqual(previews.map((row) => row.map((odds) => odds.kill)));
    expect(loss).toEqual(previews.map((row) => row.map((odds) => odds.losses[0])));
    expect(outclassed).toEqual([]);
  });

  const BASE = "type = 'weapon', cost_production = 2, attack = { SOFT = 'd6[0..5]' }, defense = '2d6'";
  test.each([
    ["cost_production = 1", true],
    ["attack = { SOFT = 'd8[0..7]' }", true],
    ["attack = { SOFT = 'd6[0..5]', AIR = 'd4[0..3]' }", true],
    ["defense = '2d8'", true],
    ["attack_range = 2", true],
    ["prevent = true", true],
    ["name = 'The same'", false],
    ["defense = '2d8', cost_initiative = 1", false],
    ["defense = '2d8', target_type = 'HARD'", false],
    ["defense = '2d8', production = -1", false],
    ["defense = '2d8', type = 'tank'", false],
    ["attack = { SOFT = 'd4[0,0,0,20]' }", false],
  ])("a card with %s outclasses the plain one: %s", (change, beats) => {
    const soldier = "cards.soldier = { type = 'soldier', allowed_attachments = { 'weapon' } }";
    const { outclassed } = cardMatrix(parseCardSet(`${soldier}; cards.plain = { ${BASE} }; cards.rival = { ${BASE}, ${change} }`));
    expect(outclassed).toEqual(beats ? [{ card: "plain", by: ["rival"] }] : []);
  });
});
