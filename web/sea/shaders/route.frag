out vec4 colour;

void main() {
  float inside = scale < 4.0 ? 1.0 : 1.0 - smoothstep(0.35, 0.55, length(gl_PointCoord - 0.5));
  colour = vec4(0.98, 0.93, 0.77, 1.0) * inside * min(scale * 0.3, 0.7);
}
