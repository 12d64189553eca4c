import type { Point } from "tilesim";
import type { SeaWorld } from "tilesim/sea";
import { createTexture, resizeCanvasToDisplaySize } from "twgl.js";
import { type Camera, shortWay } from "./camera.js";
import { Layer } from "./layer.js";
import groundFragment from "./shaders/ground.frag?raw";
import groundVertex from "./shaders/ground.vert?raw";
import routeFragment from "./shaders/route.frag?raw";
import routeVertex from "./shaders/route.vert?raw";
import spriteFragment from "./shaders/sprite.frag?raw";
import spriteVertex from "./shaders/sprite.vert?raw";
import { drawSprites, SPRITE, SPRITE_COUNT } from "./sprites.js";

export interface Mark extends Point {
  sprite: number;
}

/** Below this many pixels a tile, fish and birds would be dust. */
const FLOCK_SCALE = 2.5;
const IN_SIGHT = 2;

/** A dot for each tile of each route, pulled toward its neighbours so that the line curves. */
function routeDots({ routes, width, height }: SeaWorld): Float32Array {
  const dots = new Float32Array(2 * routes.reduce((count, { tiles }) => count + tiles.length, 0));
  let at = 0;
  for (const { tiles } of routes) {
    tiles.forEach((tile, index) => {
      const reach = Math.min(2, index, tiles.length - 1 - index);
      const [x, y] = [tile % width, Math.floor(tile / width)];
      dots[at] = x + 0.5;
      dots[at + 1] = y + 0.5;
      for (let near = index - reach; near <= index + reach; near++) {
        dots[at] += shortWay(x, tiles[near] % width, width) / (2 * reach + 1);
        dots[at + 1] += shortWay(y, Math.floor(tiles[near] / width), height) / (2 * reach + 1);
      }
      at += 2;
    });
  }
  return dots;
}

function uploadMarks(layer: Layer, marks: readonly Mark[]): void {
  const column = (key: keyof Mark): Uint16Array => Uint16Array.from(marks, (mark) => mark[key]);
  layer.upload(marks.length, { x: column("x"), y: column("y"), sprite: column("sprite") });
}

/** Draws a world in seven calls, however many units it has. Each further repeat of the map on screen takes six more. */
export class Renderer {
  readonly #gl: WebGL2RenderingContext;
  readonly #layers: Record<"ground" | "routes" | "fish" | "ports" | "units" | "birds" | "marks", Layer>;
  readonly #textures: Record<"heights" | "fog" | "atlas", WebGLTexture>;
  #featureSize = 1;
  #ownUnit = -1;
  #drawn = "";
  #inFlight: WebGLSync | null = null;

  constructor(readonly camera: Camera) {
    const gl = camera.canvas.getContext("webgl2", { alpha: false, antialias: false, depth: false });
    if (!gl) throw new Error("The sea needs WebGL2, which this browser lacks or has switched off. The other pages work without it.");
    const sprites = (variant: string): Layer => new Layer(gl, "sprites", [spriteVertex, spriteFragment], variant);
    this.#gl = gl;
    this.#layers = {
      ground: new Layer(gl, "screen", [groundVertex, groundFragment]),
      routes: new Layer(gl, "points", [routeVertex, routeFragment]),
      fish: sprites("FLOCK"),
      ports: sprites("MARKS"),
      units: sprites("UNITS"),
      birds: sprites("FLOCK"),
      marks: sprites("MARKS"),
    };
    const atlas = createTexture(gl, { src: drawSprites(), premultiplyAlpha: 1, min: gl.LINEAR_MIPMAP_LINEAR, wrap: gl.CLAMP_TO_EDGE });
    this.#textures = { heights: gl.createTexture(), fog: gl.createTexture(), atlas };
    gl.enable(gl.BLEND);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
  }

  /** Uploads what never changes in a world. */
  setWorld(world: SeaWorld): void {
    const dots = routeDots(world);
    this.#uploadBytes("heights", world.heights, world.width, this.#gl.LINEAR_MIPMAP_LINEAR);
    this.#layers.routes.upload(dots.length / 2, { position: dots });
    this.#featureSize = world.settings.terrain.featureSize;
    this.setMarks([]);
  }

  /** Uploads what a turn changes, as one player sees it or in full. */
  setTurn(world: SeaWorld, player?: number): void {
    const { count, x, y, previousX, previousY, kind, species, hunting, heading, alive } = world.units;
    this.#layers.units.upload(count, { x, y, previousX, previousY, kind, species, hunting, heading, alive });
    for (const name of ["fish", "birds"] as const) {
      const { count, x, y, vx, vy } = world[name];
      this.#layers[name].upload(count, { x, y, vx, vy });
    }
    const fog = player === undefined ? undefined : world.view(player).fog;
    const ports = world.ports.map(({ x, y, terrorised }) => {
      const showsTerror = terrorised && (!fog || fog[y * world.width + x] === IN_SIGHT);
      return { x, y, sprite: showsTerror ? SPRITE.TERRORISED : SPRITE.PORT };
    });
    uploadMarks(this.#layers.ports, ports);
    this.#drawn = "";
    this.#ownUnit = player === undefined ? -1 : world.players[player].unit;
    this.#uploadBytes("fog", fog ?? Uint8Array.of(IN_SIGHT), fog ? world.width : 1, this.#gl.LINEAR);
  }

  /** What the game lays over the map, fog or not. */
  setMarks(marks: readonly Mark[]): void {
    uploadMarks(this.#layers.marks, marks);
    this.#drawn = "";
  }

  /** `progress` is how far units have come from their previous tiles, from 0 to 1. */
  draw(progress: number): void {
    const { canvas, map, scale, x, y } = this.camera;
    const { ground, routes, fish, ports, units, birds, marks } = this.#layers;
    const pixelRatio = Math.min(2, devicePixelRatio);
    const screen = [canvas.clientWidth, canvas.clientHeight];
    if (!this.#isWorthDrawing([x, y, scale, progress, pixelRatio, screen].join())) return;
    resizeCanvasToDisplaySize(canvas, pixelRatio);
    this.#gl.viewport(0, 0, canvas.width, canvas.height);
    const view = { ...this.#textures, mapSize: [map.width, map.height], centre: [x, y], scale, screen, pixelRatio, progress };
    ground.draw({ ...view, featureSize: this.#featureSize });

    const repeatsEachWay = (pixels: number, tiles: number): number => Math.max(0, Math.ceil(pixels / scale / tiles / 2 - 0.501));
    const [across, down] = [repeatsEachWay(screen[0], map.width), repeatsEachWay(screen[1], map.height)];
    for (let row = -down; row <= down; row++) {
      for (let column = -across; column <= across; column++) {
        const uniforms = { ...view, repeat: [column, row], spriteCount: SPRITE_COUNT };
        routes.draw(uniforms);
        if (scale > FLOCK_SCALE) fish.draw({ ...uniforms, sprite: SPRITE.FISH });
        ports.draw({ ...uniforms, leastFog: 0.5 });
        units.draw({ ...uniforms, ownUnit: this.#ownUnit });
        if (scale > FLOCK_SCALE) birds.draw({ ...uniforms, sprite: SPRITE.BIRD });
        marks.draw({ ...uniforms, leastFog: 0 });
      }
    }
    this.#inFlight = this.#gl.fenceSync(this.#gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
  }

  /** A still picture is not drawn again, and a slow GPU is not handed frames faster than it draws them. */
  #isWorthDrawing(view: string): boolean {
    const gl = this.#gl;
    if (view === this.#drawn || (this.#inFlight && gl.getSyncParameter(this.#inFlight, gl.SYNC_STATUS) !== gl.SIGNALED)) return false;
    gl.deleteSync(this.#inFlight);
    this.#drawn = view;
    return true;
  }

  #uploadBytes(name: "heights" | "fog", bytes: Uint8Array, width: number, min: number): void {
    const gl = this.#gl;
    gl.bindTexture(gl.TEXTURE_2D, this.#textures[name]);
    gl.pixelStorei(gl.UNPACK_ALIGNMENT, 1);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.R8, width, bytes.length / width, 0, gl.RED, gl.UNSIGNED_BYTE, bytes);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, min);
    if (min !== gl.LINEAR) gl.generateMipmap(gl.TEXTURE_2D);
  }
}
