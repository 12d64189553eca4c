import cliProgress from "cli-progress";

const STEPS = 1000;

/** Shows a bar on stderr while `work` runs, if stderr is a terminal, and removes it afterwards. */
export async function withProgress<Result>(
  label: string,
  work: (onProgress: (fraction: number) => void) => Promise<Result> | Result,
): Promise<Result> {
  if (!process.stderr.isTTY) return work(() => {});
  const bar = new cliProgress.SingleBar(
    { format: `${label} {bar} {percentage}%`, clearOnComplete: true, linewrap: true, fps: 20 },
    cliProgress.Presets.shades_classic,
  );
  bar.start(STEPS, 0);
  try {
    return await work((fraction) => bar.update(Math.floor(fraction * STEPS)));
  } finally {
    bar.stop();
  }
}
