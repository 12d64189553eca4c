import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { createServer as createTlsServer } from "node:tls";
import { Redis } from "ioredis";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import { projectPath, runCli, temporaryFolder } from "../helpers.js";
import { findProgram } from "../programs.js";
import { folderWith, LONG_SEA, read, rowsOf, SEA, start, startCli, until } from "./helpers.js";

const redisServer = findProgram("REDIS_SERVER", ["redis-server"]);

const PASSWORD = "s3cret/word";
const QUEUE = `tilesim:runs-${manifest.version}`;
const urlOf = (port: number, password = PASSWORD) => `redis://:${encodeURIComponent(password)}@127.0.0.1:${port}`;

/** A loopback port that takes connections and says nothing. */
async function silentPort() {
  const server = createServer((socket) => socket.on("error", () => {}).resume()).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close());
  return { port: server.address().port, close: () => once(server.close(), "close") };
}

async function freePort() {
  const { port, close } = await silentPort();
  await close();
  return port;
}

async function startRedis(port?: number, ...extra: string[]) {
  port ??= await freePort();
  const settings = ["--bind", "127.0.0.1", "--port", `${port}`, "--save", "", "--appendonly", "no", "--requirepass", PASSWORD];
  const server = start(redisServer, [...settings, ...extra], temporaryFolder());
  await until(() => /Ready to accept/.test(server.stdout) || server.child.exitCode !== null);
  expect(server.stdout).toMatch(/Ready to accept/);
  const client = new Redis(urlOf(port)).on("error", () => {});
  onTestFinished(() => client.disconnect());
  return { port, url: urlOf(port), server, client };
}

// Workers run in an empty folder, since a job must need no file.
const startWorker = (url: string) => startCli(["worker", "--queue", url, "--threads", "1"], temporaryFolder());
const startSweep = (url: string, folder: string) => startCli(["sweep", "spec.json", "--queue", url], folder);

function pooledRows(folder: string) {
  runCli(["sweep", "spec.json", "--out", "pool.jsonl", "--threads", "1"], folder);
  expect(read(folder, "pool.jsonl")).not.toBe("");
  return read(folder, "pool.jsonl");
}

/** The keys of jobs and replies, without those that a queue always has. */
async function leftovers(client: Redis) {
  return (await client.keys("*")).filter((key) => !/:(meta|id|events|marker|stalled|stalled-check|heartbeat)$/.test(key));
}

describe.runIf(redisServer)("through Redis", () => {
  test("sweeps wait for a worker, share it, get the pool's rows and leave nothing behind", async () => {
    const { url, client } = await startRedis();
    const v1 = projectPath("samples/sweeps/v1");
    const folders = [
      folderWith(SEA),
      folderWith({ version: 1, game: "cards", seeds: { from: 1, to: 50 }, options: { file: "squads.lua", players: ["greedy", "random"] } }),
      folderWith({ version: 1, game: "towers", options: { level: "pass.json" }, vary: { money: [0, 120] } }),
    ];
    for (const folder of folders) cpSync(v1, folder, { recursive: true });
    const sweeps = folders.map((folder) => startSweep(url, folder));
    await until(() => sweeps.every(({ stderr }) => stderr.includes("Waiting for a worker at redis://127.0.0.1")));
    const worker = startWorker(url);
    expect(await Promise.all(sweeps.map(({ exit }) => exit))).toEqual([1, 0, 0]);
    for (const folder of folders) expect(read(folder, "spec.jsonl")).toBe(pooledRows(folder));

    worker.child.kill("SIGTERM");
    expect([await worker.exit, worker.stderr]).toEqual([0, ""]);
    expect(await leftovers(client)).toEqual([]);
    for (const { stdout, stderr } of [worker, ...sweeps]) expect(stdout + stderr).not.toContain("s3cret");
  });

  test("a stopped sweep, a restarted Redis and a killed worker lose and double nothing", async () => {
    const first = await startRedis();
    const folder = folderWith(LONG_SEA);
    const stopped = startSweep(first.url, folder);
    await until(async () => (await first.client.llen(`${QUEUE}:wait`)) > 0);
    stopped.child.kill("SIGINT");
    expect(await stopped.exit).toBe(130);
    expect(await leftovers(first.client)).toEqual([]);

    const sweep = startSweep(first.url, folder);
    await until(async () => (await first.client.llen(`${QUEUE}:wait`)) > 0);
    first.server.child.kill("SIGKILL");
    await first.server.exit;
    const { url, client } = await startRedis(first.port);

    const doomed = startWorker(url);
    await until(() => read(folder, "spec.jsonl") !== "");
    // Freezing it first makes sure that it dies with a job in hand.
    await until(async () => {
      doomed.child.kill("SIGSTOP");
      const [id] = await client.lrange(`${QUEUE}:active`, 0, 0);
      doomed.child.kill(id ? "SIGKILL" : "SIGCONT");
      return id;
    });
    await doomed.exit;
    startWorker(url);
    const expected = pooledRows(folder);
    expect(await sweep.exit).toBe(0);
    expect(read(folder, "spec.jsonl")).toBe(expected);
  });

  test("a run that too many workers died on becomes a row with an error", async () => {
    const { url, client } = await startRedis();
    const folder = folderWith({ ...SEA, vary: {} });
    const sweep = startSweep(url, folder);
    await until(async () => (await client.llen(`${QUEUE}:wait`)) === 3);
    // This is how the tenth death leaves a job: active, with no lock, and nine stalls counted.
    const id = await client.rpoplpush(`${QUEUE}:wait`, `${QUEUE}:active`);
    await client.hset(`${QUEUE}:${id}`, "stc", 9);
    startWorker(url);
    expect(await sweep.exit).toBe(1);
    expect(rowsOf(read(folder, "spec.jsonl")).map(({ error }) => error)).toEqual([expect.stringMatching(/10 workers died/), null, null]);
  });

  test("a user who may not call INFO plays a sweep over TLS, through a proxy that needs the host's name", async () => {
    const { port, client } = await startRedis();
    await client.acl("SETUSER", "hosted", "on", ">pw", "~tilesim:*", "+@all", "-@dangerous");
    const folder = folderWith({ ...SEA, vary: {} });
    const key = "-newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key.pem";
    const request = `req -x509 ${key} -out cert.pem -subj /CN=localhost -addext subjectAltName=DNS:localhost`;
    execFileSync("openssl", request.split(" "), { cwd: folder, stdio: "ignore" });
    const proxy = createTlsServer({ key: read(folder, "key.pem"), cert: read(folder, "cert.pem") }, (socket) => {
      if (socket.servername !== "localhost") return socket.destroy();
      const upstream = connect(port, "127.0.0.1").on("error", () => {});
      socket
        .on("error", () => {})
        .pipe(upstream)
        .pipe(socket);
    });
    await once(proxy.listen(0, "localhost"), "listening");
    onTestFinished(() => void proxy.close());
    const url = `rediss://hosted:pw@localhost:${proxy.address().port}`;

    const untrusting = startWorker(url);
    expect([await untrusting.exit, untrusting.stderr]).toEqual([2, expect.stringContaining("NODE_EXTRA_CA_CERTS")]);
    vi.stubEnv("NODE_EXTRA_CA_CERTS", join(folder, "cert.pem"));
    const [worker, sweep] = [startWorker(url), startSweep(url, folder)];
    vi.unstubAllEnvs();
    expect(await sweep.exit).toBe(0);
    expect(rowsOf(read(folder, "spec.jsonl"))).toHaveLength(3);
    worker.child.kill("SIGTERM");
    expect([await worker.exit, worker.stderr]).toEqual([0, ""]);
  });

  test("a worker on another database is no worker", async () => {
    const { url } = await startRedis();
    const worker = startWorker(`${url}/1`);
    await until(() => worker.stdout.includes("Playing"));
    const sweep = startSweep(url, folderWith(SEA));
    await until(() => sweep.stderr !== "");
    expect(sweep.stderr).toMatch(/^Waiting for a worker/);
  });

  test("a worker that is refused backs off and recovers, and a frozen server cannot keep it from stopping", async () => {
    const { url, client, server } = await startRedis();
    await client.acl("SETUSER", "hosted", "on", ">pw", "~*", "+@all");
    const worker = startWorker(url.replace(/\/\/.*@/, "//hosted:pw@"));
    await until(() => worker.stdout.includes("Playing"));
    await client.acl("SETUSER", "hosted", "-@scripting");
    const sweep = startSweep(url, folderWith({ ...SEA, vary: {} }));
    const statistic = async (pattern: RegExp) => Number((await client.info("all")).match(pattern)?.[1] ?? 0);
    // The heartbeat is the clock: two of them are over a second, in which a spinning worker is refused thousands of times.
    await until(async () => (await client.llen(`${QUEUE}:wait`)) === 3);
    const beats = await statistic(/cmdstat_set:calls=(\d+)/);
    await until(async () => (await statistic(/cmdstat_set:calls=(\d+)/)) >= beats + 2);
    expect(await statistic(/errorstat_NOPERM:count=(\d+)/)).toBeLessThan(50);
    expect(worker.stderr).toMatch(/NOPERM.*keeps trying/);
    await client.acl("SETUSER", "hosted", "+@scripting");
    expect(await sweep.exit).toBe(0);

    server.child.kill("SIGSTOP");
    worker.child.kill("SIGTERM");
    expect(await worker.exit).toBe(0);
  });

  test("a cluster is told apart, with no advice to try again", async () => {
    const { url, client } = await startRedis(undefined, "--cluster-enabled", "yes", "--cluster-port", `${await freePort()}`);
    await client.cluster("ADDSLOTSRANGE", 0, 16383);
    for (const command of [startSweep(url, folderWith(SEA)), startWorker(`${url}/1`)]) {
      expect([await command.exit, command.stderr]).toEqual([2, expect.stringMatching(/^error: .*needs a standalone server.\n$/)]);
    }
  });

  test("a wrong password is reported and not shown", async () => {
    const { port } = await startRedis();
    const worker = startWorker(urlOf(port, "hunter2"));
    expect([await worker.exit, worker.stderr]).toEqual([2, expect.stringMatching(/^error: .*Check the user and password.*\n$/)]);
    expect(worker.stderr).not.toContain("hunter2");
  });
});

test("a Redis that refuses or does not answer is reported, and no file is made", async () => {
  const folder = folderWith(SEA);
  const [silent, closed] = [(await silentPort()).port, await freePort()].map((port) => startSweep(urlOf(port), folder));
  expect([await closed.exit, closed.stderr]).toEqual([2, expect.stringMatching(/^error: Cannot use Redis at .*ECONNREFUSED.*\n$/)]);
  expect([await silent.exit, silent.stderr]).toEqual([2, expect.stringMatching(/^error: Cannot use Redis at .*no answer.*\n$/)]);
  expect(closed.stderr + silent.stderr).not.toContain("s3cret");
  expect(readdirSync(folder)).toEqual(["spec.json"]);
});

test("without the optional packages the pool works, and --queue says what to install", async () => {
  const folder = folderWith({ ...SEA, vary: {} });
  mkdirSync(join(folder, "node_modules"));
  for (const name of ["dist", "package.json"]) cpSync(projectPath(name), join(folder, name), { recursive: true });
  for (const name of new Set(Object.keys(manifest.dependencies).map((name) => name.split("/")[0])))
    symlinkSync(projectPath("node_modules", name), join(folder, "node_modules", name));
  const run = (...flags) => start(process.execPath, ["dist/cli.js", "sweep", "spec.json", ...flags], folder);
  const queued = run("--queue", urlOf((await silentPort()).port));
  expect([await queued.exit, queued.stderr]).toEqual([2, expect.stringMatching(/^error: .*npm install bullmq@6 ioredis@6\n$/)]);
  expect(await run("--threads", "1").exit).toBe(0);
});
