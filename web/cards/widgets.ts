import type { Card, Resources } from "tilesim/cards";
import { create } from "../shared/dom.js";
import { amount } from "./wording.js";

const CAR = "M3 16v-4l3-1 2-4h7l3 4 3 1v4zM6 18a1.5 1.5 0 1 0 3 0M15 18a1.5 1.5 0 1 0 3 0M6 11h12";
const DIE = "M5 5h14v14H5zM9 9h.1M12 12h.1M15 15h.1";
const ICONS = new Map([
  ["SOLDIER", "M6 10a6 6 0 0 1 12 0M4 10h16M8 10a4 4.5 0 0 0 8 0M4 21c1-5 15-5 16 0"],
  ["WORKER", "M4 21 15 8M7 5c6-2 12 3 13 9-3-4-8-8-13-9z"],
  ["WEAPON", "M2 12l4-2h16v2h-9l-1 4h-2v-3l-3-1-5 4zM19 10V8"],
  ["TANK", "M5 13h14a3 3 0 0 1 0 6H5a3 3 0 0 1 0-6zM6 13l2-5h6l2 5M15 10l7-2M6 16h.1M10 16h.1M14 16h.1M18 16h.1"],
  ["PLANE", "M12 2c2 2 1.5 5 1.5 7l8.5 5v2l-8.5-2v4l2.5 3-4-1-4 1 2.5-3v-4L2 16v-2l8.5-5c0-2-.5-5 1.5-7z"],
  ["ARTILLERY", "M7 13 20 4l1.5 2.5L12 14M6 17a4 4 0 1 0 8 0 4 4 0 0 0-8 0M10 17l-8 4"],
  ["CAR", CAR],
  ["VEHICLE", CAR],
  ["TERRAIN", "M2 19 9 7l4 7 3-4 6 9zM16 5a1.5 1.5 0 1 0 3 0 1.5 1.5 0 0 0-3 0"],
  ["CITY", "M2 20h20M4 20v-9l4-3 4 3v9M12 11V4h7v16M15.5 8h.1M15.5 12h.1M8 20v-4"],
  ["BUILDING", "M3 20v-9l5 3v-3l5 3v-3l4 2V4h4v16z"],
]);

export function icon({ type }: Card): SVGElement {
  const [svg, path] = ["svg", "path"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  path.setAttribute("d", ICONS.get(type ?? "") ?? DIE);
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("class", "icon");
  svg.ariaHidden = "true";
  svg.append(path);
  return svg;
}

/** Rounding never makes a chance look impossible or certain. */
export function percent(chance: number): string {
  if (chance === 0 || chance === 1) return `${100 * chance}%`;
  if (chance < 0.0005) return "<0.1%";
  return chance >= 0.9995 ? ">99.9%" : `${(100 * chance).toFixed(1)}%`;
}

export const span = (className: string, ...children: (Node | string)[]): HTMLElement => create("span", { className }, ...children);

/** A price, as two coins. */
export function coins(price: Resources): HTMLElement[] {
  return Object.entries(price).map(([name, value]) =>
    create("span", { className: `coin ${name}`, title: name }, amount(value), span("unseen", ` ${name} `)),
  );
}

/** Refills a select with [value, text] pairs, and keeps its choice if that is still there. */
export function fillSelect(select: HTMLSelectElement, choices: readonly (readonly [string, string])[], wanted = select.value): void {
  select.replaceChildren(...choices.map(([value, text]) => create("option", { value, selected: value === wanted }, text)));
}

/** Runs `draw`, and gives the focus back to the element with the same id, or else to `fallback`, if drawing took it away. */
export function keepingFocus(fallback: HTMLElement, draw: () => void): void {
  const before = document.activeElement;
  draw();
  if (!(before instanceof HTMLElement) || before === document.body) return;
  const again = before.isConnected ? before : document.getElementById(before.id);
  (again?.matches(":not(:disabled, [hidden])") ? again : fallback).focus({ preventScroll: true });
}
