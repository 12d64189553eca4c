/** What went wrong, for programs. Later releases may add codes. */
export type ErrorCode =
  | "INVALID_ARGUMENT"
  | "INVALID_STATE"
  | "INVALID_FILE"
  | "UNSUPPORTED_VERSION"
  | "LIMIT_EXCEEDED"
  | "UNKNOWN_ID"
  | "DUPLICATE_ID"
  | "DISPOSED"
  | "BUSY"
  | "OUT_OF_MEMORY"
  | "WORKER_FAILED"
  | "UNAVAILABLE";

/** The one error class of the package. The message names the value, what was expected and the way out. */
export class TilesimError extends Error {
  override readonly name = "TilesimError";
  /** What went wrong, for programs. */
  readonly code: ErrorCode;
  /** The line at fault, from 1, when the error is about a text file. */
  readonly line: number | undefined;

  constructor(code: ErrorCode, message: string, details: { line?: number; cause?: unknown } = {}) {
    super(message, details);
    this.code = code;
    this.line = details.line;
  }
}

/** An error about a text file, worded as `file:line: problem`. */
export function fileError(file: string, line: number | undefined, problem: string, code: ErrorCode = "INVALID_FILE"): TilesimError {
  return new TilesimError(code, `${file}${line === undefined ? "" : `:${line}`}: ${problem}`, { line });
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
