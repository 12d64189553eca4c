import type { Command } from "commander";

export function addRouteCommand(_parent: Command): void {}
