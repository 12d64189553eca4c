// Loaded before each example. The test gives every console.log its line as a first argument, and this prints one record a call.
import { formatWithOptions } from "node:util";

const OPTIONS = { breakLength: Infinity, compact: true, depth: 4 };

console.log = (line, ...values) => {
  const text = formatWithOptions(OPTIONS, ...values).replace(/\w+Array\(\d+\) (?=\[)/g, "");
  process.stdout.write(`${JSON.stringify({ line, text })}\n`);
};
