import { createEngine } from "tilesim";
import { warnBeforeLeaving } from "../shared/dialogs.js";
import { byId, create } from "../shared/dom.js";
import { download } from "../shared/files.js";
import { guarded, showMessage, startPage, userAction } from "../shared/page.js";
import { ANSWERS, type Answer, radiusOf } from "./answer.js";
import { Board } from "./board.js";
import { Camera } from "./camera.js";
import { Crowd } from "./crowd.js";
import { drawGround } from "./ground.js";
import { type Change, Hand, ZOOM_STEP } from "./hand.js";
import { isReplaced, keep, restore } from "./kept.js";
import { csvOf, listing } from "./listing.js";
import { firstScene, watchMaps } from "./maps.js";
import { drawMarks } from "./marks.js";
import { readSettings, type Settings, showApplicable } from "./settings.js";

const KEEP_AFTER_MILLISECONDS = 500;
/** An answer that takes longer would make a drag stutter. */
const SLOW_MILLISECONDS = 400;
const LONGEST_FRAME_MILLISECONDS = 100;

const MODES = {
  route: "Drag S and G.",
  crowd: "One flow field leads everyone to G. Drag it.",
  sight: "Drag S to look round.",
};
const TOOLS = {
  wall: "Draw on the map to build walls.",
  cost: "Draw on the map to make it dearer to cross.",
  portal: "Press two tiles to join them.",
  erase: "Draw over walls, costs or portals to clear them.",
  pan: "Drag the map once you have zoomed in.",
};

const element = (id: string): HTMLElement => byId(id, HTMLElement);

function showAnswer(board: Board, settings: Settings, { figures, printed }: Answer): void {
  showApplicable(settings);
  const entries = Object.entries(figures).map(([name, value]) => create("div", {}, create("dt", {}, name), create("dd", {}, value)));
  element("figures").replaceChildren(...entries);
  element("code").textContent = listing(board, settings, printed);
  element("copy").textContent = "Copy code";
  element("unit-size").textContent = `${settings.unitSize}×${settings.unitSize}`;
  element("radius").textContent = String(radiusOf(board, settings));
  element("brush-cost").textContent = String(settings.brushCost);
  element("narrow").hidden = settings.unitSize === 1;
  element("hex-note").hidden = !settings.rules.hex || settings.mode === "sight";
  byId("undo", HTMLButtonElement).disabled = !board.canUndo;
}

function showNote({ grid }: Board, { mode, tool }: Settings, remark: string | undefined, { mouth, tile }: Hand): void {
  const advice = mouth ? "Now press the portal's other end." : (remark ?? `${MODES[mode]} ${TOOLS[tool]}`);
  if (element("note").textContent !== advice) element("note").textContent = advice;
  const cost = tile && grid.cost(tile.x, tile.y);
  element("place").textContent = tile ? `${tile.x}, ${tile.y}: ${cost ? `cost ${cost}` : "wall"}` : `${grid.width}×${grid.height} tiles`;
}

startPage("Routes", async () => {
  const engine = await createEngine({ threads: 1 });
  let kept: Board | undefined;
  try {
    kept = restore(engine);
  } catch {
    showMessage("The map that this browser kept cannot be read, so here is a new one.");
  }
  const board = kept ?? new Board(engine, ...(await firstScene(engine)));
  const camera = new Camera(byId("board", HTMLCanvasElement));
  const crowd = new Crowd();
  const due = new Set<Change>(["board"]);
  let answer: Answer;
  let [keepTimer, lastFrame] = [0, 0];
  let [isFrameDue, isSlow, isKept] = [false, false, true];

  /** However many events came since the last frame, it searches and draws once. */
  const update = guarded((now: number) => {
    const settings = readSettings();
    const isPutOff = isSlow && hand.drag !== undefined;
    isFrameDue = false;
    if (due.has("board") && !isPutOff) {
      board.follow(settings);
      const began = performance.now();
      answer = ANSWERS[settings.mode](board, settings, hand.drag !== undefined);
      isSlow = performance.now() - began > SLOW_MILLISECONDS;
      showAnswer(board, settings, answer);
    }
    if (due.has("board") || due.has("view")) {
      camera.show(board.grid.geometry);
      drawGround(byId("ground", HTMLCanvasElement), camera, board, answer);
    }
    due.clear();
    if (answer.field) {
      const isStill = matchMedia("(prefers-reduced-motion)").matches;
      crowd.advance(answer.field, board.grid, isStill ? 0 : Math.min(now - lastFrame, LONGEST_FRAME_MILLISECONDS) / 1000);
      if (!isStill) changed("marks");
    }
    lastFrame = now;
    drawMarks(camera, board, answer, crowd, hand, settings.unitSize);
    showNote(board, settings, isPutOff ? "This takes a while here, so it follows when you let go." : answer.remark, hand);
  });

  const keepNow = (): void => {
    clearTimeout(keepTimer);
    isKept = keepTimer ? keep(board) : isKept && !isReplaced();
    keepTimer = 0;
    element("unkept").hidden = isKept || !board.layout.isEdited;
  };

  function changed(change: Change): void {
    due.add(change);
    if (!isFrameDue) requestAnimationFrame(update);
    isFrameDue = true;
    if (change !== "board") return;
    clearTimeout(keepTimer);
    keepTimer = window.setTimeout(keepNow, KEEP_AFTER_MILLISECONDS);
  }

  const hand = new Hand(board, camera, changed);
  watchMaps(engine, board, () => {
    hand.tile = null;
    camera.show(board.grid.geometry);
    camera.zoom(0);
    hand.letGo();
  });
  addEventListener("input", ({ target }) => (target as HTMLInputElement).name && hand.letGo());
  element("undo").onclick = () => hand.undo();
  for (const [id, factor] of Object.entries({ "zoom-in": ZOOM_STEP, "zoom-out": 1 / ZOOM_STEP, "zoom-all": 0 })) {
    element(id).onclick = () => hand.zoom(factor);
  }
  element("download").onclick = userAction(() => download("map.csv", csvOf(board.grid)));
  element("copy").onclick = userAction(async () => {
    getSelection()?.selectAllChildren(element("code"));
    if (!navigator.clipboard) throw new Error("This page may not use the clipboard. The code is selected, for you to copy.");
    await navigator.clipboard.writeText(element("code").textContent);
    element("copy").textContent = "Copied";
  });
  // Phones close a hidden page without a word.
  document.addEventListener("visibilitychange", keepNow);
  addEventListener("storage", keepNow);
  warnBeforeLeaving(() => {
    keepNow();
    return board.layout.isEdited && !isKept;
  });
  await update(0);
  new ResizeObserver(() => changed("view")).observe(camera.canvas);
});
