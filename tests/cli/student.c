/* A student's program in single precision, sharing no code with Carom:
 *   student START.txt OUT.csv SAMPLES INTERVAL STEPS [MISTAKE] */
#include <math.h>

#include "carom_kit.h"

static carom_scene s;
static const char *mistake = "";

static int makes(const char *name) { return strcmp(mistake, name) == 0; }
static float dot(const float *a, const float *b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }
static void less(const float *a, const float *b, float *out) {
  for (int k = 0; k < 3; ++k) out[k] = a[k] - b[k];
}
static void add(float *to, float scale, const float *v) {
  for (int k = 0; k < 3; ++k) to[k] += scale * v[k];
}

static float pair_time(const carom_ball *a, const carom_ball *b) {
  float q[3], v[3], reach = a->radius + b->radius;
  less(a->position, b->position, q);
  less(a->velocity, b->velocity, v);
  const float linear = (makes("factor2") ? 1 : 2) * dot(q, v), gap = dot(q, q) - reach * reach;
  const float discriminant = linear * linear - 4 * dot(v, v) * gap;
  if (linear >= 0 || discriminant < 0 || (makes("missed") && (a->id + b->id) % 3 == 0)) return INFINITY;
  return gap < -1e-5f ? INFINITY : fmaxf(0, 2 * gap / (sqrtf(discriminant) - linear));
}

static void collide(carom_ball *a, carom_ball *b) {
  float n[3];
  less(a->position, b->position, n);
  const float va = dot(a->velocity, n) / dot(n, n), vb = dot(b->velocity, n) / dot(n, n);
  const int mirrors = (strcmp(s.rule, "mirror") == 0) != makes("rule");
  add(a->velocity, mirrors ? -2 * va : 2 * (vb - va) * b->mass / (a->mass + b->mass), n);
  add(b->velocity, mirrors ? -2 * vb : 2 * (va - vb) * a->mass / (a->mass + b->mass), n);
}

/* Straight flight, from collision to collision. */
static void fly(float left) {
  const int has_walls = strcmp(s.walls, "solid") == 0;
  for (;;) {
    float soonest = left;
    int first = -1, second = -1, axis = 0;
    for (int i = 0; i < s.ball_count && has_walls; ++i) {
      const carom_ball *a = &s.balls[i];
      for (int k = 0; k < 3 && !makes("snap"); ++k) {
        const float wall = copysignf(s.box[k] / 2 - a->radius, a->velocity[k]);
        const float t = fmaxf(0, (wall - a->position[k]) / a->velocity[k]);
        if (a->velocity[k] != 0 && t < soonest) soonest = t, first = i, second = -1, axis = k;
      }
      for (int j = 0; j < i; ++j) {
        const float t = pair_time(a, &s.balls[j]);
        if (t < soonest) soonest = t, first = i, second = j;
      }
    }
    for (int i = 0; i < s.ball_count; ++i) add(s.balls[i].position, soonest, s.balls[i].velocity);
    left -= soonest;
    if (first < 0) return;
    if (second < 0) s.balls[first].velocity[axis] *= -1;
    else collide(&s.balls[first], &s.balls[second]);
  }
}

static void pull_links(float h) {
  for (const carom_link *link = s.links; link < s.links + s.link_count; ++link) {
    carom_ball *a = &s.balls[link->a], *b = &s.balls[link->b];
    float span[3], opening[3];
    less(b->position, a->position, span);
    less(b->velocity, a->velocity, opening);
    const float length = sqrtf(dot(span, span));
    float pull = link->stiffness * (length - link->relaxed) / length;
    if (pull * dot(span, opening) < 0) pull *= s.return_factor;
    if (!a->locked) add(a->velocity, h * pull / a->mass, span);
    if (!b->locked) add(b->velocity, -h * pull / b->mass, span);
  }
}

static void press(carom_ball *b, float h) {
  const float depth = fmaxf(0, b->radius - b->position[1]);
  const float lift = h * s.platform_stiffness * depth / b->mass * (b->velocity[1] > 0 ? 0.5f : 1);
  const float slide[3] = {b->velocity[0], 0, b->velocity[2]}, speed = sqrtf(dot(slide, slide));
  const float loss = s.platform_friction * lift;
  b->velocity[1] += lift;
  if (speed > 0) add(b->velocity, -(makes("friction") ? loss : fminf(loss, speed)) / speed, slide);
}

static void kick(float h) {
  pull_links(h);
  for (carom_ball *b = s.balls; b < s.balls + s.ball_count; ++b) {
    if (b->locked) continue;
    add(b->velocity, -h * s.drag, b->velocity);
    add(b->velocity, h, s.gravity);
    for (const carom_well *well = s.wells; well < s.wells + s.well_count; ++well) {
      float r[3];
      less(b->position, well->position, r);
      add(b->velocity, -h * well->strength / powf(dot(r, r) + well->softening * well->softening, 1.5f), r);
    }
    if (s.has_platform) press(b, h);
  }
}

static void snap_to_walls(void) {
  for (carom_ball *b = s.balls; b < s.balls + s.ball_count; ++b) {
    for (int k = 0; k < 3; ++k) {
      if (fabsf(b->position[k]) <= s.box[k] / 2 - b->radius) continue;
      b->position[k] = copysignf(s.box[k] / 2 - b->radius, b->position[k]);
      b->velocity[k] = copysignf(b->velocity[k], -b->position[k]);
    }
  }
}

/* Along one axis: bounces when the furthest corner reaches the wall. */
static void move_body(carom_body *b, int k, float h) {
  float *x = &b->position[k], *v = &b->velocity[k], a = b->acceleration[k], t = 0;
  const float side = *v > 0 ? 1 : -1;
  float reach = 0;
  for (int i = 0; i < 3 * b->triangle_count; ++i)
    reach = fmaxf(reach, side * s.triangles[b->first_triangle + i / 3].corners[i % 3 * 3 + k]);
  const float gap = s.box[k] / 2 - reach - side * *x;
  if (side * h * (*v + a * h / 2) > gap) {
    t = 2 * gap / (side * *v + sqrtf(*v * *v + 2 * side * a * gap));
    *x += side * gap;
    *v = -(*v + a * t);
  }
  *x += (h - t) * (*v + a * (h - t) / 2);
  *v += (h - t) * a;
}

static void step(float h) {
  const float early = makes("euler") ? 0 : s.has_platform ? 1 : 0.5f;
  kick(early * h);
  fly(h);
  kick((1 - early) * h);
  if (makes("snap")) snap_to_walls();
  for (int i = 0; i < 3 * s.body_count; ++i) move_body(&s.bodies[i / 3], i % 3, h);
}

int main(int count, char **words) {
  if (count < 6 || !carom_read(words[1], &s)) return 1;
  if (count > 6) mistake = words[6];
  FILE *log = carom_log_open(words[2]);
  const double interval = atof(words[4]);
  const int steps = atoi(words[5]);
  for (int sample = 0; sample <= atoi(words[3]); ++sample) {
    carom_log_scene(log, sample * interval, &s);
    for (int i = 0; i < steps; ++i) step((float)(interval / steps));
  }
  carom_free(&s);
  return carom_log_close(log) ? 0 : 1;
}
