import type { Command } from "commander";

export function addTowersCheckCommand(_parent: Command): void {}
