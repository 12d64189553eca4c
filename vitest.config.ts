import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    // Many tests wait on a child process or a browser, so no core needs to be kept free.
    maxWorkers: "100%",
    setupFiles: ["test/setup.ts"],
    // No test measures time, so the limits only catch a hang.
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
