uniform sampler2D heights;
uniform float featureSize;
in vec2 position;
out vec4 colour;

const float SHELF = 127.5;
const float COAST = 159.5;

float heightAt(vec2 at) {
  return texture(heights, at / mapSize).r * 255.0;
}

// A Catmull-Rom surface through the tile centres, from nine filtered reads.
float smoothHeightAt(vec2 at) {
  vec2 tile = floor(at - 0.5) + 0.5;
  vec2 t = at - tile;
  vec2 before = t * (t * (1.0 - 0.5 * t) - 0.5);
  vec2 after = t * t * (0.5 * t - 0.5);
  vec2 inner = 1.0 - before - after;
  vec2 weights[3] = vec2[](before, inner, after);
  vec2 places[3] = vec2[](tile - 1.0, tile + t * (0.5 + t * (2.0 - 1.5 * t)) / inner, tile + 2.0);
  float sum = 0.0;
  for (int row = 0; row < 3; row++) {
    for (int column = 0; column < 3; column++) {
      sum += weights[column].x * weights[row].y * textureLod(heights, vec2(places[column].x, places[row].y) / mapSize, 0.0).r;
    }
  }
  return sum * 255.0;
}

float contour(float height, float level, float pixels) {
  return clamp(pixels - abs(height - level) / (fwidth(height) + 1e-4), 0.0, 1.0);
}

vec3 water(float height) {
  vec3 deep = mix(vec3(0.07, 0.20, 0.34), vec3(0.22, 0.49, 0.62), pow(clamp(height / SHELF, 0.0, 1.0), 1.4));
  vec3 shallow = mix(vec3(0.35, 0.65, 0.71), vec3(0.68, 0.86, 0.82), (height - SHELF) / (COAST - SHELF));
  vec3 tint = mix(deep, shallow, smoothstep(SHELF - 1.5, SHELF + 1.5, height));
  float soundings = 0.07 * (contour(height, 40.5, 1.0) + contour(height, 88.5, 1.0)) + 0.2 * contour(height, SHELF, 1.0);
  float surf = smoothstep(COAST - 12.0, COAST, height) * contour(height, COAST - 5.0, 1.2) * 0.5;
  return mix(tint, vec3(0.9, 0.97, 0.96), (soundings + surf) * smoothstep(1.0, 5.0, scale));
}

vec3 land(float height) {
  vec3 tint = mix(vec3(0.94, 0.89, 0.71), vec3(0.63, 0.71, 0.46), smoothstep(COAST + 4.0, 205.0, height));
  tint = mix(tint, vec3(0.50, 0.56, 0.36), smoothstep(205.0, 238.0, height));
  tint = mix(tint, vec3(0.69, 0.61, 0.46), smoothstep(238.0, 255.0, height));
  float reach = max(0.8, 0.8 / scale);
  float slope = (heightAt(position + reach) - heightAt(position - reach)) / reach;
  return tint * (1.0 + clamp(slope * featureSize / 4200.0, -0.22, 0.07));
}

void main() {
  float height = scale > 2.0 ? smoothHeightAt(position) : heightAt(position);
  vec3 ground = mix(water(height), land(height), step(COAST, height));
  ground = mix(ground, vec3(0.24, 0.20, 0.14), contour(height, COAST, 1.1 * pixelRatio) * clamp(scale * 0.5, 0.3, 0.9));

  vec2 fromGrid = abs(fract(position + 0.5) - 0.5) * scale;
  float gridLine = 1.0 - smoothstep(0.0, 1.0, min(fromGrid.x, fromGrid.y));
  ground += gridLine * 0.04 * smoothstep(14.0, 28.0, scale);

  // Four reads round off the corners of the tiles. Without a game the fog is one texel, and needs none.
  float known = 2.0;
  if (textureSize(fog, 0).x > 1) {
    const vec2 NEAR = vec2(0.6, -0.6);
    known = (fogAt(position + NEAR.xx) + fogAt(position + NEAR.xy) + fogAt(position + NEAR.yx) + fogAt(position + NEAR.yy)) / 4.0;
  }
  vec3 remembered = mix(vec3(dot(ground, vec3(0.33))), ground, 0.55) * 0.62;
  vec3 unknown = vec3(0.06, 0.125, 0.18) + gridLine * 0.025;
  colour = vec4(mix(mix(unknown, remembered, smoothstep(0.1, 1.0, known)), ground, smoothstep(0.9, 1.9, known)), 1.0);
}
