import { createProgramInfo, type ProgramInfo, setUniforms } from "twgl.js";
import view from "./shaders/view.glsl?raw";
import { SPRITE } from "./sprites.js";

type Column = Uint8Array | Uint16Array | Float32Array;

const SPRITE_NUMBERS = Object.entries(SPRITE).map(([name, place]) => `const float ${name} = ${place}.0;`);

/** One draw call: a program, and the typed arrays that feed its attributes. */
export class Layer {
  /** Vertices, or instances in a layer of sprites. */
  #count = 0;
  readonly #program: ProgramInfo;
  readonly #vertexArray: WebGLVertexArrayObject;
  readonly #buffers = new Map<string, WebGLBuffer>();

  constructor(
    readonly gl: WebGL2RenderingContext,
    readonly shape: "screen" | "points" | "sprites",
    shaders: [vertex: string, fragment: string],
    variant = "PLAIN",
  ) {
    const sources = shaders.map((shader) => ["#version 300 es", `#define ${variant}`, view, ...SPRITE_NUMBERS, shader].join("\n"));
    this.#program = createProgramInfo(gl, sources, (problem: string) => {
      throw new Error(`The sea cannot be drawn here: ${problem.slice(-300)}`);
    });
    this.#vertexArray = gl.createVertexArray();
  }

  /** Sends arrays to the GPU as they are, under their attributes' names. */
  upload(count: number, columns: Record<string, Column>): void {
    const { gl } = this;
    this.#count = count;
    if (count === 0) return;
    gl.bindVertexArray(this.#vertexArray);
    for (const [name, column] of Object.entries(columns)) {
      const buffer = this.#buffers.get(name) ?? gl.createBuffer();
      const location = gl.getAttribLocation(this.#program.program, name);
      const type = column instanceof Float32Array ? gl.FLOAT : column instanceof Uint16Array ? gl.UNSIGNED_SHORT : gl.UNSIGNED_BYTE;
      this.#buffers.set(name, buffer);
      gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
      gl.bufferData(gl.ARRAY_BUFFER, column, gl.DYNAMIC_DRAW);
      gl.enableVertexAttribArray(location);
      gl.vertexAttribPointer(location, this.shape === "points" ? 2 : 1, type, false, 0, 0);
      gl.vertexAttribDivisor(location, this.shape === "sprites" ? 1 : 0);
    }
  }

  draw(uniforms: object): void {
    const { gl, shape } = this;
    if (shape !== "screen" && this.#count === 0) return;
    gl.useProgram(this.#program.program);
    gl.bindVertexArray(this.#vertexArray);
    setUniforms(this.#program, uniforms);
    if (shape === "screen") gl.drawArrays(gl.TRIANGLES, 0, 3);
    else if (shape === "points") gl.drawArrays(gl.POINTS, 0, this.#count);
    else gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, this.#count);
  }
}
