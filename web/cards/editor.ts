// The Lua editor: a plain textarea with see-through text, over a painted copy that has colours, line numbers and marks.
import { STARTER_SET } from "tilesim/cards";
import { ask } from "../shared/dialogs.js";
import { byId, create } from "../shared/dom.js";
import { download, onFiles, readText } from "../shared/files.js";
import { userAction } from "../shared/page.js";
import { type Draft, FILE, type Problem } from "./draft.js";
import { span } from "./widgets.js";

const MAX_FILE_MEBIBYTES = 2;
const LONGEST_PAINTED_LINE = 400;
const TOKEN = /(--.*|"[^"]*"|'[^']*'|\b\d+\b|\b(?:local|return|true|false|nil)\b)/;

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

const showEditor = (): void => byId("show-design", HTMLButtonElement).click();

function goToLine(line: number): void {
  showEditor();
  const start = lines.slice(0, line - 1).reduce((offset, text) => offset + text.length + 1, 0);
  source.focus();
  source.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
  source.scrollTo(0, (line - 1) * lineHeight() - source.clientHeight / 2);
}

export function problemRow({ kind, line, message }: Problem): HTMLElement {
  const jump = line === undefined ? [] : [create("button", { type: "button", onclick: () => goToLine(line) }, `Line ${line}`)];
  return create("p", { className: kind }, ...jump, message.replace(/^[^ ]+ /, ""));
}

function draw({ text, set, problems: found, isFromElsewhere }: Draft): void {
  if (source.value !== text) source.value = text;
  lines = text.split("\n");
  problems = found;
  source.ariaInvalid = String(!set);
  byId("brief-error", HTMLElement).textContent = set ? "" : found[0].message.replace(/^[^ :]+:(?=\d)/, "Line ");
  const notes = [
    ...(isFromElsewhere ? [create("p", { className: "muted" }, "Changed in another tab. All tabs share this text.")] : []),
    ...(set ? [create("p", { className: "good" }, `Loaded. Cards: ${set.cards.size}. Decks: ${set.decks.size}.`)] : []),
  ];
  byId("problems", HTMLElement).replaceChildren(...problems.map(problemRow), ...notes);
  paint();
}

export function startEditor(draft: Draft): void {
  /** The last text that the visitor has as a file. */
  let onDisk = STARTER_SET;
  const save = (): void => {
    download(FILE, draft.text);
    onDisk = draft.text;
  };
  const replaceWith = async (text: string): Promise<void> => {
    if (![onDisk, STARTER_SET, text].includes(draft.text)) {
      const choice = await ask("This replaces the cards and decks that you have edited.", { save: "Download them first", drop: "Replace" });
      if (!choice) return;
      if (choice === "save") save();
    }
    showEditor();
    draft.change(text);
    onDisk = draft.text;
    source.scrollTo(0, 0);
  };

  source.oninput = userAction(() => draft.change(source.value));
  source.onscroll = paint;
  new ResizeObserver(paint).observe(source);
  byId("reset", HTMLButtonElement).onclick = userAction(() => replaceWith(STARTER_SET));
  byId("download", HTMLButtonElement).onclick = userAction(save);
  onFiles(
    byId("open", HTMLInputElement),
    userAction(async ([file]: File[]) => replaceWith(await readText(file, MAX_FILE_MEBIBYTES))),
  );
  draft.watch(() => draw(draft));
}
