// Instanced triangles, lit at each corner (GOURAUD) or at each pixel.

uniform float gloss;

VARYING vec3 position;
VARYING vec3 normal;
VARYING vec2 corner_light;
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
  corner_light = direct_light(position, normal, gloss);
  albedo = vec4(to_linear(color.rgb), color.a);
  gl_Position = view_projection * vec4(position, 1);
}
#elif defined(DEPTH_ONLY)
void main() {}
#else
void main() {
  vec3 facing = normalize(gl_FrontFacing ? normal : -normal);
#ifdef GOURAUD
  vec2 light = corner_light;
#else
  vec2 light = direct_light(position, facing, gloss);
#endif
#ifdef UNLIT
  vec3 color = albedo.rgb;
#else
  vec3 color = shade(albedo.rgb, light * unshadowed(position, facing));
#endif
  fragment = vec4(to_screen(color), albedo.a);
}
#endif
