// The Lua editor: a plain textarea with see-through text, over a painted copy that has colours, line numbers and marks.
import { TilesimError } from "tilesim";
import { type CardSet, parseCardSet, STARTER_SET } from "tilesim/cards";
import { byId, create } from "../shared/dom.js";
import { download, onFiles, readText } from "../shared/files.js";
import { clearMessage, guarded } from "../shared/page.js";
import { span } from "./widgets.js";

const FILE = "cards.lua";
const DRAFT_KEY = "tilesim.cards.lua";
const MAX_FILE_MEBIBYTES = 2;
const LONGEST_PAINTED_LINE = 400;
const TOKEN = /(--.*|"[^"]*"|'[^']*'|\b\d+\b|\b(?:local|return|true|false|nil)\b)/;

interface Problem {
  kind: "error" | "warning";
  line: number | undefined;
  message: string;
}

const source = byId("source", HTMLTextAreaElement);
const painted = byId("painted", HTMLPreElement);
const lineHeight = (): number => Number.parseFloat(getComputedStyle(source).lineHeight);
let lines: string[] = [];
let problems: Problem[] = [];

function paintLine(text: string, line: number): HTMLElement {
  const colour = (token: string): string => (token.startsWith("--") ? "comment" : /^["']/.test(token) ? "string" : "literal");
  const parts = text.length > LONGEST_PAINTED_LINE ? [text] : text.split(TOKEN).map((part, i) => (i % 2 ? span(colour(part), part) : part));
  const code = create("span", { className: "code", style: `translate: ${-source.scrollLeft}px` }, ...parts);
  return span(`line ${problems.find((problem) => problem.line === line)?.kind ?? ""}`, code, span("number", String(line)));
}

/** Paints only the lines in sight, so that a long file types as fast as a short one. */
function paint(): void {
  const height = lineHeight();
  const first = Math.floor(Math.max(0, source.scrollTop) / height);
  const visible = lines.slice(first, first + Math.ceil(source.clientHeight / height) + 1);
  painted.style.translate = `0 ${first * height - source.scrollTop}px`;
  painted.replaceChildren(...visible.map((text, i) => paintLine(text, first + i + 1)));
}

function goToLine(line: number): void {
  const start = lines.slice(0, line - 1).reduce((offset, text) => offset + text.length + 1, 0);
  source.focus();
  source.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
  source.scrollTo(0, (line - 1) * lineHeight() - source.clientHeight / 2);
}

function problemRow({ kind, line, message }: Problem): HTMLElement {
  const jump = line === undefined ? [] : [create("button", { type: "button", onclick: () => goToLine(line) }, `Line ${line}`)];
  return create("p", { className: kind }, ...jump, message.replace(/^[^ ]+ /, ""));
}

/** Hands the set over if it loads. Otherwise the page keeps the last one that did. */
function load(onSet: (set: CardSet) => void): void {
  let set: CardSet | undefined;
  try {
    set = parseCardSet(source.value, { file: FILE });
    problems = set.warnings.map((warning) => ({ kind: "warning", ...warning }));
  } catch (error) {
    if (!(error instanceof TilesimError)) throw error;
    problems = [{ kind: "error", line: error.line, message: error.message }];
  }
  lines = source.value.split("\n");
  source.ariaInvalid = String(!set);
  const summary = set ? [create("p", { className: "good" }, `Loaded. Cards: ${set.cards.size}. Decks: ${set.decks.size}.`)] : [];
  byId("problems", HTMLElement).replaceChildren(...summary, ...problems.map(problemRow));
  byId("preview", HTMLElement).classList.toggle("stale", !set);
  paint();
  if (set) onSet(set);
}

/** Storage may be blocked or full, and then the draft just lasts as long as the page. */
function withStorage<Result>(use: (storage: Storage) => Result): Result | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

export function startEditor(onSet: (set: CardSet) => void): void {
  let unedited = STARTER_SET;
  const changed = guarded(() => {
    withStorage((storage) => (source.value === STARTER_SET ? storage.removeItem(DRAFT_KEY) : storage.setItem(DRAFT_KEY, source.value)));
    load(onSet);
  });
  const replaceWith = (text: string): void => {
    if (source.value !== unedited && !confirm("Replace the text in the editor? Your edits will be lost.")) return;
    clearMessage();
    source.value = text;
    unedited = source.value;
    source.scrollTo(0, 0);
    byId("show-design", HTMLButtonElement).click();
    changed();
  };

  source.oninput = changed;
  source.onscroll = paint;
  new ResizeObserver(paint).observe(source);
  byId("reset", HTMLButtonElement).onclick = () => replaceWith(STARTER_SET);
  byId("download", HTMLButtonElement).onclick = () => download(FILE, source.value);
  onFiles(
    byId("open", HTMLInputElement),
    guarded(async ([file]: File[]) => replaceWith(await readText(file, MAX_FILE_MEBIBYTES))),
  );

  // The starter set comes first, so that there is a set to show even when the draft has an error.
  onSet(parseCardSet(STARTER_SET));
  source.value = withStorage((storage) => storage.getItem(DRAFT_KEY)) ?? STARTER_SET;
  load(onSet);
}
