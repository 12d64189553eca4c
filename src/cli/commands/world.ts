import type { Command } from "commander";

export function addWorldCommand(_parent: Command): void {}
