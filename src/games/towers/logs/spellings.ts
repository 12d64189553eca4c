// Games spell the same event in many ways. Names are compared by their letters alone, so "Pause_On" is "pauseon".
import { FORMAT_EVENT, type LogEntry } from "./events.js";

type EventType = LogEntry["type"];

const lettersOf = (text: string): string => text.toLowerCase().replace(/[^a-z]/g, "");

const ON = "on|true|yes|start|begin";
const OFF = "off|false|no|stop|end";
const WIN = "win|wins|won|victory|success|passed|complete|completed|cleared";
const LOSS = "loss|lose|loses|lost|loose|defeat|defeated|fail|failed|failure";
const WHOLE_GAME = "game|level|player|you|result";

const ofTower = (verbs: string): string => `(tower)?(${verbs})(tower)?`;
const ofGame = (words: string): string => `(${WHOLE_GAME})?(${words})(game|level)?`;

const PATTERNS: readonly (readonly [EventType, string])[] = [
  ["format", lettersOf(FORMAT_EVENT)],
  ["build", ofTower("build|built|place|placed|buy|bought")],
  ["upgrade", ofTower("upgrade|upgraded")],
  ["sell", ofTower("sell|sale|sold|sel|remove|removed|demolish")],
  ["killlast", "killl?ast|lastkill(ed)?"],
  ["lifelose", "li[fv]es?(lose|loss|lost|loose)|(lose|lost)life"],
  ["resume", ofGame(`paused?(${OFF})|(${OFF})pause|unpaused?|resumed?|continue|play`)],
  ["pause", ofGame(`paused?(${ON}|toggled?)?|(${ON}|toggle)pause`)],
  ["speed", `(set|change)?(game)?(speed|timescale|fast(forward)?|normalspeed)(changed?|set|up|down|normal|${ON}|${OFF})?x?`],
  ["wave-start", "wave(start|started|begin)?|(start|begin|new)wave"],
  ["call-wave", "(wave)?(call|called|early|next|send|sent|force|forced|rush|skip){1,3}(wave)?(call|called|early){0,2}"],
  ["won", ofGame(WIN)],
  ["lost", ofGame(LOSS)],
  ["end", ofGame("end|ended|endof|over|finish|finished|stop|quit|exit|result|outcome")],
  ["start", ofGame("start|started|restart|begin")],
];

const SPELLINGS = PATTERNS.map(([type, pattern]) => ({ type, pattern: new RegExp(`^(?:${pattern})$`) }));
const SWITCHED_OFF = new RegExp(`^(${OFF}|0)$`, "i");

function lookUp(name: string): EventType | undefined {
  const letters = lettersOf(name);
  return SPELLINGS.find(({ pattern }) => pattern.test(letters))?.type;
}

/** The event that a name stands for. Some games put half of it in the next field: "pause; off", "end; win". */
export function eventType(name: string, next = ""): EventType | undefined {
  const type = lookUp(name);
  if (type === "pause" && SWITCHED_OFF.test(next)) return "resume";
  if (type === "wave-start" && lookUp(next) === "call-wave") return "call-wave";
  const result = type === "end" ? lookUp(next) : undefined;
  return result === "won" || result === "lost" ? result : type;
}

/** Whether a pause event leaves open which way it switches. */
export function isPauseToggle(name: string, next = ""): boolean {
  return next === "" && /^(toggle)?pause(toggled?)?$/.test(lettersOf(name));
}
