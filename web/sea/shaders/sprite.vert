// One quad per instance. UNITS, FLOCK or MARKS says which typed arrays the instances come from.
uniform float spriteCount;
// How far the present turn has been played out, from 0 to 1.
uniform float progress;
in float x, y;
out vec2 inAtlas;

struct Look {
  vec2 position;
  float sprite;
  float size;
  // Where the sprite's right-hand side points.
  vec2 facing;
  bool mirrored;
  bool shown;
};

#if defined(UNITS)
in float previousX, previousY, kind, species, hunting, heading, alive;
uniform float ownUnit;

Look describe() {
  vec2 now = vec2(x, y) + 0.5;
  vec2 travelled = wrapped(vec2(x - previousX, y - previousY));
  // A unit that has just returned did not sail there.
  vec2 position = now - travelled * (1.0 - progress) * step(length(travelled), 12.0);
  bool own = float(gl_InstanceID) == ownUnit;
  float sprite = kind == 0.0 ? SHIP : kind == 2.0 ? (own ? OWN_SHIP : RIVAL) : mod(species, 4.0) + (hunting > 0.0 ? HUNTER : MONSTER);
  float size = kind == 0.0 ? 1.0 : kind == 2.0 ? 1.3 : hunting > 0.0 ? 0.95 : 0.7;
  return Look(position, sprite, size, vec2(1.0, 0.0), heading > 4.0, alive > 0.0 && fogAt(now) > 1.5);
}
#elif defined(FLOCK)
in float vx, vy;
uniform float sprite;

Look describe() {
  vec2 position = vec2(x, y) - vec2(vx, vy) * (1.0 - progress);
  return Look(position, sprite, sprite == FISH ? 0.34 : 0.42, normalize(vec2(vx + 1e-6, vy)), false, fogAt(position) > 1.5);
}
#else
in float sprite;
uniform float leastFog;

Look describe() {
  vec2 position = vec2(x, y) + 0.5;
  return Look(position, sprite, sprite == RING ? 1.6 : sprite == SIGHTS ? 1.4 : 1.0, vec2(1.0, 0.0), false, fogAt(position) >= leastFog);
}
#endif

void main() {
  Look look = describe();
  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
  // Sprites shrink more slowly than the map, so that they can still be seen from afar.
  vec2 offset = (corner - 0.5) * look.size * min(15.0 + 0.95 * scale, 1.0 + 6.0 * scale);
  if (look.mirrored) offset.x = -offset.x;
  vec2 turned = offset.x * look.facing + offset.y * vec2(-look.facing.y, look.facing.x);
  gl_Position = look.shown ? onScreen(look.position, turned) : OFF_SCREEN;
  inAtlas = vec2((look.sprite + corner.x) / spriteCount, corner.y);
}
