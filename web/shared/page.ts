import { create } from "./dom.js";
import icon from "./icon.svg";

const PAGES = { Sea: "", Cards: "cards/", Towers: "towers/", Kernels: "kernels/" };

const messageText = create("span");
const message = create(
  "div",
  { className: "message", role: "alert", hidden: true },
  messageText,
  create("button", { type: "button", onclick: () => clearMessage() }, "Dismiss"),
);

/** Shows an error or a notice at the top of the page. */
export function showMessage(problem: unknown): void {
  messageText.textContent = problem instanceof Error ? problem.message : String(problem);
  message.hidden = false;
}

export function clearMessage(): void {
  message.hidden = true;
}

/** Wraps a handler, so that whatever it throws is shown on the page. */
export function guarded<Arguments extends unknown[]>(handle: (...args: Arguments) => unknown): (...args: Arguments) => Promise<void> {
  return async (...args) => {
    try {
      await handle(...args);
    } catch (error) {
      showMessage(error);
    }
  };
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
