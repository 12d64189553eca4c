// A page's own keys, which keep working whichever control was clicked last.

const TAKES_TEXT = "textarea, select, input:not([type=checkbox], [type=radio], [type=range], [type=file])";
const PRESSABLE = "button, a, summary, input";

/** Clicked code, or a clicked list that closes unchanged, keeps the focus but has no use for keys. */
let clicked: EventTarget | null = null;

/** Whether the focused control has its own use for this key. */
function belongsToControl({ key, target }: KeyboardEvent): boolean {
  if (!(target instanceof Element) || target === clicked) return false;
  if (target.matches("[type=range], [type=radio], pre") && key.startsWith("Arrow")) return true;
  return target.matches(TAKES_TEXT) || ((key === " " || key === "Enter") && target.matches(PRESSABLE));
}

/** A control used with a mouse or a finger hands the focus on. One reached with Tab keeps it. */
function returnFocus(home: HTMLElement): void {
  let byPointer = false;
  addEventListener("pointerdown", () => (byPointer = true), true);
  addEventListener("keydown", () => (byPointer = false), true);
  addEventListener(
    "focusin",
    ({ target }) => (clicked = byPointer && target instanceof Element && target.matches("select, pre") ? target : null),
  );
  const handOn = ({ type }: Event): void => {
    const control = document.activeElement;
    if (!byPointer || !control || control.closest("dialog")) return;
    const isDone = control.matches(TAKES_TEXT) ? type === "change" && control.matches("select") : control.matches(PRESSABLE);
    if (isDone) home.focus({ preventScroll: true });
  };
  // Before the control's own handler, so that a dialog which that opens gives the focus back to `home` too.
  addEventListener("click", handOn, true);
  addEventListener("change", handOn, true);
}

/**
 * Passes on the keys that are not meant for the browser, a dialog or the focused control. `press` returns true when it has used one.
 * `home`, such as the board, gets the focus back after a click on a control, so that Space does not press that again.
 */
export function watchKeys(home: HTMLElement, press: (event: KeyboardEvent) => boolean): void {
  returnFocus(home);
  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
    if (!belongsToControl(event) && press(event)) event.preventDefault();
  });
}
