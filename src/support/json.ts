import { findNodeAtLocation, parse, parseTree, printParseErrorCode, visit } from "jsonc-parser";
import type * as v from "valibot";
import { describe } from "./checks.js";
import { type ErrorCode, fileError, type TilesimError } from "./errors.js";
import { checkSchema, type FieldPath } from "./schema.js";
import { cleanText, lineAt } from "./text.js";

const MAX_DEPTH = 64;
const MAX_LENGTH = 16 * 2 ** 20;
const LENIENT = { allowTrailingComma: true };

/** A JSON file as people write it (comments and trailing commas too), whose errors name the file, line and field. */
export class JsonFile {
  readonly value: unknown;
  readonly #text: string;
  readonly #file: string;

  constructor(text: string, file: string, maxLength = MAX_LENGTH) {
    this.#file = file;
    this.#text = cleanText(text, file, maxLength);
    this.#checkSyntax();
    this.value = parse(this.#text, [], LENIENT);
  }

  /** Call before `check`, so that a newer file is reported as that and not by its new fields. */
  checkVersion(newest: number): void {
    const version = (this.value as { version?: unknown } | null)?.version;
    if (typeof version !== "number" || version <= newest) return;
    throw this.error(
      `it has version ${version}, and this release reads up to ${newest}. Update tilesim.`,
      ["version"],
      "UNSUPPORTED_VERSION",
    );
  }

  check<Schema extends v.GenericSchema>(schema: Schema): v.InferOutput<Schema> {
    return checkSchema(schema, this.value, (problem, path) => this.error(problem, path));
  }

  /** An error at the line of this field, or of the nearest thing around it that exists. */
  error(problem: string, path: FieldPath, code?: ErrorCode): TilesimError {
    const root = parseTree(this.#text, [], LENIENT);
    let offset = root?.offset ?? 0;
    for (let depth = 1; root && depth <= path.length; depth++) offset = findNodeAtLocation(root, path.slice(0, depth))?.offset ?? offset;
    return fileError(this.#file, lineAt(this.#text, offset), problem, code);
  }

  #checkSyntax(): void {
    const keysByDepth: Set<string>[] = [];
    const fail = (offset: number, problem: string, code?: ErrorCode): never => {
      throw fileError(this.#file, lineAt(this.#text, offset), problem, code);
    };
    const enter = (offset: number): void => {
      if (keysByDepth.push(new Set()) > MAX_DEPTH) fail(offset, `it is nested more than ${MAX_DEPTH} deep.`, "LIMIT_EXCEEDED");
    };
    const leave = (): void => void keysByDepth.pop();
    const onObjectProperty = (key: string, offset: number): void => {
      const keys = keysByDepth[keysByDepth.length - 1];
      if (key === "__proto__") fail(offset, `"__proto__" cannot be a field.`);
      if (keys.has(key)) fail(offset, `the field ${describe(key)} is given twice. Keep one.`);
      keys.add(key);
    };
    const onError = (code: number, offset: number): void => {
      fail(
        offset,
        `this is not valid JSON (${printParseErrorCode(code)
          .replace(/\B[A-Z]/g, " $&")
          .toLowerCase()}).`,
      );
    };
    visit(
      this.#text,
      { onObjectBegin: enter, onArrayBegin: enter, onObjectEnd: leave, onArrayEnd: leave, onObjectProperty, onError },
      LENIENT,
    );
  }
}
