import { didYouMean } from "../../../support/spelling.js";
import { CARD_TYPES, FACTIONS, KINDS, type Kind, ZONES, type Zone } from "../card.js";
import { keyText, type LuaKey, LuaTable, type LuaValue } from "../lua/values.js";
import type { Field } from "./field.js";

const MAX_MEMBERS = 200;
const LONGEST_MEMBER = 200;

const isWord = (value: LuaValue): value is string | number =>
  typeof value === "number" || (typeof value === "string" && value.length <= LONGEST_MEMBER);
const upperCase = (word: LuaKey): string => keyText(word).toUpperCase();

/** One enum: its standard members, and the tables in which a file spells or extends them. */
class Enum<Member extends string> {
  /** The table that a file gets when it defines none. */
  readonly supplied = new LuaTable();
  readonly #tables = new Set<LuaTable>();
  #members: Map<string, Member> | undefined;

  constructor(
    readonly name: string,
    readonly standard: readonly Member[],
    readonly extensible: boolean,
  ) {
    for (const member of standard) this.supplied.set(member, member, 1);
    for (const member of standard) this.supplied.set(member.toLowerCase(), member, 1);
    this.adopt(name, this.supplied);
  }

  /** Takes the table as a definition of this enum, if that is what its name says. */
  adopt(name: string, table: LuaTable): void {
    if (name.length !== this.name.length || name.toLowerCase() !== this.name.toLowerCase()) return;
    const isCard = table.get("type") !== null;
    if (isCard) return;
    table.enumName = this.name;
    this.#tables.add(table);
  }

  /** Every member, standard or added. Ask once the file has been evaluated. */
  all(): Member[] {
    return [...new Set(this.#spellings().values())];
  }

  find(value: LuaValue): Member | undefined {
    return isWord(value) ? this.#spellings().get(upperCase(value)) : undefined;
  }

  read(field: Field): Member {
    const member = this.find(field.value);
    if (member !== undefined) return member;
    const guess = isWord(field.value) ? didYouMean(upperCase(field.value), this.all()) : "";
    const hint = guess || (this.extensible ? ` To have a new one, add it to ${this.name}.` : "");
    throw field.wrong(`a member of ${this.name} (${this.all().join(", ")})`, hint);
  }

  /** Reads `{ A, B }`, `{ [A] = true }` or a lone `A`. */
  readList(field: Field): Member[] {
    if (!(field.value instanceof LuaTable)) return [this.read(field)];
    const isFlag = (item: Field): boolean => typeof item.value === "boolean" && typeof item.key === "string";
    const items = field.children().filter((item) => !isFlag(item) || item.value);
    return [...new Set(items.map((item) => this.read(isFlag(item) ? item.keyAsField() : item)))];
  }

  /** From each value that the file may write, in upper case, to the member that it stands for. */
  #spellings(): Map<string, Member> {
    if (this.#members) return this.#members;
    const members = new Map<string, Member>(this.standard.map((member) => [member, member]));
    for (const [key, { value }] of [...this.#tables].flatMap((table) => [...table.entries])) {
      if (!isWord(key) || !isWord(value) || members.has(upperCase(value)) || members.size >= MAX_MEMBERS) continue;
      const name = upperCase(typeof key === "string" ? key : value) as Member;
      if (this.extensible || this.standard.includes(name)) members.set(upperCase(value), name);
    }
    this.#members = members;
    return members;
  }
}

export interface Enums {
  type: Enum<string>;
  faction: Enum<string>;
  zone: Enum<Zone>;
  kind: Enum<Kind>;
}

export function createEnums(): Enums {
  return {
    type: new Enum("CardType", CARD_TYPES, true),
    faction: new Enum("Faction", FACTIONS, true),
    zone: new Enum("Zone", ZONES, false),
    kind: new Enum("TargetsTypes", KINDS, false),
  };
}
