import type { Command } from "commander";

export function addBenchCommand(_parent: Command): void {}
