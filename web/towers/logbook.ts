// The player's name, and the logs of the games that they have left since the page was opened.
import { byId } from "../shared/dom.js";
import { download } from "../shared/files.js";
import { readStored, store } from "../shared/storage.js";
import type { Match } from "./match.js";

const NAME_KEY = "tilesim towers player";

const nameField = byId("player", HTMLInputElement);

export const fileStem = (name: string): string => name.replace(/[^\p{L}\p{N}_-]+/gu, "-");

export class Logbook {
  readonly #earlier: string[] = [];
  #earlierUnsaved = false;

  constructor() {
    nameField.value = readStored("localStorage", NAME_KEY) ?? "";
    nameField.oninput = () => store("localStorage", NAME_KEY, nameField.value);
  }

  get earlier(): string {
    return this.#earlier.join("");
  }

  logOf(match: Match): string {
    return match.logAs(nameField.value.trim() || "visitor");
  }

  keep(match: Match): void {
    if (!match.isTouched) return;
    this.#earlier.push(this.logOf(match));
    this.#earlierUnsaved ||= match.isUnsaved;
    byId("earlier", HTMLElement).hidden = false;
    byId("earlier-count", HTMLElement).textContent = `${this.#earlier.length}`;
  }

  hasUnsaved(match: Match): boolean {
    return this.#earlierUnsaved || match.isUnsaved;
  }

  download(match: Match): void {
    this.#save(match.game.level.name, this.logOf(match));
    match.markSaved();
  }

  downloadAll(match: Match): void {
    this.#save("towers", this.earlier + (match.isTouched ? this.logOf(match) : ""));
    match.markSaved();
    this.#earlierUnsaved = false;
  }

  #save(title: string, log: string): void {
    download(`${fileStem(`${title} ${nameField.value}`.trim())}.log`, log);
  }
}
