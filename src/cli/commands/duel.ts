import type { Command } from "commander";

export function addDuelCommand(_parent: Command): void {}
