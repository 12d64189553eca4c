import type { Point } from "tilesim";
import { TOWER_TYPES, type TowersCommand, type TowerType, type TowerView } from "tilesim/towers";
import { byId, create } from "../shared/dom.js";
import { userAction } from "../shared/page.js";
import type { Overlays } from "./board.js";
import type { Match } from "./match.js";
import { drawTower } from "./sprites.js";
import { setText } from "./text.js";
import { tileUnder } from "./tiles.js";

const BLURBS: Record<TowerType, string> = {
  basic: "Cheap and quick",
  splash: "Hits a crowd on the ground",
  slow: "Slows a small crowd",
  line: "Heavy shot through a row",
};
const ARROWS: Record<string, Point> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};
const ICON_PIXELS = 96;

const tileText = byId("tile", HTMLElement);
const buyButton = byId("buy", HTMLButtonElement);
const sellButton = byId("sell", HTMLButtonElement);

const clamp = (value: number, size: number): number => Math.max(0, Math.min(size - 1, Math.floor(value)));

function hintFor({ game, botPlays }: Match): string {
  if (game.outcome !== "playing") return "The game is over.";
  if (botPlays) return "The bot is playing. Press Take over to play on by yourself.";
  return `Pick a tower, then a tile beside the dashed path.${game.tick === 0 ? " Press Start when you are ready." : ""}`;
}

function icon(type: TowerType): HTMLCanvasElement {
  const canvas = create("canvas", { width: ICON_PIXELS, height: ICON_PIXELS });
  const pen = canvas.getContext("2d");
  pen?.scale(ICON_PIXELS, ICON_PIXELS);
  if (pen) drawTower(pen, { type, x: 0.5, y: 0.5, rank: 1, shot: null });
  return canvas;
}

/** Turns the mouse, touches and keys into commands to build, upgrade and sell. `playing` gives nothing during a replay. */
export class Builder {
  readonly #playing: () => Match | undefined;
  readonly #choices = TOWER_TYPES.map((type) => {
    const price = create("span");
    const parts = [icon(type), create("b", {}, type), price, create("small", {}, BLURBS[type])];
    return { type, price, button: create("button", { type: "button", onclick: () => this.#choose(type) }, ...parts) };
  });
  #tower: TowerType = "basic";
  #chosen: Point | undefined;
  #hovered: Point | undefined;

  constructor(canvas: HTMLCanvasElement, playing: () => Match | undefined) {
    this.#playing = playing;
    byId("palette", HTMLElement).append(...this.#choices.map(({ button }) => button));
    buyButton.onclick = userAction(() => this.#buy());
    sellButton.onclick = userAction(() => this.#sell());
    canvas.onpointermove = (event) => this.#hover(event.pointerType === "mouse" ? this.#tileAt(event, canvas) : undefined);
    canvas.onpointerleave = () => this.#hover(undefined);
    canvas.onclick = userAction((event) => this.#click(this.#tileAt(event, canvas)));
  }

  get cursor(): Overlays["cursor"] {
    return this.#target && { ...this.#target, tower: this.#tower };
  }

  /** The one tile that is marked on the map, described in the panel, and acted on by keys and buttons. */
  get #target(): Point | undefined {
    return this.#hovered ?? this.#chosen;
  }

  reset(): void {
    this.#chosen = this.#hovered = undefined;
  }

  /** Whether the key meant anything here. */
  press({ key, repeat }: KeyboardEvent): boolean {
    const type = TOWER_TYPES[Number(key) - 1];
    if (type) this.#choose(type);
    else if (ARROWS[key]) this.#move(ARROWS[key]);
    // A key that is held would go on to upgrade what it has built.
    else if (repeat) return key === "Enter";
    else if (key === "Enter") this.#buy();
    else if (key.toLowerCase() === "s") this.#sell();
    else return false;
    return true;
  }

  show(match: Match): void {
    const { game } = match;
    for (const { type, price, button } of this.#choices) {
      button.ariaPressed = String(type === this.#tower);
      setText(price, `${game.settings.towers[type].cost}`);
    }
    const standing = this.#standing();
    const purchase = this.#purchase();
    const answer = purchase && game.preview(purchase);
    const upgrade = standing?.upgradeCost ? `Upgrade for ${standing.upgradeCost}` : "Upgrade";
    setText(buyButton, standing ? upgrade : `Build for ${game.settings.towers[this.#tower].cost}`);
    setText(sellButton, standing ? `Sell for ${standing.refund}` : "Sell");
    buyButton.disabled = !answer?.ok;
    sellButton.disabled = !standing || game.outcome !== "playing";
    const refusal = answer && !answer.ok ? answer.message : "";
    setText(tileText, this.#target ? this.#describe(this.#target, standing, refusal) : hintFor(match));
  }

  #describe({ x, y }: Point, standing: TowerView | undefined, refusal: string): string {
    const place = `${x}.${y}`;
    const offer = `${this.#hovered ? "click" : "choose it again"} to build. ${BLURBS[this.#tower]}.`;
    if (!standing) return `Tile ${place}: ${refusal || offer}`;
    const { rank, type, damage, range } = standing;
    return `Rank ${rank} ${type} tower on ${place}: damage ${damage}, range ${range.toFixed(1)}. ${refusal}`;
  }

  #choose(type: TowerType): void {
    this.#tower = type;
  }

  #hover(tile: Point | undefined): void {
    this.#hovered = tile;
  }

  #tileAt(event: MouseEvent, canvas: HTMLCanvasElement): Point | undefined {
    const game = this.#playing()?.game;
    return game && tileUnder(game.geometry, event, canvas);
  }

  /** A mouse has previewed the tile already, so it builds at once. A finger previews with one tap and builds with a second. */
  #click(tile: Point | undefined): void {
    const { cursor } = this;
    this.#chosen = tile;
    if (cursor?.x === tile?.x && cursor?.y === tile?.y && !this.#standing()) this.#buy();
  }

  #move(by: Point): void {
    const game = this.#playing()?.game;
    if (!game) return;
    const from = this.#target ?? { x: game.width / 2 - by.x, y: game.height / 2 - by.y };
    this.#chosen = { x: clamp(from.x + by.x, game.width), y: clamp(from.y + by.y, game.height) };
    this.#hovered = undefined;
  }

  #standing(): TowerView | undefined {
    return this.#playing()?.game.towers.find(({ x, y }) => x === this.#target?.x && y === this.#target.y);
  }

  #purchase(): TowersCommand | undefined {
    if (!this.#target) return undefined;
    return this.#standing() ? { type: "upgrade", ...this.#target } : { type: "build", tower: this.#tower, ...this.#target };
  }

  #buy(): void {
    const purchase = this.#purchase();
    if (purchase) this.#playing()?.command(purchase);
  }

  #sell(): void {
    if (this.#target) this.#playing()?.command({ type: "sell", ...this.#target });
  }
}
