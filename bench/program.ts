import { type Command, CommanderError } from "commander";
import { isIsolated } from "../src/bench/isolation.js";
import { TilesimError } from "../src/index.js";
import { DISAGREEMENT } from "./agreement.js";
import { serveContest } from "./requests.js";

export const EXIT_CHECK_FAILED = 1;
const EXIT_BAD_INPUT = 2;

export const commaList = (text: string): string[] => text.split(",").map((item) => item.trim());

/** Runs a script of the benchmark with the command line's exit codes, or serves the script that started this process. */
export async function runProgram(program: Command): Promise<void> {
  if (isIsolated()) return serveContest();
  try {
    await program.exitOverride().parseAsync();
  } catch (error) {
    if (error instanceof CommanderError) {
      process.exitCode = error.exitCode === 0 ? 0 : EXIT_BAD_INPUT;
      return;
    }
    if (!(error instanceof TilesimError)) throw error;
    console.error(`error: ${error.message}`);
    process.exitCode = error.message.includes(DISAGREEMENT) ? EXIT_CHECK_FAILED : EXIT_BAD_INPUT;
  }
}
