import { ask, warnBeforeLeaving } from "../shared/dialogs.js";
import { byId } from "../shared/dom.js";
import { watchKeys } from "../shared/keys.js";
import { clearMessage, guarded, startPage, userAction } from "../shared/page.js";
import { readStored, store } from "../shared/storage.js";
import { absorbSecondTaps } from "../shared/taps.js";
import { DeckBuilder } from "./deck-builder.js";
import { Draft } from "./draft.js";
import { startEditor } from "./editor.js";
import { Game } from "./game.js";
import { KeptDuel } from "./kept-duel.js";
import { Preview } from "./preview.js";

const SCREENS = ["design", "setup", "game"] as const;
const SCREEN_KEY = "tilesim.cards.screen";

startPage("Cards", () => {
  const draft = new Draft();
  const preview = new Preview();
  const builder = new DeckBuilder(draft);
  const duelButton = byId("show-duel", HTMLButtonElement);
  let game: Game | undefined;

  const show = (screen: (typeof SCREENS)[number]): void => {
    for (const id of SCREENS) byId(id, HTMLElement).hidden = id !== screen;
    byId("show-design", HTMLButtonElement).ariaPressed = String(screen === "design");
    duelButton.ariaPressed = String(screen !== "design");
    duelButton.textContent = game && screen === "design" ? "Back to the duel" : "Duel the computer";
    store("sessionStorage", SCREEN_KEY, screen);
    builder.draw();
    if (screen === "game") game?.reveal();
  };
  const noteChanges = (): void => {
    byId("changed", HTMLElement).hidden = game?.kept.setUp.lua === draft.text;
  };
  const play = (kept: KeptDuel): Promise<void> => {
    game = new Game(kept);
    noteChanges();
    show("game");
    return game.start();
  };

  startEditor(draft);
  draft.watch(() => {
    clearMessage();
    noteChanges();
    guarded(() => preview.use(draft.set))();
  });

  byId("show-design", HTMLButtonElement).onclick = userAction(() => show("design"));
  duelButton.onclick = userAction(() => show(game ? "game" : "setup"));
  byId("start", HTMLButtonElement).onclick = userAction(() => {
    const kept = new KeptDuel(builder.setUp());
    kept.save();
    return play(kept);
  });
  const leave = userAction(async () => {
    if (game?.kept.isUnderWay && !(await ask("This duel is not over. Give it up?", { leave: "Give it up" }))) return;
    game?.stop();
    game = undefined;
    show("setup");
    byId("start", HTMLButtonElement).focus();
  });
  for (const id of ["leave", "again"]) byId(id, HTMLButtonElement).onclick = leave;
  watchKeys(byId("prompt", HTMLElement), ({ key }) => {
    if (key !== "Escape" || byId("game", HTMLElement).hidden) return false;
    game?.clearSelection();
    return true;
  });
  absorbSecondTaps('#game button, #start, #show-duel, dialog button, [aria-label^="Remove"]');
  warnBeforeLeaving(() => game?.kept.isAtRisk ?? false);

  const lastScreen = readStored("sessionStorage", SCREEN_KEY);
  const kept = KeptDuel.restore();
  if (kept && (lastScreen === "game" || !kept.duel.result)) guarded(play)(kept);
  if (!game || lastScreen === "design") show(lastScreen === "setup" ? "setup" : "design");
});
