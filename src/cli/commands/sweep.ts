import type { Command } from "commander";

export function addSweepCommand(_parent: Command): void {}
