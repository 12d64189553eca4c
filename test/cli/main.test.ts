import { spawnSync } from "node:child_process";
import { closeSync, existsSync, openSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { projectPath } from "../helpers.js";

const FULL_DISK = "/dev/full";

test.runIf(existsSync(FULL_DISK)).each([[["--help"]], [["odds", "--matrix"]], [["odds", "--matrix", "--json"]]])(
  "standard output on a full disk is one line of error, for %j",
  (args) => {
    const full = openSync(FULL_DISK, "w");
    onTestFinished(() => closeSync(full));
    const options = { stdio: ["ignore", full, "pipe"], encoding: "utf8" };
    const { status, stderr } = spawnSync(process.execPath, [projectPath("dist/cli.js"), ...args], options);
    expect([status, stderr]).toEqual([2, "error: standard output: cannot write it: the disk is full.\n"]);
  },
);
