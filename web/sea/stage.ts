// The world on screen: replacing it, running its turns, and drawing each frame.
import type { Point, WorkOptions } from "tilesim";
import type { SeaWorld } from "tilesim/sea";
import { byId } from "../shared/dom.js";
import { Game } from "./game.js";
import { YOU } from "./logbook.js";
import type { Renderer } from "./renderer.js";

const TURN_MILLISECONDS = { watching: 400, playing: 260, autopilot: 60 };
const WATCHING_SCALE = 4.5;
/** A game starts with about this many tiles across the clear part of the screen, but with pixels to a tile between these. */
const [PLAYING_TILES, SMALLEST_TILE, LARGEST_TILE] = [20, 15, 32];
/** A slow screen plays up to this many turns in a frame, so that the autopilot keeps its pace. */
const MOST_TURNS_A_FRAME = 8;

export class Stage {
  game: Game | undefined;
  #world: SeaWorld | undefined;
  #paused = false;
  #building: AbortController | undefined;
  #turnStarted = 0;
  #lastFrame = 0;
  /** A running average. */
  #turnCost = 0;

  constructor(readonly renderer: Renderer) {
    addEventListener("resize", () => this.#follow(1));
  }

  get paused(): boolean {
    return this.#paused;
  }

  set paused(paused: boolean) {
    this.#paused = paused;
    byId("pause", HTMLButtonElement).ariaPressed = String(paused);
    this.#showReadout();
  }

  /** Shows the world that `make` gives, with progress meanwhile. A later call cancels this one, which then gives nothing. */
  async open(make: (work: WorkOptions) => Promise<SeaWorld>): Promise<SeaWorld | undefined> {
    this.#building?.abort();
    this.#building = new AbortController();
    const { signal } = this.#building;
    const [notice, bar] = [byId("building", HTMLElement), byId("progress", HTMLProgressElement)];
    notice.hidden = false;
    try {
      const world = await make({ signal, onProgress: (value) => Object.assign(bar, { value }) });
      this.#show(world);
      return world;
    } catch (error) {
      if (signal.aborted) return undefined;
      throw error;
    } finally {
      if (!signal.aborted) {
        notice.hidden = true;
        this.#building = undefined;
      }
    }
  }

  frame(now: number): void {
    const { game, renderer } = this;
    // A build gets the whole thread.
    if (!this.#world || this.#building) return;
    const isAsking = document.querySelector("dialog[open]") !== null;
    const length = TURN_MILLISECONDS[game ? (game.ship.human ? "playing" : "autopilot") : "watching"];
    const due = Math.min(Math.floor((now - this.#turnStarted) / length), length === TURN_MILLISECONDS.autopilot ? MOST_TURNS_A_FRAME : 1);
    for (let turn = 0; turn < due && !isAsking && (game ? game.wantsTurn : !this.#paused); turn++) {
      this.#step(this.#world);
      this.#turnStarted = now;
    }
    const since = now - this.#turnStarted;
    if (game && since < 3 * length) this.#follow(Math.min(1, (now - this.#lastFrame) / (1.5 * length)));
    if (since > 2 * length) game?.rest();
    renderer.draw(Math.min(1, since / length));
    this.#lastFrame = now;
  }

  #show(world: SeaWorld): void {
    const { renderer } = this;
    const { camera } = renderer;
    const playing = world.settings.players > 0;
    this.#world?.dispose();
    this.#world = world;
    this.#turnCost = 0;
    renderer.setWorld(world);
    renderer.setTurn(world, playing ? YOU : undefined);
    byId("game", HTMLElement).hidden = !playing;
    byId("explore", HTMLElement).hidden = playing;

    camera.map = world;
    const { clientWidth, clientHeight } = byId("berth", HTMLElement);
    const playingScale = Math.max(SMALLEST_TILE, Math.min(LARGEST_TILE, Math.min(clientWidth, clientHeight) / PLAYING_TILES));
    camera.zoom((playing ? playingScale : WATCHING_SCALE) / camera.scale);
    if (playing) camera.canvas.focus();
    else camera.approach(busiestPort(world) ?? { x: 0, y: 0 }, 1);
    byId("more", HTMLElement).ariaExpanded = "false";
    this.game = playing ? new Game(world, renderer) : undefined;
    this.#follow(1);
    this.paused = false;
  }

  /** Keeps the ship in the part of the screen that no panel covers. */
  #follow(share: number): void {
    const { camera } = this.renderer;
    const [berth, canvas] = [byId("berth", HTMLElement), camera.canvas].map((element) => element.getBoundingClientRect());
    const middle: Point = { x: berth.x + berth.width / 2 - canvas.x, y: berth.y + berth.height / 2 - canvas.y };
    if (this.game) camera.approach(this.game.ship, share, middle);
  }

  #step(world: SeaWorld): void {
    const start = performance.now();
    world.step();
    const cost = performance.now() - start;
    this.#turnCost += (cost - this.#turnCost) / Math.min(8, world.turn);
    this.renderer.setTurn(world, this.game ? YOU : undefined);
    this.game?.afterTurn();
    this.#showReadout();
  }

  #showReadout(): void {
    if (!this.#world) return;
    const { turn, units, fish, birds } = this.#world;
    const crowd = `${units.count.toLocaleString("en")} units, ${(fish.count + birds.count).toLocaleString("en")} fish and birds`;
    const last = this.#paused ? `hash ${this.#world.hash()}` : `${this.#turnCost.toFixed(1)}\u00a0ms\u00a0a\u00a0turn`;
    byId("readout", HTMLElement).textContent = `Turn ${turn} · ${crowd} · ${last}`;
  }
}

function busiestPort({ ports, routes }: SeaWorld): SeaWorld["ports"][number] | undefined {
  const traffic = ports.map(() => 0);
  for (const { from, to } of routes) for (const port of [from, to]) traffic[port]++;
  return ports[traffic.indexOf(Math.max(...traffic))];
}
