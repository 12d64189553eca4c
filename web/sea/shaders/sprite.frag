uniform sampler2D atlas;
in vec2 inAtlas;
out vec4 colour;

void main() {
  colour = texture(atlas, inAtlas, -0.5);
}
