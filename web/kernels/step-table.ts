import type { Engine } from "tilesim";
import { byId, create } from "../shared/dom.js";
import { markStale } from "../shared/page.js";
import { type Actor, type Cell, traceTurns } from "./trace.js";

const NAMES = [..."ABCDEFGH"];
const FIELDS = [
  { key: "speed", title: "Speed", min: 0, max: 60 },
  { key: "ap", title: "AP", min: -999, max: 999 },
  { key: "cost", title: "Cost", min: 1, max: 999 },
] as const;

function turnRows(cellsByActor: Cell[][], turn: number, names: string[]): HTMLElement[] {
  const steps = Math.max(0, ...cellsByActor.map((cells) => cells.length));
  const numbers = Array.from({ length: steps }, (_, step) => create("th", { scope: "col" }, String(step)));
  const cell = ({ ap, acted }: Cell): HTMLElement =>
    create("td", acted ? { className: "acts", ariaLabel: `acts, ${ap}` } : { className: "waits" }, String(ap).replace("-", "−"));
  return [
    create("tr", {}, create("th", {}, `Turn ${turn + 1}`), ...numbers),
    ...cellsByActor.map((cells, id) => create("tr", {}, create("th", { scope: "row" }, names[id]), ...cells.map(cell))),
  ];
}

export function startStepTable(engine: Engine): void {
  const actors = new Map<string, Actor>();
  const list = byId("actors", HTMLElement);
  const add = byId("add-actor", HTMLButtonElement);
  const turns = byId("turns", HTMLInputElement);
  const jitter = byId("jitter", HTMLInputElement);
  const problem = byId("steps-problem", HTMLElement);

  function draw(): void {
    add.disabled = actors.size === NAMES.length;
    const wrong = [...list.querySelectorAll("input"), turns].find((input) => !input.validity.valid);
    problem.hidden = !wrong;
    markStale(wrong !== undefined, byId("steps", HTMLElement));
    if (wrong) {
      problem.textContent = `${wrong.ariaLabel ?? "Turns"} must be a whole number from ${wrong.min} to ${wrong.max}.`;
      return;
    }
    const traced = traceTurns(engine, [...actors.values()], turns.valueAsNumber, jitter.checked);
    const bodies = traced.map((cells, turn) => create("tbody", {}, ...turnRows(cells, turn, [...actors.keys()])));
    byId("steps", HTMLElement).replaceChildren(create("table", {}, ...bodies));
  }

  function addActor(actor: Actor): void {
    const name = NAMES.find((free) => !actors.has(free)) ?? "";
    const fields = FIELDS.map(({ key, title, min, max }) => {
      const range = { min: String(min), max: String(max), value: String(actor[key]) };
      const input = create("input", { type: "number", required: true, ariaLabel: `${title} of ${name}`, ...range });
      input.oninput = () => {
        actor[key] = input.valueAsNumber;
        draw();
      };
      return create("label", {}, create("span", {}, title), input);
    });
    const remove = create("button", { type: "button", ariaLabel: `Remove ${name}` }, "×");
    const fieldset = create("fieldset", {}, create("legend", {}, name), ...fields, remove);
    remove.onclick = () => {
      actors.delete(name);
      fieldset.remove();
      draw();
      add.focus();
    };
    actors.set(name, actor);
    list.append(fieldset);
    draw();
  }

  add.onclick = () => addActor({ speed: 10, ap: 0, cost: 6 });
  turns.oninput = jitter.oninput = draw;
  addActor({ speed: 12, ap: -7, cost: 17 });
  addActor({ speed: 9, ap: -1, cost: 11 });
  addActor({ speed: 15, ap: 0, cost: 3 });
}
