import type { Command } from "commander";

export function addTowersReplayCommand(_parent: Command): void {}
