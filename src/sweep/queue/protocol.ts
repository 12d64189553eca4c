// What sweeps and workers agree on. All sweeps put their jobs in one BullMQ queue, and each has a Redis list of its own for replies.
// A worker replies before it completes a job, so a reply may come twice but is never skipped. The sweep takes the first.
import manifest from "../../../package.json" with { type: "json" };
import type { Job, Outcome } from "../job.js";

export const RELEASE = manifest.version;
export const KEY_PREFIX = "tilesim";
/** Another release may play a run differently, so its workers never see this one's jobs. */
export const QUEUE_NAME = `runs-${RELEASE}`;

export interface QueuedJob extends Job {
  /** Tells one `tilesim sweep` process from all others. */
  sweep: string;
}

export interface Reply {
  run: number;
  outcome: Outcome;
}

export const repliesKey = (sweep: string): string => `${KEY_PREFIX}:replies:${sweep}`;

/** Workers keep this key from expiring. The server's list of clients would not do: it spans databases, and may be forbidden. */
export const HEARTBEAT_KEY = `${KEY_PREFIX}:${QUEUE_NAME}:heartbeat`;

/** Hosted servers often forbid INFO, which the check of the version needs. */
export const QUEUE_OPTIONS = { prefix: KEY_PREFIX, skipVersionCheck: true };
