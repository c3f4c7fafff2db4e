// A picture at whole pixels of the screen.

uniform sampler2D picture;
uniform vec2 corner;
uniform vec2 size;

VARYING vec2 texel;

#ifdef VERTEX

void main() {
  texel = vec2(gl_VertexID % 2, gl_VertexID / 2) * size;
  gl_Position = view_projection * vec4(corner + texel, 0, 1);
}

#else

void main() { fragment = texelFetch(picture, ivec2(texel), 0); }

#endif
