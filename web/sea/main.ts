import { createEngine, type WorkOptions } from "tilesim";
import { createSeaWorld, loadSeaWorld, type SeaWorld } from "tilesim/sea";
import { warnBeforeLeaving } from "../shared/dialogs.js";
import { byId, create } from "../shared/dom.js";
import { markStale, showMessage, startPage, userAction } from "../shared/page.js";
import { type Address, readAddress, writeAddress } from "./address.js";
import { Camera } from "./camera.js";
import { button } from "./game-panel.js";
import { watchGestures } from "./gestures.js";
import { Renderer } from "./renderer.js";
import { RULES } from "./rules.js";
import { drawSprites, SPRITE } from "./sprites.js";
import { Stage } from "./stage.js";
import { hasUnsavedTurns, mayLeave, resumeGame, saveGame, storedText } from "./storage.js";

const SIZES = [128, 256, 512, 1024, 2048, 4096];
const LEGEND = { SHIP: "trader", MONSTER: "monster", PORT: "port", BIRD: "flock", HUNTER: "hunting", TERRORISED: "terrorised" };
const GAME_LEGEND = { OWN_SHIP: "you", RIVAL: "rival", SIGHTS: "target", ...LEGEND };
const RANDOM_SEEDS = 100_000;

const form = byId("world", HTMLFormElement);
const seedField = byId("seed", HTMLInputElement);
const sizeField = byId("size", HTMLSelectElement);

function fillPage({ seed, size }: Address): void {
  const sizes = [...new Set([...SIZES, size])].sort((a, b) => a - b);
  seedField.value = seed;
  sizeField.append(...sizes.map((side) => create("option", { value: String(side), selected: side === size }, `${side}²`)));
  for (const [id, legend] of Object.entries({ legend: LEGEND, "game-legend": GAME_LEGEND })) {
    byId(id, HTMLElement).append(...Object.entries(legend).map(([name, text]) => create("li", {}, drawSprites(SPRITE[name], 1), text)));
  }
}

/** Draws until something fails for good, and then dims what no longer moves. */
function animate(stage: Stage, canvas: HTMLCanvasElement): void {
  const halt = (problem: unknown): void => {
    showMessage(problem);
    markStale(true, canvas, byId("readout", HTMLElement));
  };
  const frame = (now: number): void => {
    try {
      stage.frame(now);
      requestAnimationFrame(frame);
    } catch (error) {
      halt(error);
    }
  };
  requestAnimationFrame(frame);
  canvas.addEventListener("webglcontextlost", () => halt("The browser took the graphics away. Reload the page."));
}

startPage("Sea", async () => {
  const address = readAddress();
  fillPage(address);
  const camera = new Camera(byId("sea", HTMLCanvasElement));
  const stage = new Stage(new Renderer(camera));
  // Without cross-origin isolation the engine falls back to one thread by itself.
  const engine = await createEngine({ threads: Math.min(4, navigator.hardwareConcurrency || 1) });

  /** The fields and the URL always end up naming the world on show, even when another has failed to open. */
  async function open(make: (work: WorkOptions) => Promise<SeaWorld>): Promise<void> {
    const showAddress = (): void => {
      [seedField.value, sizeField.value] = [address.seed, String(address.size)];
      writeAddress(address);
      button("resume").hidden = storedText() === null;
    };
    const world = await stage.open(make).catch((error) => {
      showAddress();
      throw error;
    });
    if (!world) return;
    address.seed = String(world.settings.seed);
    if (!stage.game) address.size = world.width;
    showAddress();
  }
  const explore = (seed = address.seed, size = address.size): Promise<void> =>
    open((work) => createSeaWorld(engine, { seed, width: size, height: size, flocks: true, ...work }));
  const play = (seed: string): Promise<void> => open((work) => createSeaWorld(engine, { ...RULES, seed, ...work }));

  const build = userAction(() => form.reportValidity() && explore(seedField.value, Number(sizeField.value)));
  form.onsubmit = (event) => {
    event.preventDefault();
    build();
  };
  sizeField.onchange = build;
  button("play").onclick = userAction(() => form.reportValidity() && play(seedField.value));
  button("again").onclick = userAction(() => play(address.seed));
  button("another").onclick = userAction(() => play(String(Math.ceil(Math.random() * RANDOM_SEEDS))));
  button("resume").onclick = userAction(() => open((work) => resumeGame((bytes) => loadSeaWorld(engine, bytes, work))));
  button("save").onclick = userAction(() => stage.game && saveGame(stage.game));
  button("leave").onclick = button("back").onclick = userAction(async () => (await mayLeave(stage.game)) && explore());
  button("pause").onclick = () => {
    stage.paused = !stage.paused;
  };
  button("more").onclick = () => {
    button("more").ariaExpanded = String(button("more").ariaExpanded !== "true");
  };
  // On a phone, the panel with these buttons covers the ship and the news that answer them.
  for (const id of ["save", "autopilot"]) {
    button(id).addEventListener("click", () => {
      if (button("more").ariaExpanded === "true") camera.canvas.focus();
      button("more").ariaExpanded = "false";
    });
  }
  warnBeforeLeaving(() => hasUnsavedTurns(stage.game));
  watchGestures(camera, {
    onHover: (tile) => stage.game?.hover(tile),
    onTap: (tile, isMouse) => stage.game?.tap(tile, isMouse),
    onKey: (event) => stage.game?.press(event) ?? false,
  });
  animate(stage, camera.canvas);
  await explore();
});
