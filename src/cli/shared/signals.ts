const STOP_SIGNALS = ["SIGINT", "SIGTERM"] as const;

/** Runs `work` with a signal that the first Ctrl-C or SIGTERM aborts, with its name as the reason. A second one ends the process. */
export async function withStopSignal<Result>(work: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
  const controller = new AbortController();
  const release = (): void => {
    for (const name of STOP_SIGNALS) process.off(name, stop);
  };
  const stop = (name: NodeJS.Signals): void => {
    release();
    controller.abort(name);
  };
  for (const name of STOP_SIGNALS) process.on(name, stop);
  try {
    return await work(controller.signal);
  } finally {
    release();
  }
}
