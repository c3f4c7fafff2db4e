// A sphere as a square that faces the eye, with a ray cast at each of its pixels.

uniform float gloss;

VARYING vec3 offset;  // from the centre, in radii
flat VARYING vec4 sphere;
flat VARYING vec4 albedo;
flat VARYING vec4 turn;
flat VARYING vec2 marking_glow;
flat VARYING float rim;  // the radius of the outline within the square, in radii

#ifdef VERTEX
layout(location = 0) in vec4 centre_radius;
layout(location = 1) in vec4 color;
layout(location = 2) in vec4 orientation;
layout(location = 3) in vec2 finish;

void main() {
  sphere = centre_radius;
  turn = orientation;
  marking_glow = finish;
  albedo = vec4(to_linear(color.rgb), color.a);
  float range = length(sight_to(sphere.xyz)) / sphere.w;
  vec3 sight = normalize(sight_to(sphere.xyz));
  vec3 right = normalize(cross(sight, abs(sight.y) < 0.9 ? vec3(0, 1, 0) : vec3(1, 0, 0)));
  vec2 corner = vec2(gl_VertexID % 2, gl_VertexID / 2) * 2.0 - 1.0;
  rim = parallel > 0.0 ? 1.0 : range > 1.001 ? inversesqrt(1.0 - 1.0 / (range * range)) : 0.0;
  offset = (corner.x * right + corner.y * cross(right, sight)) * rim * (1.0 + pixel_size * range);
  gl_Position = view_projection * vec4(sphere.xyz + offset * sphere.w, 1);
}
#elif defined(DEPTH_ONLY)
// The disc through the centre casts the sphere's shadow, and none on its lit half.
void main() {
  if (length(offset) > rim) discard;
}
#else
void main() {
  vec3 from_eye = sight_to(sphere.xyz) / sphere.w + (parallel > 0.0 ? vec3(0) : offset);
  vec3 ray = normalize(from_eye);
  vec3 nearest = offset - dot(offset, ray) * ray;
  float miss = length(nearest);
  float pixel = pixel_size * length(from_eye);
  // A sphere smaller than a pixel fades by its area rather than vanishing.
  float coverage = clamp((1.0 - miss) / pixel + 0.5, 0.0, 1.0) * min(1.0, 2.0 / pixel);
  if (coverage <= 0.004) discard;

  vec3 normal = normalize(nearest - sqrt(max(1.0 - miss * miss, 0.0)) * ray);
  vec3 position = sphere.xyz + normal * sphere.w;
  vec4 clip = view_projection * vec4(position, 1);
  gl_FragDepth = clip.z / clip.w * 0.5 + 0.5;
  vec2 light = direct_light(position, normal, gloss) * unshadowed(position, normal);
  // Every other octant differs, like a beach ball's, so that a spin can be seen.
  vec3 local = normal + 2.0 * cross(turn.xyz, cross(turn.xyz, normal) - turn.w * normal);
  vec3 sides = clamp(local / pixel, -1.0, 1.0);
  vec3 other = dot(albedo.rgb, vec3(0.3, 0.6, 0.1)) > 0.62 ? 0.1 * albedo.rgb : vec3(1);
  vec3 paint = mix(albedo.rgb, other, max(marking_glow.x, 0.0) * (0.5 + 0.5 * sides.x * sides.y * sides.z));
  // A locked ball has a pin through it.
  paint = mix(paint, vec3(0.015), max(-marking_glow.x, 0.0) * clamp((0.34 - miss) / pixel + 0.5, 0.0, 1.0));
  fragment = vec4(to_screen(shade(paint, light, marking_glow.y, position, normal)), albedo.a * coverage);
}
#endif
