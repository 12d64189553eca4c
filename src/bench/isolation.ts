// Each scene runs in a process of its own. Otherwise the code that V8 compiled for one scene, and the garbage and
// memories that it left, would change the times of the next. It also lets a scene that hangs be stopped.
import { fork } from "node:child_process";
import { once } from "node:events";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { Worker } from "node:worker_threads";
import { type ErrorCode, TilesimError } from "../index.js";
import { messageOf } from "../support/errors.js";

type Reply = { kind: "answer"; answer: unknown } | { kind: "error"; code: ErrorCode; message: string };
type Message = Reply | { kind: "progress"; done?: number } | { kind: "warning"; message: string };

export interface Listeners {
  onProgress?(done: number): void;
  onWarning?(message: string): void;
}

export interface IsolationOptions extends Listeners {
  /** What errors call the work, such as "The scene noise". */
  readonly subject: string;
  /** The program that calls `serveRequest`. The default is the package's own worker. */
  readonly script?: string;
  /** The seconds that may pass with no progress. */
  readonly timeout?: number;
}

const CHILD_MARK = "TILESIM_BENCH_CHILD";
const PROGRESS_MILLISECONDS = 100;
const WATCH_MILLISECONDS = 1000;
const STDERR = 2;

/** Found through the package's name, since a bundler chooses the folder that this code ends up in. */
function workerScript(): string {
  return join(dirname(createRequire(import.meta.url).resolve("tilesim/package.json")), "dist", "bench-worker.js");
}

/** Starts a process, and has its `serveRequest` answer. */
export function requestIsolated<Answer>(request: object, options: IsolationOptions): Promise<Answer> {
  const { subject, script = workerScript(), timeout, onProgress, onWarning } = options;
  return new Promise((resolve, reject) => {
    // What a scene prints goes to stderr, so that stdout stays a table or JSON.
    const child = fork(script, {
      env: { ...process.env, [CHILD_MARK]: "1" },
      execArgv: ["--expose-gc"],
      serialization: "advanced",
      stdio: ["ignore", STDERR, STDERR, "ipc"],
    });
    let reply: Reply | undefined;
    const end = (last: Reply): void => {
      reply ??= last;
      child.kill("SIGKILL");
    };
    const failure = (problem: string): Reply => ({ kind: "error", code: "WORKER_FAILED", message: `${subject} ${problem}` });
    const hung = failure(`hung: it made no progress for ${timeout} s. If it is only slow, raise its timeout.`);
    const watchdog = timeout === undefined ? undefined : setTimeout(end, timeout * 1000, hung);

    child.on("message", (message: Message | null) => {
      if (message?.kind === "answer" || message?.kind === "error") end(message);
      if (message?.kind === "warning") onWarning?.(message.message);
      if (message?.kind !== "progress") return;
      watchdog?.refresh();
      if (message.done !== undefined) onProgress?.(message.done);
    });
    child.on("error", (error) => end(failure(`could not run: ${messageOf(error)}.`)));
    child.on("close", (status, signal) => {
      clearTimeout(watchdog);
      const advice = signal ? " If memory ran out, lower the size." : "";
      const last = reply ?? failure(`stopped with ${signal ?? `exit code ${status}`} before it was measured.${advice}`);
      if (last.kind === "answer") resolve(last.answer as Answer);
      else reject(new TilesimError(last.code, last.message));
    });
    child.send({ request, subject });
  });
}

export function isIsolated(): boolean {
  return process.env[CHILD_MARK] !== undefined && process.send !== undefined;
}

export interface Reporter {
  /** Shows that the work goes on. It is cheap enough for every round. */
  onProgress(done?: number): void;
  onWarning(message: string): void;
}

/** An error's message with the place that threw it, and none of the stack below. */
export function describeThrown(error: unknown): string {
  const frames = error instanceof Error ? (error.stack ?? "").split("\n").filter((line) => /^\s+at /.test(line)) : [];
  const frame = frames.find((line) => !/node:|node_modules|\/dist\/(chunks\/|bench)/.test(line));
  const place = frame?.match(/([^/\\]+:\d+):\d+\)?$/)?.[1];
  return `${messageOf(error)}${place ? ` (${frame?.includes("file://") ? decodeURIComponent(place) : place})` : ""}`;
}

/** Code that spins never hears that the parent has gone, and its timeout with it. So another thread keeps watch. */
export async function endWithParent(): Promise<void> {
  const watch = `setInterval(() => process.ppid === ${process.ppid} || process.kill(process.pid, "SIGKILL"), ${WATCH_MILLISECONDS})`;
  const watcher = new Worker(watch, { eval: true, execArgv: [] });
  await once(watcher, "online");
  watcher.unref();
}

export function serveRequest<Request>(answer: (request: Request, reporter: Reporter) => Promise<unknown>): void {
  const send = (message: Message): void => void process.send?.(message);
  let reported = Number.NEGATIVE_INFINITY;
  const reporter: Reporter = {
    onProgress(done) {
      if (performance.now() - reported < PROGRESS_MILLISECONDS) return;
      reported = performance.now();
      send({ kind: "progress", done });
    },
    onWarning: (message) => send({ kind: "warning", message }),
  };
  process.once("disconnect", () => process.exit());
  process.once("message", ({ request, subject }: { request: Request; subject: string }) => {
    const fail = (problem: string): void => send({ kind: "error", code: "WORKER_FAILED", message: `${subject} ${problem}` });
    const onError = (error: unknown): void => {
      if (error instanceof TilesimError) send({ kind: "error", code: error.code, message: error.message });
      else fail(`threw: ${describeThrown(error)}`);
    };
    process.on("uncaughtException", (error) => fail(`threw: ${describeThrown(error)}`));
    // Without the channel to hold it open, the event loop runs dry as soon as nothing can settle the work's promise.
    process.channel?.unref();
    process.once("beforeExit", () => fail("hung: it waits for a promise that nothing will settle."));
    answer(request, reporter).then((found) => send({ kind: "answer", answer: found }), onError);
  });
}
