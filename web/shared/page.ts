import { create } from "./dom.js";
import icon from "./icon.svg";

const PAGES = { Sea: "", Routes: "routes/", Cards: "cards/", Towers: "towers/", Kernels: "kernels/" };

const messageText = create("span");
const message = create(
  "div",
  { className: "message", role: "alert", hidden: true },
  messageText,
  create("button", { type: "button", onclick: () => clearMessage() }, "Dismiss"),
);

/** The handler whose error is on show, if it came from one. */
let messageSource: unknown;

/** Shows an error or a notice at the top of the page. */
export function showMessage(problem: unknown): void {
  messageText.textContent = problem instanceof Error ? problem.message : String(problem);
  message.hidden = false;
  messageSource = undefined;
}

export function clearMessage(): void {
  message.hidden = true;
  messageSource = undefined;
}

type Handler<Arguments extends unknown[], Result = unknown> = (...args: Arguments) => Result;

/** Wraps a handler, so that whatever it throws is shown on the page until it runs again. */
export function guarded<Arguments extends unknown[]>(handle: Handler<Arguments>): Handler<Arguments, Promise<void>> {
  return async (...args) => {
    if (messageSource === handle) clearMessage();
    try {
      await handle(...args);
    } catch (error) {
      showMessage(error);
      messageSource = handle;
    }
  };
}

/** `guarded`, for something that the user does. They have moved on, so any earlier message goes. */
export function userAction<Arguments extends unknown[]>(handle: Handler<Arguments>): Handler<Arguments, Promise<void>> {
  return guarded((...args) => {
    clearMessage();
    return handle(...args);
  });
}

/** Dims results that no longer follow from what the user has entered, or brings them back. */
export function markStale(isStale: boolean, ...results: Element[]): void {
  for (const result of results) {
    result.classList.toggle("stale", isStale);
    result.ariaDescription = isStale ? "Out of date" : null;
  }
}

/** Adds the shared header, then runs the page's own code. `data-ready` on the body says that it is done. */
export async function startPage(current: keyof typeof PAGES, start: () => unknown): Promise<void> {
  const root = PAGES[current] ? "../" : "./";
  const links = Object.entries(PAGES).map(([name, path]) =>
    create("a", { href: root + path, ariaCurrent: name === current ? "page" : null }, name),
  );
  const brand = create("a", { className: "brand", href: root }, create("img", { src: icon, alt: "" }), "tilesim");
  document.body.prepend(create("header", { className: "site" }, brand, create("nav", { ariaLabel: "Pages" }, ...links)), message);
  await guarded(start)();
  document.body.dataset.ready = "";
}
