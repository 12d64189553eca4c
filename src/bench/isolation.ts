// Each scene runs in a process of its own. Otherwise the code that V8 compiled for one scene, and the garbage and
// memories that it left, would change the times of the next.
import { fork } from "node:child_process";
import { type ErrorCode, TilesimError } from "../index.js";

type Reply<Answer> = { answer: Answer } | { code: ErrorCode; message: string };

const CHILD_MARK = "TILESIM_BENCH_CHILD";

/** Starts this program again with these arguments, and has its `serveRequest` answer. */
export function requestIsolated<Answer>(args: readonly string[], request: object): Promise<Answer> {
  return new Promise((resolve, reject) => {
    let reply: Reply<Answer> | undefined;
    const child = fork(process.argv[1], args, {
      env: { ...process.env, [CHILD_MARK]: "1" },
      stdio: ["ignore", "ignore", "inherit", "ipc"],
    });
    child.on("message", (message) => {
      reply = message as Reply<Answer>;
      child.disconnect();
    });
    child.on("error", reject);
    child.on("exit", (status, signal) => {
      if (reply && "answer" in reply) return resolve(reply.answer);
      const stopped = `The process that ran a scene stopped with ${signal ?? `exit code ${status}`}. If memory ran out, lower the size.`;
      reject(new TilesimError(reply?.code ?? "WORKER_FAILED", reply?.message ?? stopped));
    });
    child.send(request);
  });
}

export function isIsolated(): boolean {
  return process.env[CHILD_MARK] !== undefined && process.send !== undefined;
}

export function serveRequest<Request>(answer: (request: Request) => Promise<unknown>): void {
  process.once("disconnect", () => process.exit());
  process.once("message", async (request) => {
    try {
      process.send?.({ answer: await answer(request as Request) });
    } catch (error) {
      if (!(error instanceof TilesimError)) throw error;
      process.send?.({ code: error.code, message: error.message });
    }
  });
}
