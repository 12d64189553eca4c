// Asking before work is lost.
import { create } from "./dom.js";

/** Longer than the gap in a double tap. */
const OPENING_MILLISECONDS = 400;

/** Opens a dialog so that a key still held, or the second half of a double tap, presses none of its buttons. */
export function showDialog(dialog: HTMLDialogElement): void {
  dialog.tabIndex = -1;
  dialog.classList.add("opening");
  dialog.showModal();
  dialog.focus();
  setTimeout(() => dialog.classList.remove("opening"), OPENING_MILLISECONDS);
}

/** Asks a question, with a button for each choice and one to cancel. Gives the chosen key, or undefined. */
export function ask<Choice extends string>(question: string, choices: Record<Choice, string>): Promise<Choice | undefined> {
  // A file can be dropped while a question is open, and its own question then takes that one's place.
  document.querySelector<HTMLDialogElement>("dialog.question[open]")?.close();
  const buttons = Object.entries<string>(choices).map(([value, label]) => create("button", { value }, label));
  const form = create("form", { method: "dialog", className: "row" }, ...buttons, create("button", { value: "" }, "Cancel"));
  const dialog = create("dialog", { className: "panel question", ariaLabel: question }, create("p", {}, question), form);
  document.body.append(dialog);
  showDialog(dialog);
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve((dialog.returnValue || undefined) as Choice | undefined);
    };
  });
}

/** Has the browser ask before a reload, another page or a closed tab takes work with it. */
export function warnBeforeLeaving(wouldLoseWork: () => boolean): void {
  addEventListener("beforeunload", (event) => {
    if (wouldLoseWork()) event.preventDefault();
  });
}
