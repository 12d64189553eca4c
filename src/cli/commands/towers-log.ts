import type { Command } from "commander";

export function addTowersLogCommand(_parent: Command): void {}
