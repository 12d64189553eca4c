import { type Dice, parseDice } from "../../../dice/index.js";
import { TilesimError } from "../../../support/errors.js";
import { didYouMean } from "../../../support/spelling.js";
import { sum } from "../../../support/statistics.js";
import { CARD_TYPES, type Card, EQUIPMENT_TYPES, isArmed, KINDS, type Kind, LINES, STATE_TYPES, type Zone } from "../card.js";
import { isNil, keyText } from "../lua/values.js";
import { MAX_AMOUNT, MAX_DECK_SIZE } from "../settings.js";
import type { Enums } from "./enums.js";
import type { Field } from "./field.js";

const TEXT_FIELDS = ["name_key", "image", "frame_key"];
const SPARING_FIELDS = ["is_ranged_attack", "prewent", "prevent"];
const CARD_FIELDS = [
  ...["name", "type", "faction", "cost_initiative", "cost_production", "initiative", "production"],
  ...["allowed_zones", "allowed_attachments", "max_workers", "attack", "attack_range", "target_type", "defense"],
  ...TEXT_FIELDS,
  ...SPARING_FIELDS,
];
const DICE_FIELDS = ["dice", "count"];
const DICE_FORM = 'dice such as { dice = "d6", count = 2 }, or 0 for none';

// Tighter than the limits of dice in general, because cards add their dice together.
const MAX_DICE = 1000;
const MAX_FACES = 1000;
const MAX_SPREAD = 100_000;

function readNotation(field: Field, count: number): Dice | null {
  const text = field.text('dice such as "d6" or "d6[0..5]"');
  let dice: Dice;
  try {
    dice = parseDice(text).times(count);
  } catch (error) {
    throw error instanceof TilesimError ? field.error(error.message, error.code === "LIMIT_EXCEEDED" ? error.code : undefined) : error;
  }
  const { groups, min, max } = dice;
  if (
    sum(groups.map(({ count }) => count)) > MAX_DICE ||
    sum(groups.map(({ faces }) => faces.length)) > MAX_FACES ||
    max - min > MAX_SPREAD
  ) {
    throw field.error(`a card may roll ${MAX_DICE} dice with ${MAX_FACES} faces, with totals up to ${MAX_SPREAD} apart.`, "LIMIT_EXCEEDED");
  }
  return groups.length > 0 ? dice : null;
}

const meansNone = ({ value }: Field): boolean => value === null || value === 0 || value === false;

function readDice(field: Field): Dice | null {
  if (meansNone(field)) return null;
  if (typeof field.value === "string") return readNotation(field, 1);
  field.table(DICE_FORM);
  if (field.children().length === 0) return null;
  field.warnOfMisspellings(DICE_FIELDS);
  const count = field.child("count").wholeNumber(0, MAX_DICE, 1);
  const dice = field.child("dice");
  if (dice.value === 0 || (count === 0 && (dice.absent || dice.value === ""))) return null;
  return readNotation(dice, count);
}

function readAttack(field: Field, enums: Enums): Card["attack"] {
  const attack: Partial<Record<Kind, Dice>> = {};
  if (meansNone(field)) return attack;
  const form = 'a table by kind of target, such as { [TargetsTypes.SOFT] = { dice = "d6[0..5]", count = 1 } }';
  if (field.table(form).get("dice") !== null) throw field.error(`dice need a kind of target. Write ${form}.`);
  for (const entry of field.children()) {
    const kind = enums.kind.find(entry.key);
    if (kind === undefined && typeof entry.key === "number") throw entry.error(`this entry has no kind of target. Write ${form}.`);
    const dice = kind && readDice(entry);
    if (kind && dice) attack[kind] = dice;
    if (!kind) entry.warn(() => `this is kept, but is not one of ${KINDS.join(", ")}.${didYouMean(keyText(entry.key), KINDS)}`);
  }
  return attack;
}

function readZones(field: Field, type: string | null, enums: Enums): Zone[] {
  const listed = field.absent ? [] : enums.zone.readList(field);
  if (type === null) return [];
  if (listed.length > 0) return listed;
  if (type === "SOLDIER") return [...LINES];
  return STATE_TYPES.includes(type) ? ["STATE"] : [];
}

function readAttachments(field: Field, type: string | null, hasWorkers: boolean, enums: Enums): string[] {
  if (!field.absent) return enums.type.readList(field);
  const workers = type === "TERRAIN" || hasWorkers ? ["WORKER"] : [];
  if (type !== "SOLDIER") return workers;
  return [...enums.type.all().filter((other) => EQUIPMENT_TYPES.includes(other) || !CARD_TYPES.includes(other)), ...workers];
}

/** A wrong value is only a warning, because files of version 1 were free to put anything here. */
function readMaxWorkers(field: Field): number | undefined {
  const { value } = field;
  if (field.isUnlimited) return MAX_DECK_SIZE;
  if (typeof value === "number" && Number.isInteger(value) && value >= 0) return value;
  if (!isNil(value)) field.warn(() => "this is not a whole number from 0, so rules.worker_limit holds instead.");
  return undefined;
}

export function readCard(card: Field, enums: Enums): Card {
  card.table("a table of the card's fields");
  card.warnOfMisspellings(CARD_FIELDS);
  const optional = <Value>(name: string, read: (field: Field) => Value): Value | null => {
    const field = card.child(name);
    return field.absent ? null : read(field);
  };
  const amount = (name: string, min: number): number => card.child(name).number(min, MAX_AMOUNT, 0);

  const id = card.keyName();
  const name = card.child("name");
  const type = optional("type", (field) => enums.type.read(field));
  if (type === null) card.warn(() => "this card has no type, so it cannot be played in a duel.");
  for (const text of TEXT_FIELDS) optional(text, (field) => field.text());
  const attack = readAttack(card.child("attack"), enums);
  const range = card.child("attack_range");
  const maxWorkers = readMaxWorkers(card.child("max_workers"));
  return Object.freeze({
    id,
    name: typeof name.value === "string" ? name.text() : id,
    line: card.line,
    type,
    faction: optional("faction", (field) => enums.faction.read(field)) ?? "NEUTRAL",
    cost: { initiative: amount("cost_initiative", 0), production: amount("cost_production", 0) },
    income: { initiative: amount("initiative", -MAX_AMOUNT), production: amount("production", -MAX_AMOUNT) },
    zones: readZones(card.child("allowed_zones"), type, enums),
    attachments: readAttachments(card.child("allowed_attachments"), type, Boolean(maxWorkers), enums),
    ...(maxWorkers !== undefined && { maxWorkers }),
    kind: optional("target_type", (field) => enums.kind.read(field)),
    attack,
    defense: readDice(card.child("defense")),
    range: range.isUnlimited ? LINES.length : range.wholeNumber(0, MAX_AMOUNT, isArmed({ attack }) ? 1 : 0),
    spared: SPARING_FIELDS.map((flag) => card.child(flag).flag()).includes(true),
    fields: card.record(),
  });
}
