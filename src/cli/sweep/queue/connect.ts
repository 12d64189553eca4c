// Loads the optional packages and reaches Redis. No message from here on may show the password.
import type { Redis } from "ioredis";
import { TilesimError } from "../../../index.js";
import { messageOf } from "../../../support/errors.js";

const CONNECT_SECONDS = 5;
const RECONNECT_MILLISECONDS = 500;

export class RedisAddress {
  /** Safe to print. */
  readonly name: string;
  readonly url: string;
  readonly #secrets: string[];

  constructor(text: string) {
    try {
      const { protocol, host, hostname, pathname, search, searchParams, hash, password, href } = new URL(text.trim());
      // An unescaped "/", "?" or "#" in a password would move a part of it into the host.
      if (!/^rediss?:$/.test(protocol) || !hostname || !/^\/?\d*$/.test(pathname) || hash || search.includes("@")) throw new URIError();
      this.name = `${protocol}//${host}${pathname}`;
      this.url = href;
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
    lazyConnect: true,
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
        .then(() => redis.ping())
        .then(resolve, reject);
    });
    return { bullmq, redis };
  } catch (error) {
    redis.disconnect();
    const reason = address.reason(error);
    const advice = /NOAUTH|WRONGPASS|AUTH/.test(reason) ? "Check the user and password" : "Check that it is running, and the address";
    throw new TilesimError("UNAVAILABLE", `Cannot use Redis at ${address.name} (${reason}). ${advice} in --queue.`);
  } finally {
    clearTimeout(timer);
  }
}
