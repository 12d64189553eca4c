out vec2 position;

// One triangle that covers the screen.
void main() {
  vec2 corner = vec2(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0);
  position = centre + corner * screen * vec2(0.5, -0.5) / scale;
  gl_Position = vec4(corner, 0.0, 1.0);
}
