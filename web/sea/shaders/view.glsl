precision highp float;

uniform vec2 mapSize;
// The tile position in the middle of the screen.
uniform vec2 centre;
// Pixels per tile, and the size of the screen, in CSS pixels.
uniform float scale;
uniform vec2 screen;
uniform float pixelRatio;
// 0 unknown, 1 explored, 2 in sight.
uniform sampler2D fog;

float fogAt(vec2 position) {
  return textureLod(fog, position / mapSize, 0.0).r * 255.0;
}

// The short way round the seams.
vec2 wrapped(vec2 offset) {
  return offset - mapSize * round(offset / mapSize);
}

// Which repeat of the map is being drawn.
uniform vec2 repeat;

vec4 onScreen(vec2 position, vec2 pixelsOff) {
  vec2 pixels = (wrapped(position - centre) + repeat * mapSize) * scale + pixelsOff;
  return vec4(pixels / screen * vec2(2.0, -2.0), 0.0, 1.0);
}

const vec4 OFF_SCREEN = vec4(2.0, 2.0, 2.0, 1.0);
