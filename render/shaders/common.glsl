// The camera, the light and the shading formula, for every shader.
//
//   colour = albedo * (ambient + intensity * reach * max(N.L, 0)) + intensity * reach * gloss * (N.H)^48
//
// where reach is 1, less shadow and less the spot's cone. That light does not fade with distance.
// SOFT light keeps 0.62 of that N.L term, and adds intensity * (0.34 * dome + 0.16 * N.V), where the
// dome runs from a warm ground to a cool sky with N's height.
// Lamps carried by objects add albedo * lamp * max(N.L, 0) / (1 + (distance / lamp_range)^2).
//
// These are GLSL ES 3.00 too, which never takes an integer for a float.

#ifdef VERTEX
#define VARYING out
#else
#define VARYING in
out vec4 fragment;
#endif

uniform mat4 view_projection;
uniform vec3 eye;
uniform vec3 forward;
uniform float parallel;     // above 0, rays run along `forward` and all has the scale of this depth
uniform float pixel_size;   // at unit depth
uniform vec2 viewport;      // in pixels

uniform float ambient;
uniform float intensity;
uniform vec3 light_position;
uniform vec3 light_direction;
uniform vec2 spot_edge;     // cosines at which the spot is gone and whole

vec3 sight_to(vec3 point) { return parallel > 0.0 ? parallel * forward : point - eye; }

#ifdef GAMMA
vec3 to_linear(vec3 c) { return mix(c / 12.92, pow((c + 0.055) / 1.055, vec3(2.4)), step(0.04045, c)); }
vec3 to_screen(vec3 c) { return mix(c * 12.92, 1.055 * pow(max(c, 1e-4), vec3(1.0 / 2.4)) - 0.055, step(0.0031308, c)); }
#else
vec3 to_linear(vec3 c) { return c; }
vec3 to_screen(vec3 c) { return c; }
#endif

#if defined(SHADOWS) && defined(FRAGMENT)
uniform sampler2DArrayShadow shadow_maps;
uniform mat4 shadow_matrices[6];
uniform float shadow_texel;       // in texture units
uniform float shadow_texel_size;  // in the world; at unit distance for a bulb

float unshadowed(vec3 position, vec3 normal) {
  vec3 from_light = position - light_position;
#ifdef DIRECTIONAL
  vec4 probe = vec4(position + normal * (2.5 * shadow_texel_size), 1);
#else
  vec4 probe = vec4(position + normal * (2.5 * shadow_texel_size * length(from_light)), 1);
#endif
  int layer = 0;
#ifdef SHADOW_CUBE
  vec3 size = abs(from_light);
  int axis = size.x >= max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
  layer = 2 * axis + int(from_light[axis] > 0.0);
#endif
  vec4 clip = shadow_matrices[layer] * probe;
  vec3 place = clip.xyz / max(clip.w, 1e-20) * 0.5 + 0.5;
  float sum = 0.0;
  for (int y = 0; y < SHADOW_TAPS; ++y) {
    for (int x = 0; x < SHADOW_TAPS; ++x) {
      vec2 offset = (vec2(x, y) - 0.5 * float(SHADOW_TAPS - 1)) * shadow_texel;
      sum += texture(shadow_maps, vec4(place.xy + offset, layer, min(place.z, 1.0)));
    }
  }
  bool is_on_map = all(lessThanEqual(abs(place.xy - 0.5), vec2(0.5)));
  return is_on_map ? sum / float(SHADOW_TAPS * SHADOW_TAPS) : 1.0;
}
#else
float unshadowed(vec3 position, vec3 normal) { return 1.0; }
#endif

// What the light adds at a point, shadows aside: x scales the albedo, y is the white highlight.
vec2 direct_light(vec3 position, vec3 normal, float gloss) {
#ifdef AMBIENT
  return vec2(0);
#else
#ifdef DIRECTIONAL
  vec3 to_light = -light_direction;
#else
  vec3 to_light = normalize(light_position - position);
#endif
  float facing = max(dot(normal, to_light), 0.0);
  vec2 light = vec2(facing, 0);
#ifdef GLOSSY
  vec3 halfway = normalize(to_light - normalize(sight_to(position)));
  light.y = gloss * pow(max(dot(normal, halfway), 1e-4), 48.0) * min(8.0 * facing, 1.0);
#endif
#ifdef SPOT
  light *= smoothstep(spot_edge.x, spot_edge.y, dot(-to_light, light_direction));
#endif
  return intensity * light;
#endif
}

#ifdef LAMPS
uniform vec3 lamp_positions[LAMPS];
uniform vec3 lamp_colors[LAMPS];
uniform float lamp_range;
#endif

vec3 shade(vec3 albedo, vec2 light, float glow, vec3 position, vec3 normal) {
#ifdef SOFT
  vec3 dome = mix(vec3(0.5, 0.46, 0.42), vec3(0.96, 0.99, 1.04), 0.5 * normal.y + 0.5);
  vec3 received = ambient + 0.62 * light.x + intensity * (0.34 * dome + 0.16 * max(-dot(normal, forward), 0.0));
#else
  vec3 received = vec3(ambient + light.x);
#endif
#ifdef LAMPS
  for (int i = 0; i < LAMPS; ++i) {
    vec3 to_lamp = (lamp_positions[i] - position) / lamp_range;
    received += lamp_colors[i] * max(dot(normal, normalize(to_lamp)), 0.0) / (1.0 + dot(to_lamp, to_lamp));
  }
#endif
  return albedo * mix(received, vec3(1), glow) + light.y;
}
