#!/usr/bin/env node
import { Command, CommanderError } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { TilesimError } from "../index.js";
import { systemError } from "../node/files.js";
import { addBenchCommand } from "./commands/bench.js";
import { addDuelCommand } from "./commands/duel.js";
import { addOddsCommand } from "./commands/odds.js";
import { addRouteCommand } from "./commands/route.js";
import { addSweepCommand } from "./commands/sweep.js";
import { addTowersCheckCommand } from "./commands/towers-check.js";
import { addTowersGenerateCommand } from "./commands/towers-generate.js";
import { addTowersLogCommand } from "./commands/towers-log.js";
import { addTowersReplayCommand } from "./commands/towers-replay.js";
import { addWorkerCommand } from "./commands/worker.js";
import { addWorldCommand } from "./commands/world.js";
import { EXIT_BAD_INPUT, printError } from "./shared/output.js";

const program = new Command("tilesim")
  .description("Build, route, benchmark and play-test tile worlds.")
  .version(manifest.version)
  .showHelpAfterError("Add --help for usage and examples.")
  .addHelpText("after", "\nExit codes: 0 when all is well, 1 when a check fails, 2 for a bad flag or file.")
  .exitOverride();

for (const add of [addWorldCommand, addRouteCommand, addBenchCommand, addOddsCommand, addDuelCommand]) add(program);
const towers = program.command("towers").description("check tower defence levels, and study logs of their games");
for (const add of [addTowersCheckCommand, addTowersGenerateCommand, addTowersReplayCommand, addTowersLogCommand]) add(towers);
for (const add of [addSweepCommand, addWorkerCommand]) add(program);

// A reader such as `head` may close the pipe early, which is no failure.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code === "EPIPE") return;
  printError(systemError("write", "standard output", error).message);
  process.exit(EXIT_BAD_INPUT);
});
// There is nowhere left to report this, and the work itself may still succeed.
process.stderr.on("error", () => {});

program.parseAsync().catch((error: unknown) => {
  if (error instanceof TilesimError) printError(error.message);
  else if (!(error instanceof CommanderError)) throw error;
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : EXIT_BAD_INPUT;
});
