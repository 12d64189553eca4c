import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { beforeAll } from "vitest";
import { installInto, snapshotRepository, testInstalled } from "./install.js";
import { outsideFolder } from "./tools.js";

/** npm installs the development tools and compiles the kernels from nothing. */
const BUILD_MILLISECONDS = 420_000;

const folder = outsideFolder();
const app = join(folder, "app");

beforeAll(async () => installInto(app, `git+${pathToFileURL(await snapshotRepository(folder))}`), BUILD_MILLISECONDS);

testInstalled(app);
