import { defineConfig } from "vitest/config";
import { BaseSequencer, type TestSpecification } from "vitest/node";

const isSlow = ({ moduleId }: TestSpecification): number => Number(/\/test\/(package|web|compatibility)\//.test(moduleId));

/** Installs and browsers take longest. Left to the end, they would keep one core busy and the others idle. */
class SlowFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    return (await super.sort(files)).sort((a, b) => isSlow(b) - isSlow(a));
  }
}

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    // Many tests wait on a child process or a browser, so no core needs to be kept free.
    maxWorkers: "100%",
    sequence: { sequencer: SlowFirst },
    setupFiles: ["test/setup.ts"],
    // No test measures time, so the limits only catch a hang.
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
