import { checkInteger, describe, invalidArgument } from "../support/checks.js";
import { TilesimError } from "../support/errors.js";
import { Dice, type DiceGroup, MAX_DICE, MAX_FACE, MAX_FACES } from "./dice.js";

const MAX_LENGTH = 10_000;
const MAX_ALL_FACES = 100_000;
const FORMS = "Write dice as d6, 2d8, d%, 4dF, d6[0..5] or d4[0,0,1,2], joined by + or -.";
/** Signs, then dice or a constant. Templates write a negative modifier as `+ -3` or `+ (-3)`. */
const TERM = /((?:[+-] ?)*)(\( ?(?:[+-] ?)*)?(?:(\d*) ?d(?:(\d+)(?: ?\[([^\]]*)\])?|([%f]))|(\d+)) ?(\) ?)?/iy;
/** The minus sign and the en dash, which word processors put for a hyphen. */
const TYPESET_MINUS = /[\u2212\u2013]/g;
const FACE_OR_RANGE = /^([+-]?\d+)(?: ?\.\. ?([+-]?\d+))?$/;

const mistake = (problem: string): TilesimError => new TilesimError("INVALID_ARGUMENT", problem);

function readRange(item: string): { first: number; length: number } {
  const match = FACE_OR_RANGE.exec(item.trim());
  if (!match) throw mistake(`${describe(item.trim())} is not a face. Write a whole number, or a range such as 0..5.`);
  const [first, last] = [match[1], match[2] ?? match[1]].map((face) => checkInteger("Each face", Number(face), -MAX_FACE, MAX_FACE));
  if (last < first) throw mistake(`The range ${first}..${last} runs backwards. Write ${last}..${first}.`);
  return { first, length: last - first + 1 };
}

function readFaces(sides: number, list = `1..${sides}`): number[] {
  checkInteger("The number of faces", sides, 1, MAX_FACES);
  const ranges = list.replace(/, ?$/, "").split(",").map(readRange);
  const listed = ranges.reduce((sum, { length }) => sum + length, 0);
  if (listed !== sides) throw mistake(`A d${sides} has ${sides} faces, but the list has ${listed}. Mend the list, or call it d${listed}.`);
  return ranges.flatMap(({ first, length }) => Array.from({ length }, (_, i) => first + i));
}

/** The percentile die, or the Fudge die. */
const namedFaces = (name: string): number[] => (name === "%" ? readFaces(100) : [-1, 0, 1]);

function readGroups(text: string): DiceGroup[] {
  const term = new RegExp(TERM);
  const groups: DiceGroup[] = [];
  let allFaces = 0;
  do {
    const at = term.lastIndex;
    const match = term.exec(text);
    const [, signs, opening = "", count, sides, list, name, constant, closing] = match ?? [];
    if (!match || (at > 0 && !signs) || !opening !== !closing) {
      throw mistake(at > 0 ? `${describe(text.slice(at))} cannot follow. ${FORMS}` : FORMS);
    }
    const dieFaces = (): number[] => (name ? namedFaces(name) : readFaces(Number(sides), list));
    const faces = constant ? [Number(constant)] : dieFaces();
    const isNegative = (signs + opening).replace(/[^-]/g, "").length % 2 === 1;
    allFaces += faces.length;
    if (allFaces > MAX_ALL_FACES) throw new TilesimError("LIMIT_EXCEEDED", `The limit is ${MAX_ALL_FACES} faces over all its terms.`);
    groups.push({
      faces: isNegative ? faces.map((face) => -face) : faces,
      count: checkInteger("The count of dice", Number(count || 1), 0, MAX_DICE),
    });
  } while (term.lastIndex < text.length);
  return groups;
}

/** Reads dice such as `d6`, `2d8`, `d%`, `4dF`, `d6[0..5]` or `d4[0,0,1,2]`, and sums of them such as `2d8 + d4 - 1`. */
export function parseDice(text: string): Dice {
  if (typeof text !== "string") throw invalidArgument("The dice", 'text such as "2d6"', text);
  try {
    if (text.length > MAX_LENGTH) throw new TilesimError("LIMIT_EXCEEDED", `The limit is ${MAX_LENGTH} characters.`);
    return new Dice(readGroups(text.replace(TYPESET_MINUS, "-").replace(/\s+/g, " ").trim()));
  } catch (error) {
    if (!(error instanceof TilesimError)) throw error;
    throw new TilesimError(error.code, `Cannot read the dice ${describe(text)}. ${error.message}`);
  }
}
