// The page's named controls, read as the options that the library takes.
import type { CutCorners, GridOptions, HexLayout } from "tilesim";

export type Rules = Omit<GridOptions, "width" | "height" | "costs">;
export type Settings = ReturnType<typeof readSettings>;
type Control = HTMLInputElement | HTMLSelectElement;

const controls = [...document.querySelectorAll<Control>("main [name]")];
const isRadio = (control: Control): control is HTMLInputElement => control.type === "radio";

export function controlValues(): Record<string, string> {
  return Object.fromEntries(controls.filter((control) => !isRadio(control) || control.checked).map(({ name, value }) => [name, value]));
}

export function setControls(values: Record<string, string>): void {
  for (const control of controls.filter(({ name }) => name in values)) {
    if (isRadio(control)) control.checked = control.value === values[control.name];
    else control.value = values[control.name];
  }
}

/** `rules` holds only what differs from the defaults, so that it can be shown as code. */
export function readSettings() {
  const { mode, tool, search, hex, cutCorners, diagonalCost, unitSize, radius, brushCost } = controlValues();
  const rules: Rules = {};
  if (hex) rules.hex = hex as HexLayout;
  else if (cutCorners) {
    rules.moves = 8;
    if (cutCorners !== "never") rules.cutCorners = cutCorners as CutCorners;
    if (diagonalCost) rules.diagonalCost = Number(diagonalCost);
  }
  return {
    mode: mode as "route" | "crowd" | "sight",
    tool: tool as "wall" | "cost" | "portal" | "erase" | "pan",
    approximate: search === "approximate",
    rules,
    unitSize: hex || mode === "sight" ? 1 : Number(unitSize),
    /** Of the map's longer side. */
    radiusShare: Number(radius) / 100,
    brushCost: Number(brushCost),
  };
}

/** Hides the controls that the mode has no use for, and disables those that the rules have none for. */
export function showApplicable({ mode, rules }: Settings): void {
  for (const part of document.querySelectorAll<HTMLElement>("[data-modes]")) part.hidden = !part.dataset.modes?.includes(mode);
  const unused: Record<string, unknown> = { cutCorners: rules.hex, unitSize: rules.hex, diagonalCost: !rules.moves };
  for (const control of controls) control.disabled = Boolean(unused[control.name]);
}
