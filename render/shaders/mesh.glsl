// Instanced triangles, lit at each corner (GOURAUD) or at each pixel.

uniform float gloss;
uniform float glow;
uniform sampler2D picture;

VARYING vec3 position;
VARYING vec3 normal;
VARYING vec3 corner_light;  // times z, the length of the corner's normal, which is its weight
VARYING vec2 uv;
VARYING vec3 local;
flat VARYING vec3 tangent;  // the mesh's x
flat VARYING vec4 albedo;

#ifdef VERTEX
layout(location = 0) in vec3 local_position;
layout(location = 1) in vec3 local_normal;
layout(location = 2) in vec2 local_uv;
layout(location = 3) in mat4 model;
layout(location = 7) in vec4 color;

void main() {
  position = (model * vec4(local_position, 1)).xyz;
  // The axes are at right angles, so dividing by their squared lengths is the inverse transpose.
  mat3 axes = mat3(model);
  normal = normalize(axes * (local_normal / vec3(dot(axes[0], axes[0]), dot(axes[1], axes[1]), dot(axes[2], axes[2]))));
  corner_light = vec3(direct_light(position, normal, gloss), 1) * length(local_normal);
  normal *= length(local_normal);
  local = local_position;
  uv = vec2(local_uv.x, 1.0 - local_uv.y);
  tangent = normalize(axes[0]);
  albedo = vec4(to_linear(color.rgb), color.a);
  gl_Position = view_projection * vec4(position, 1);
}

#elif defined(DEPTH_ONLY)
void main() {}

#elif defined(BUMPED)
uniform float slopes[8];
uniform int plate_view;  // both, picture, lighting, normals

void main() {
  float side = gl_FrontFacing ? 1.0 : -1.0;
  vec3 bent = side * normalize(vec3(-slopes[clamp(int(uv.x * 8.0), 0, 7)], 0, 1));
  float facing = max(dot(bent.x * tangent + bent.z * normalize(normal), -normalize(sight_to(position))), 0.0);
  vec4 texel = texture(picture, uv);
  vec3 paint = mix(vec3(1), texel.rgb, texel.a);
  vec3 views[4] = vec3[](to_screen(to_linear(paint) * facing), paint, vec3(facing), bent * 0.5 + 0.5);
  fragment = vec4(views[plate_view], 1);
}

#else
// 0 or 1 in squares, averaged over the pixel so that far squares blend rather than shimmer.
float chequer(vec2 at) {
  vec2 width = fwidth(at) + 1e-4;
  vec2 wave = 2.0 * (abs(fract((at - width / 2.0) / 2.0) - 0.5) - abs(fract((at + width / 2.0) / 2.0) - 0.5)) / width;
  return 0.5 - 0.5 * wave.x * wave.y;
}

// The cover of lines a pixel wide at whole numbers. They fade before they are close enough to shimmer.
float ruling(vec2 at) {
  vec2 width = fwidth(at) + 1e-6;
  vec2 cover = max(1.0 - abs(fract(at + 0.5) - 0.5) / width, 0.0) * clamp(1.2 - 5.0 * width, 0.0, 1.0);
  return max(cover.x, cover.y);
}

void main() {
#ifdef BLOT
  float inside = max(1.0 - 4.0 * dot(local, local), 0.0);
  fragment = vec4(albedo.rgb, albedo.a * inside * inside);
  return;
#endif
  vec4 surface = albedo;
#ifdef PICTURED
  vec4 texel = texture(picture, uv);
#ifdef UNLIT
  fragment = vec4(texel.rgb, texel.a * albedo.a);
  return;
#endif
  surface *= vec4(to_linear(texel.rgb), texel.a);
#endif
#if defined(CHEQUER) && defined(SOFT)
  surface.rgb *= 0.8 + 0.2 * chequer(uv);
#elif defined(CHEQUER)
  surface.rgb *= 0.62 + 0.38 * chequer(uv);
#elif defined(GRID)
  float line = max(0.55 * ruling(uv), ruling(vec2(uv.x, uv.y - 1.0) / 5.0));
  surface.rgb += line * (surface.g > 0.2 ? -0.42 * surface.rgb : vec3(0.13));
#endif
#ifdef FADES
  surface.a *= 1.0 - smoothstep(0.05, 1.0, dot(local, local));
#endif
  vec3 facing = normalize(gl_FrontFacing ? normal : -normal);
#ifdef GOURAUD
  vec2 light = gl_FrontFacing ? corner_light.xy / corner_light.z : direct_light(position, facing, gloss);
#else
  vec2 light = direct_light(position, facing, gloss);
#endif
  vec3 color = shade(surface.rgb, light * unshadowed(position, facing), glow, position, facing);
  fragment = vec4(to_screen(color), surface.a);
}
#endif
