import { byId } from "../shared/dom.js";
import { clearMessage, guarded, startPage } from "../shared/page.js";
import { DeckBuilder } from "./deck-builder.js";
import { startEditor } from "./editor.js";
import { Game } from "./game.js";
import { Preview } from "./preview.js";

type Screen = "design" | "setup" | "game";

function show(screen: Screen): void {
  for (const id of ["design", "setup", "game"]) byId(id, HTMLElement).hidden = id !== screen;
  byId("show-design", HTMLButtonElement).ariaPressed = String(screen === "design");
  byId("show-duel", HTMLButtonElement).ariaPressed = String(screen !== "design");
}

startPage("Cards", () => {
  const preview = new Preview();
  const builder = new DeckBuilder();
  let game: Game | undefined;

  startEditor((set) => {
    builder.use(set);
    preview.use(set);
  });

  byId("show-design", HTMLButtonElement).onclick = () => show("design");
  byId("show-duel", HTMLButtonElement).onclick = () => show(game ? "game" : "setup");
  byId("start", HTMLButtonElement).onclick = guarded(() => {
    const { duel, side } = builder.createDuel();
    clearMessage();
    show("game");
    game = new Game(duel, side);
    return game.start();
  });
  byId("leave", HTMLButtonElement).onclick = () => {
    game?.stop();
    game = undefined;
    show("setup");
    byId("start", HTMLButtonElement).focus();
  };
});
