// Puts another map on the board: one that the page makes, or the user's own.
import type { Engine } from "tilesim";
import { ask } from "../shared/dialogs.js";
import { byId, create } from "../shared/dom.js";
import { onFiles } from "../shared/files.js";
import { clearMessage, markStale, userAction } from "../shared/page.js";
import { type Board, type Ground, isSame, type Layout } from "./board.js";
import { hasUnreadCosts, openedPanel, readOpened, rememberPanel, takeFiles } from "./opened.js";
import { openTilesNear, SCENES, SIZES } from "./scenes.js";
import { setControls } from "./settings.js";

const ENDS = [
  { x: 0.06, y: 0.75 },
  { x: 0.94, y: 0.25 },
];
const FIRST_PORTAL = [
  { x: 0.33, y: 0.85 },
  { x: 0.66, y: 0.15 },
];
const FIRST_SEED = 1;

const sizeList = byId("size", HTMLSelectElement);
sizeList.append(...SIZES.map((size) => create("option", {}, size)));
sizeList.value = SIZES[innerWidth < 700 ? 0 : 1];

async function makeScene(engine: Engine, scene: keyof typeof SCENES, seed: number, places = ENDS): Promise<[Ground, Layout]> {
  const [width, height] = sizeList.value.split("×").map(Number);
  const ground = { width, height, costs: await SCENES[scene](engine, width, height, seed) };
  return [ground, { pins: await openTilesNear(engine, ground, places), isEdited: false }];
}

export const firstScene = (engine: Engine): Promise<[Ground, Layout]> =>
  makeScene(engine, "Terrain", FIRST_SEED, [...ENDS, ...FIRST_PORTAL]);

export function watchMaps(engine: Engine, board: Board, loaded: () => void): void {
  let scene: keyof typeof SCENES = "Terrain";
  let latest: unknown;
  let lastAsked: unknown;
  const results = ["view", "figures", "code"].map((id) => byId(id, HTMLElement));

  const restoredSize = `${board.grid.width}×${board.grid.height}`;
  let size = SIZES.includes(restoredSize) ? restoredSize : sizeList.value;
  sizeList.value = size;

  const hidePanel = rememberPanel();
  let describeBoard = hidePanel;
  /** Makes the panel fit the map on show, which gives up any file or cost table that has not reached it. */
  const settle = (): void => {
    describeBoard();
    markStale(false, ...results);
  };

  /** Asks before work is lost. Of several maps on their way, only the last one asked for arrives. */
  const replace = async (describe: () => void, make: () => Promise<[Ground, Layout]>): Promise<void> => {
    lastAsked = make;
    if (board.layout.isEdited && !(await ask("A new map replaces what you have painted.", { yes: "Replace it" }))) {
      // Where a later question has taken this one's place, the panel is that map's.
      if (lastAsked === make) settle();
      return;
    }
    latest = make;
    const made = await make();
    if (latest !== make) return;
    board.load(...made);
    describeBoard = describe;
    settle();
    loaded();
  };

  const generate = userAction(async (chosen: keyof typeof SCENES) => {
    await replace(hidePanel, () => {
      [scene, size] = [chosen, sizeList.value];
      return makeScene(engine, scene, Math.floor(Math.random() * 2 ** 32));
    });
    sizeList.value = size;
  });

  const open = async (changed: EventTarget | null): Promise<void> => {
    // Until the file is on the board, the map on show is not the one that the panel describes.
    markStale(true, ...results);
    const { points, ...ground } = readOpened(changed);
    const { width, height, costs } = ground;
    const isRepriced = changed === byId("costs", HTMLElement);
    await replace(rememberPanel(), async () => {
      // A layout chosen for a table or a picture outlasts a change of its costs, and so do ends that are still on open ground.
      if (ground.hex || !isRepriced) setControls({ hex: ground.hex ?? "" });
      const ends = board.layout.pins.slice(0, 2);
      const isSameMap = isRepriced && width === board.grid.width && height === board.grid.height && !isSame(ends[0], ends[1]);
      if (isSameMap && ends.every(({ x, y }) => costs[y * width + x] > 0)) return [ground, { pins: ends, isEdited: false }];
      const named = points.map(({ x, y }) => ({ x: x / width, y: y / height }));
      const pins = await openTilesNear(engine, ground, named.length > 1 ? [named[0], named[named.length - 1]] : ENDS);
      return [ground, { pins: isSame(pins[0], pins[1]) ? await openTilesNear(engine, ground, ENDS) : pins, isEdited: false }];
    });
  };

  const names = Object.keys(SCENES) as (keyof typeof SCENES)[];
  byId("scenes", HTMLElement).append(...names.map((name) => create("button", { type: "button", onclick: () => generate(name) }, name)));
  sizeList.onchange = () => generate(scene);
  openedPanel.onchange = userAction(({ target }) => open(target));
  const openFiles = userAction(async (files: File[]) => {
    await open(await takeFiles(files)).finally(() => openedPanel.scrollIntoView({ block: "nearest" }));
  });
  // Whoever goes on with the old map has given up the file that did not open.
  const goOn = (): void => {
    if (results[0].matches(".stale")) settle();
    clearMessage();
  };
  const pressMap = (event: Event): void => {
    if (hasUnreadCosts()) {
      // This press only ends the typing. A wall from it would stand in the way of the new costs.
      event.stopPropagation();
      byId("costs", HTMLElement).blur();
    } else goOn();
  };
  results[0].addEventListener("pointerdown", pressMap, true);
  // The keys that the board has used.
  addEventListener("keydown", (event) => event.defaultPrevented && goOn());
  addEventListener("input", () => results[0].matches(".stale") || clearMessage());
  onFiles(byId("files", HTMLInputElement), openFiles);
}
