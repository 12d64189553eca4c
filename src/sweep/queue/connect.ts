// Loads the optional packages and reaches Redis. No message from here on may show the password.
import { isIP } from "node:net";
import type { Redis } from "ioredis";
import { TilesimError } from "../../index.js";
import { messageOf } from "../../support/errors.js";
import { KEY_PREFIX } from "./protocol.js";

const CONNECT_SECONDS = 5;
const RECONNECT_MILLISECONDS = 500;
const RESEND_COMMAND = 2;

/** Needs all that the queue does: scripts, writing, and keys of several cluster slots in one command. */
const PROBE = ["return redis.call('del', KEYS[1], KEYS[2])", 2, `${KEY_PREFIX}:probe:1`, `${KEY_PREFIX}:probe:2`] as const;

const ADVICE: [reason: RegExp, advice: string][] = [
  [/NOAUTH|WRONGPASS|AUTH/, "Check the user and password in --queue."],
  [/CROSSSLOT|CLUSTERDOWN|MOVED|cluster mode/, "This is a Redis Cluster, and the queue needs a standalone server."],
  [/NOPERM|can't run this command/, `The user needs +@all -@dangerous on the keys ${KEY_PREFIX}:*.`],
  [/READONLY/, "This is a replica: give its primary in --queue."],
  [/certificate/, "Check the host name in --queue. For a private authority, set NODE_EXTRA_CA_CERTS to its certificate."],
];

export class RedisAddress {
  /** Safe to print. */
  readonly name: string;
  readonly url: string;
  /** For TLS, by which many hosted servers tell their databases apart (SNI). An IP address may not be sent. */
  readonly serverName: string | undefined;
  readonly #secrets: string[];

  constructor(text: string) {
    try {
      const { protocol, host, hostname, pathname, search, searchParams, hash, password, href } = new URL(text.trim());
      // An unescaped "/", "?" or "#" in a password would move a part of it into the host.
      if (!/^rediss?:$/.test(protocol) || !hostname || !/^\/?\d*$/.test(pathname) || hash || search.includes("@")) throw new URIError();
      this.name = `${protocol}//${host}${pathname}`;
      this.url = href;
      this.serverName = protocol === "rediss:" && !isIP(hostname.replace(/^\[|\]$/g, "")) ? hostname : undefined;
      this.#secrets = [password, decodeURIComponent(password), searchParams.get("password") ?? ""].filter(Boolean);
    } catch {
      const form = "redis://HOST:PORT or redis://USER:PASSWORD@HOST:PORT/DATABASE, with rediss:// for TLS";
      throw new TilesimError("INVALID_ARGUMENT", `--queue must be ${form}. Percent-encode any of / ? # % in the password.`);
    }
  }

  /** What a client or server said, without the password. */
  reason(error: unknown): string {
    // With several addresses for one host, Node's error has a code and no message.
    const said = messageOf(error) || ((error as NodeJS.ErrnoException).code ?? "no reason given");
    return this.#secrets.reduce((text, secret) => text.replaceAll(secret, "***"), said).replace(/\.$/, "");
  }
}

export interface Connection {
  bullmq: typeof import("bullmq");
  redis: Redis;
}

async function loadPeers(): Promise<[Connection["bullmq"], { Redis: typeof Redis }]> {
  try {
    return await Promise.all([import("bullmq"), import("ioredis")]);
  } catch (error) {
    if (!/MODULE_NOT_FOUND$/.test((error as NodeJS.ErrnoException).code ?? "")) throw error;
    const problem = "--queue needs the optional packages bullmq and ioredis.";
    throw new TilesimError("UNAVAILABLE", `${problem} Install them beside tilesim: npm install bullmq@6 ioredis@6`, { cause: error });
  }
}

/** Tries once, so that a wrong address is reported at once. A connection that was made is remade whenever it drops. */
export async function connect(address: RedisAddress, options: { commandTimeout?: number } = {}): Promise<Connection> {
  const [bullmq, ioredis] = await loadPeers();
  const redis = new ioredis.Redis(address.url, {
    ...options,
    ...(address.serverName && { tls: { servername: address.serverName } }),
    lazyConnect: true,
    // The ready check needs INFO. Without it, a command that finds the server still loading is sent again.
    enableReadyCheck: false,
    reconnectOnError: ({ message }) => message.startsWith("LOADING") && RESEND_COMMAND,
    maxRetriesPerRequest: null,
    disconnectTimeout: 0,
    retryStrategy: () => RECONNECT_MILLISECONDS,
  });
  let timer: NodeJS.Timeout | undefined;
  try {
    await new Promise((resolve, reject) => {
      timer = setTimeout(() => reject(new Error(`no answer in ${CONNECT_SECONDS} seconds`)), CONNECT_SECONDS * 1000);
      redis.on("error", reject);
      redis
        .connect()
        .then(() => redis.eval(...PROBE))
        .then(resolve, reject);
    });
    return { bullmq, redis };
  } catch (error) {
    redis.disconnect();
    const reason = address.reason(error);
    const advice = ADVICE.find(([pattern]) => pattern.test(reason))?.[1] ?? "Check that it is running, and the address in --queue.";
    throw new TilesimError("UNAVAILABLE", `Cannot use Redis at ${address.name} (${reason}). ${advice}`);
  } finally {
    clearTimeout(timer);
  }
}
