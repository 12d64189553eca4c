// Evaluates the data part of Lua. There are no loops or calls, so each node is visited at most once.
import type { BinaryExpression, Expression, Node, Statement, TableConstructorExpression, UnaryExpression } from "luaparse";
import { type ErrorCode, fileError, type TilesimError } from "../../../support/errors.js";
import { formatCount } from "../../../support/format.js";
import { didYouMean } from "../../../support/spelling.js";
import { ARITHMETIC, areEqual, asNumber, asString, isTruthy, ORDERINGS } from "./operators.js";
import { lineOf, MAX_DEPTH, ONLY_DATA, rangeOf } from "./syntax.js";
import {
  describeValue,
  formatKeys,
  isNil,
  keyText,
  type LuaEntry,
  type LuaKey,
  LuaTable,
  type LuaValue,
  toText,
  Undefined,
} from "./values.js";

/** The bytes that all of a file's concatenations may make together. */
const MAX_JOINED_BYTES = 4_000_000;
const MAX_HINTS = 200;
const LONGEST_HINT = 64;

const CODE_WORDS: Partial<Record<Node["type"], string>> = {
  CallStatement: "a function call",
  CallExpression: "a function call",
  StringCallExpression: "a function call",
  TableCallExpression: "a function call",
  FunctionDeclaration: "a function",
  IfStatement: '"if"',
  WhileStatement: "a loop",
  RepeatStatement: "a loop",
  ForNumericStatement: "a loop",
  ForGenericStatement: "a loop",
  VarargLiteral: '"..."',
};

/** Where an assignment puts its value, and the keys that name the place in messages. */
interface Target {
  table: LuaTable;
  key: LuaKey;
  keys: LuaKey[];
}

/** A table that was assigned to a name: a variable of the scope `holder`, or a field of that table. */
export interface Binding {
  holder: LuaTable;
  name: string;
  table: LuaTable;
}

interface Listener {
  onTable(binding: Binding): void;
  /** One pair of braces gives a key a second value. */
  onRepeatedKey(keys: LuaKey[], line: number, earlierLine: number): void;
}

export class Evaluator {
  readonly #file: string;
  /** The globals, then the locals of each open block. */
  readonly #scopes: LuaTable[];
  readonly #closedScopes = new Set<LuaTable | undefined>();
  readonly #listener: Listener;
  /** The variables that were read, other than to say where a value goes. */
  readonly #read = new Set<LuaEntry>();
  #isInTarget = false;
  /** The keys that lead to the value being worked out, which name the card and the field in an error. */
  #keys: LuaKey[] = [];
  #depth = 0;
  #joinedBytes = 0;

  constructor(file: string, globals: LuaTable, listener: Listener) {
    this.#file = file;
    this.#scopes = [globals, new LuaTable()];
    this.#listener = listener;
  }

  /** The table that holds this name: the innermost block that declares it, or else the globals. */
  scopeOf(name: string): LuaTable {
    return this.#scopes.filter((scope) => scope.entries.has(name)).at(-1) ?? this.#scopes[0];
  }

  /** Whether this table holds, or held, variables. */
  isScope(table: LuaTable): boolean {
    return this.#scopes.includes(table) || this.#closedScopes.has(table);
  }

  /** The globals and outermost locals whose values went nowhere. */
  unreadVariables(): [LuaKey, LuaEntry][] {
    const variables = this.#scopes.flatMap(({ entries }) => [...entries]);
    // What we supply was written nowhere in the file.
    return variables.filter(([, entry]) => entry.range && !this.#read.has(entry));
  }

  /** Gives the first value returned, or undefined when the statements end without a return. */
  run(statements: readonly Statement[]): LuaValue | undefined {
    for (const statement of statements) {
      this.#keys = [];
      const returned = this.#execute(statement);
      if (returned !== undefined) return returned;
    }
    return undefined;
  }

  #execute(statement: Statement): LuaValue | undefined {
    switch (statement.type) {
      case "LocalStatement": {
        const table = this.#scopes[this.#scopes.length - 1];
        const targets = statement.variables.map(({ name }) => ({ table, key: name, keys: [name] }));
        return void this.#assign(targets, statement.init, lineOf(statement));
      }
      case "AssignmentStatement": {
        this.#isInTarget = true;
        const targets = statement.variables.map((variable) => this.#target(variable));
        this.#isInTarget = false;
        return void this.#assign(targets, statement.init, lineOf(statement));
      }
      case "ReturnStatement":
        return statement.arguments.map((argument) => this.#evaluate(argument))[0] ?? null;
      case "DoStatement": {
        if (this.#scopes.push(new LuaTable()) > MAX_DEPTH) throw this.#tooDeep(statement);
        const returned = this.run(statement.body);
        this.#closedScopes.add(this.#scopes.pop());
        return returned;
      }
      default:
        throw this.#notData(statement);
    }
  }

  #assign(targets: readonly Target[], expressions: readonly Expression[], line: number): void {
    const values = expressions.map((expression, i) => {
      this.#keys = targets[i]?.keys ?? [];
      return this.#evaluate(expression);
    });
    targets.forEach(({ table, key }, i) => {
      this.#store(table, key, values[i] ?? null, line, expressions[i]);
    });
  }

  #store(table: LuaTable, key: LuaKey, value: LuaValue, line: number, source?: Expression): void {
    table.set(key, value, line, source && rangeOf(source));
    if (value instanceof LuaTable && typeof key === "string") this.#listener.onTable({ holder: table, name: key, table: value });
  }

  #target(node: Expression): Target {
    if (node.type === "Identifier") return { table: this.scopeOf(node.name), key: node.name, keys: [node.name] };
    const { base, key, keys } = this.#follow(node);
    this.#keys = keys;
    return { table: this.#table(node, base, keys), key: this.#key(node, key), keys };
  }

  /** Works out both halves of `base.key` or `base[key]`, and the keys that spell it. */
  #follow(node: Expression): { base: LuaValue; key: LuaValue; keys: LuaKey[] } {
    if (node.type !== "MemberExpression" && node.type !== "IndexExpression") throw this.#notData(node);
    const keys: LuaKey[] = [];
    const base = this.#evaluate(node.base, keys);
    const key = node.type === "MemberExpression" ? node.identifier.name : this.#evaluate(node.index);
    return { base, key, keys: [...keys, isNil(key) ? "nil" : key] };
  }

  #table(node: Node, base: LuaValue, keys: readonly LuaKey[]): LuaTable {
    if (base instanceof LuaTable) return base;
    throw this.#wrong(node, `${formatKeys(keys.slice(0, -1)) || "what is indexed"} must be a table`, base);
  }

  #key(node: Node, key: LuaValue): LuaKey {
    if (isNil(key) || Number.isNaN(key)) throw this.#wrong(node, "a key must have a value", key);
    return key;
  }

  /** Adds the keys that spell the expression, if it is a name or a field, to `spelling`. */
  #evaluate(node: Expression, spelling: LuaKey[] = []): LuaValue {
    if (++this.#depth > MAX_DEPTH) throw this.#tooDeep(node);
    const value = this.#valueOf(node, spelling);
    this.#depth--;
    return value;
  }

  #valueOf(node: Expression, spelling: LuaKey[]): LuaValue {
    switch (node.type) {
      case "StringLiteral":
      case "NumericLiteral":
      case "BooleanLiteral":
      case "NilLiteral":
        return node.value;
      case "Identifier":
        spelling.push(node.name);
        return this.#variable(node.name);
      case "TableConstructorExpression":
        return this.#construct(node);
      case "LogicalExpression": {
        const left = this.#evaluate(node.left);
        return isTruthy(left) === (node.operator === "or") ? left : this.#evaluate(node.right);
      }
      case "UnaryExpression":
        return this.#unary(node);
      case "BinaryExpression":
        return this.#binary(node);
      default: {
        const { base, key, keys } = this.#follow(node);
        spelling.push(...keys);
        const table = this.#table(node, base, keys);
        return isNil(key) ? key : member(table, key);
      }
    }
  }

  #variable(name: string): LuaValue {
    const entry = this.scopeOf(name).entries.get(name);
    if (entry && !this.#isInTarget) this.#read.add(entry);
    if (entry) return entry.value;
    const known = (): string[] => this.#scopes.slice(0, 2).flatMap(namesIn);
    return new Undefined(() => `${toText(name)} is not defined.${didYouMean(toText(name), known())}`);
  }

  #construct(node: TableConstructorExpression): LuaTable {
    const table = new LuaTable();
    let items = 0;
    for (const field of node.fields) {
      let key: LuaKey;
      if (field.type === "TableValue") key = ++items;
      else key = field.type === "TableKeyString" ? field.key.name : this.#key(field, this.#evaluate(field.key));
      this.#keys.push(key);
      const value = this.#evaluate(field.value);
      const earlier = table.entries.get(key);
      if (earlier) this.#listener.onRepeatedKey([...this.#keys], lineOf(field), earlier.line);
      // Lua stores the items of a list last, so `{ "a", [1] = "b" }` keeps "a".
      const isTakenByItem =
        field.type !== "TableValue" && earlier && typeof key === "number" && Number.isInteger(key) && key >= 1 && key <= items;
      if (!isTakenByItem) this.#store(table, key, value, lineOf(field), field.value);
      this.#keys.pop();
    }
    return table;
  }

  #unary(node: UnaryExpression): LuaValue {
    const value = this.#evaluate(node.argument);
    if (node.operator === "not") return !isTruthy(value);
    if (node.operator === "-") return 0 - this.#number(node, value);
    if (node.operator !== "#") throw this.#notData(node, `the operator ${node.operator}`);
    if (typeof value === "string" || value instanceof LuaTable) return value.length;
    throw this.#wrong(node, "what follows # must be a table or a string", value);
  }

  #binary(node: BinaryExpression): LuaValue {
    const { operator } = node;
    const left = this.#evaluate(node.left);
    const right = this.#evaluate(node.right);
    if (operator === "..") return this.#piece(node, left) + this.#piece(node, right);
    if (operator === "==" || operator === "~=") return areEqual(left, right) === (operator === "==");
    const order = ORDERINGS[operator];
    if (order && typeof left === "string" && typeof right === "string") return order(left, right);
    const apply: ((a: number, b: number) => LuaValue) | undefined = ARITHMETIC[operator] ?? order;
    if (!apply) throw this.#notData(node, `the operator ${operator}`);
    return apply(this.#number(node, left), this.#number(node, right));
  }

  #number(node: UnaryExpression | BinaryExpression, value: LuaValue): number {
    const number = asNumber(value);
    if (number === undefined) throw this.#wrong(node, `an operand of ${node.operator} must be a number`, value);
    return number;
  }

  #piece(node: Node, value: LuaValue): string {
    const piece = asString(value);
    if (piece === undefined) throw this.#wrong(node, "an operand of .. must be a string or a number", value);
    this.#joinedBytes += piece.length;
    if (this.#joinedBytes <= MAX_JOINED_BYTES) return piece;
    throw this.#error(node, `concatenation has made more than ${formatCount(MAX_JOINED_BYTES)} bytes of text.`, "LIMIT_EXCEEDED");
  }

  #wrong(node: Node, expectation: string, value: LuaValue): TilesimError {
    return this.#error(node, value instanceof Undefined ? value.explain() : `${expectation}, but is ${describeValue(value)}.`);
  }

  #notData(node: Node, what = CODE_WORDS[node.type] ?? "this statement"): TilesimError {
    // `{ A "b" }` and `{ A { … } }` are calls.
    const hint = node.type === "StringCallExpression" || node.type === "TableCallExpression" ? " Is a comma missing?" : "";
    return this.#error(node, `${what} is not allowed.${hint} ${ONLY_DATA}`);
  }

  #tooDeep(node: Node): TilesimError {
    this.#keys = this.#keys.slice(0, 3);
    return this.#error(node, `this is nested more than ${MAX_DEPTH} deep.`, "LIMIT_EXCEEDED");
  }

  #error(node: Node, problem: string, code?: ErrorCode): TilesimError {
    return fileError(this.#file, lineOf(node), this.#keys.length > 0 ? `${formatKeys(this.#keys)}: ${problem}` : problem, code);
  }
}

/** Candidates for a spelling hint. */
function namesIn(table: LuaTable): string[] {
  const names: string[] = [];
  for (const key of table.entries.keys()) {
    if (typeof key === "string" && key.length <= LONGEST_HINT && names.push(keyText(key)) === MAX_HINTS) break;
  }
  return names;
}

function member(table: LuaTable, key: LuaKey): LuaValue {
  const value = table.get(key);
  if (value !== null || table.enumName === undefined) return value;
  return new Undefined(() => {
    const names = namesIn(table);
    // The tables that we supply have each member in both letter cases.
    const members = names.filter((name) => name === name.toUpperCase() || !names.includes(name.toUpperCase()));
    const listing = ` It has ${members.join(", ") || "none"}.`;
    return `${table.enumName} has no member ${describeValue(key)}.${didYouMean(keyText(key), names) || listing}`;
  });
}
