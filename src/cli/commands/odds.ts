import type { Command } from "commander";

export function addOddsCommand(_parent: Command): void {}
