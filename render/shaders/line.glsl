// Lines of any width with smooth edges, as thin quads.

uniform float pixels_per_point;

// Pixels from the middle, half the width, and 1: all times w, which undoes perspective interpolation.
VARYING vec3 section;
flat VARYING vec4 ink;

#ifdef VERTEX
layout(location = 0) in vec3 from;
layout(location = 1) in vec3 to;
layout(location = 2) in vec4 color;
layout(location = 3) in vec2 width_taper;

// A little toward the eye, so that a line on a surface shows over it.
vec4 lifted(vec3 point) { return view_projection * vec4(point - 4.0 * pixel_size * pixels_per_point * sight_to(point), 1); }

vec4 cut_at_near_plane(vec4 end, vec4 other) {
  float gap = end.z + end.w;
  return gap < 0.0 ? mix(end, other, gap / (gap - other.z - other.w)) : end;
}

void main() {
  vec4 a = cut_at_near_plane(lifted(from), lifted(to));
  vec4 b = cut_at_near_plane(lifted(to), lifted(from));
  vec2 along = normalize((b.xy / b.w - a.xy / a.w) * viewport + 1e-6);
  float half_width = 0.5 * width_taper.x * (gl_VertexID < 2 ? 1.0 : width_taper.y) * pixels_per_point;
  float across = (half_width + 1.0) * float(gl_VertexID % 2 * 2 - 1);
  ink = color;
  gl_Position = gl_VertexID < 2 ? a : b;
  gl_Position.xy += vec2(-along.y, along.x) * across * 2.0 / viewport * gl_Position.w;
  section = vec3(across, half_width, 1) * gl_Position.w;
}
#else
void main() { fragment = vec4(ink.rgb, ink.a * clamp((section.y - abs(section.x)) / section.z + 0.5, 0.0, 1.0)); }
#endif
