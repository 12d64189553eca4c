import { createEngine } from "tilesim";
import { createSeaWorld, loadSeaWorld } from "tilesim/sea";
import { byId, create } from "../shared/dom.js";
import { guarded, showMessage, startPage } from "../shared/page.js";
import { readAddress, writeAddress } from "./address.js";
import { Camera } from "./camera.js";
import { button } from "./game-panel.js";
import { watchGestures } from "./gestures.js";
import { Renderer } from "./renderer.js";
import { drawSprites, SPRITE } from "./sprites.js";
import { Stage } from "./stage.js";
import { storedGame } from "./storage.js";

const SIZES = [128, 256, 512, 1024, 2048, 4096];
const LEGEND = { SHIP: "trader", MONSTER: "monster", PORT: "port", BIRD: "flock", HUNTER: "hunting", TERRORISED: "terrorised" };
/** Small enough for four captains to meet soon. */
const GAME = { width: 128, height: 128, players: 4, humans: 1, flocks: true };

function fillForm(): { seed: HTMLInputElement; size: HTMLSelectElement } {
  const address = readAddress();
  const [seed, size] = [byId("seed", HTMLInputElement), byId("size", HTMLSelectElement)];
  const sizes = [...new Set([...SIZES, address.size])].sort((a, b) => a - b);
  seed.value = address.seed;
  size.append(...sizes.map((side) => create("option", { value: String(side), selected: side === address.size }, `${side}²`)));
  const legend = Object.entries(LEGEND).map(([name, text]) => create("li", {}, drawSprites(SPRITE[name], 1), text));
  byId("legend", HTMLElement).append(...legend);
  return { seed, size };
}

startPage("Sea", async () => {
  const form = fillForm();
  const camera = new Camera(byId("sea", HTMLCanvasElement));
  const stage = new Stage(new Renderer(camera));
  // Without cross-origin isolation the engine falls back to one thread by itself.
  const engine = await createEngine({ threads: Math.min(4, navigator.hardwareConcurrency || 1) });

  const explore = guarded(() => {
    const [seed, size] = [form.seed.value, Number(form.size.value)];
    writeAddress({ seed, size });
    button("resume").hidden = !storedGame();
    return stage.open((work) => createSeaWorld(engine, { seed, width: size, height: size, flocks: true, ...work }));
  });
  const play = guarded(() => stage.open((work) => createSeaWorld(engine, { ...GAME, seed: form.seed.value, ...work })));

  byId("world", HTMLFormElement).onsubmit = (event) => {
    event.preventDefault();
    explore();
  };
  form.size.onchange = button("leave").onclick = button("back").onclick = explore;
  button("play").onclick = button("again").onclick = play;
  button("resume").onclick = guarded(() => stage.open((work) => loadSeaWorld(engine, storedGame() ?? new Uint8Array(), work)));
  button("pause").onclick = () => {
    stage.paused = !stage.paused;
  };
  camera.canvas.addEventListener("webglcontextlost", () => showMessage("The browser took the graphics away. Reload the page."));
  watchGestures(camera, {
    onHover: (tile) => stage.game?.hover(tile),
    onTap: (tile) => stage.game?.tap(tile),
    onKey: (event) => stage.game?.press(event) ?? false,
  });

  const frame = guarded((now: number) => {
    stage.frame(now);
    requestAnimationFrame(frame);
  });
  requestAnimationFrame(frame);
  await explore();
});
