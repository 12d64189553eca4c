import { escapeControls } from "../../support/escape.js";

export const EXIT_CHECK_FAILED = 1;
export const EXIT_BAD_INPUT = 2;

export function print(text = ""): void {
  process.stdout.write(`${escapeControls(text)}\n`);
}

export function printJson(value: unknown): void {
  process.stdout.write(`${JSON.stringify(value, null, 2)}\n`);
}

export function printWarning(text: string): void {
  process.stderr.write(`warning: ${escapeControls(text)}\n`);
}

export function printError(text: string): void {
  process.stderr.write(`error: ${escapeControls(text)}\n`);
}
