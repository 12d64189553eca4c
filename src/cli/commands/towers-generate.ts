import type { Command } from "commander";

export function addTowersGenerateCommand(_parent: Command): void {}
