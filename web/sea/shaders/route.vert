in vec2 position;

void main() {
  gl_Position = fogAt(position) > 0.8 ? onScreen(position, vec2(0.0)) : OFF_SCREEN;
  gl_PointSize = clamp(0.9 + scale * 0.16, 1.0, 5.0) * pixelRatio;
}
