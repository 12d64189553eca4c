// Stands in for globals in dist/cjs: those that Jest's jsdom environment hides, and one that only an ES module has.
import { pathToFileURL } from "node:url";

export { setImmediate } from "node:timers";
export { TextDecoder, TextEncoder } from "node:util";

const url = pathToFileURL(__filename).href;

export { url as "import.meta.url" };
