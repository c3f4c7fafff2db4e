/* A student's program that goes from collision to collision, sharing no code with Carom:
 *   events [NAME=VALUE]... START.txt OUT.csv
 * The names are samples, interval, steps (in each), decimals, locale and mistake. CAROM_REAL is its
 * precision. */
#include <tgmath.h>

#include "carom_kit.h"

typedef carom_real real;

static carom_scene s;
static const char* mistake = "";

static int makes(const char* name) {
  return strcmp(mistake, name) == 0;
}
static real dot(const real* a, const real* b) {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}
static void less(const real* a, const real* b, real* out) {
  for (int k = 0; k < 3; ++k) out[k] = a[k] - b[k];
}
static void add(real* to, real scale, const real* v) {
  for (int k = 0; k < 3; ++k) to[k] += scale * v[k];
}

static real pair_time(const carom_ball* a, const carom_ball* b) {
  real q[3], v[3], reach = a->radius + b->radius;
  less(a->position, b->position, q);
  less(a->velocity, b->velocity, v);
  const real linear = (makes("factor2") ? 1 : 2) * dot(q, v), gap = dot(q, q) - reach * reach;
  const real discriminant = linear * linear - 4 * dot(v, v) * gap;
  if (linear >= 0 || discriminant < 0 || (makes("missed") && (a->id + b->id) % 3 == 0))
    return INFINITY;
  return gap < -1e-5f ? INFINITY : fmax(0, 2 * gap / (sqrt(discriminant) - linear));
}

static void collide(carom_ball* a, carom_ball* b) {
  real n[3];
  less(a->position, b->position, n);
  const real va = dot(a->velocity, n) / dot(n, n), vb = dot(b->velocity, n) / dot(n, n);
  const int mirrors = (strcmp(s.rule, "mirror") == 0) != makes("rule");
  add(a->velocity, mirrors ? -2 * va : 2 * (vb - va) * b->mass / (a->mass + b->mass), n);
  add(b->velocity, mirrors ? -2 * vb : 2 * (va - vb) * a->mass / (a->mass + b->mass), n);
}

/* Straight flight, from collision to collision. */
static void fly(real left) {
  const int has_walls = strcmp(s.walls, "solid") == 0;
  for (;;) {
    real soonest = left;
    int first = -1, second = -1, axis = 0;
    for (int i = 0; i < s.ball_count && has_walls; ++i) {
      const carom_ball* a = &s.balls[i];
      for (int k = 0; k < 3 && !makes("snap"); ++k) {
        const real wall = copysign(s.box[k] / 2 - a->radius, a->velocity[k]);
        const real t = fmax(0, (wall - a->position[k]) / a->velocity[k]);
        if (a->velocity[k] != 0 && t < soonest) soonest = t, first = i, second = -1, axis = k;
      }
      for (int j = 0; j < i; ++j) {
        const real t = pair_time(a, &s.balls[j]);
        if (t < soonest) soonest = t, first = i, second = j;
      }
    }
    for (int i = 0; i < s.ball_count; ++i) add(s.balls[i].position, soonest, s.balls[i].velocity);
    left -= soonest;
    if (first < 0) return;
    if (second < 0)
      s.balls[first].velocity[axis] *= -1;
    else
      collide(&s.balls[first], &s.balls[second]);
  }
}

static void pull_links(real h) {
  for (const carom_link* link = s.links; link < s.links + s.link_count; ++link) {
    carom_ball *a = &s.balls[link->a], *b = &s.balls[link->b];
    real span[3], opening[3];
    less(b->position, a->position, span);
    less(b->velocity, a->velocity, opening);
    const real length = sqrt(dot(span, span));
    real pull = link->stiffness * (length - link->relaxed) / length;
    if (pull * dot(span, opening) < 0) pull *= s.return_factor;
    if (!a->locked) add(a->velocity, h * pull / a->mass, span);
    if (!b->locked) add(b->velocity, -h * pull / b->mass, span);
  }
}

static void press(carom_ball* b, real h) {
  const real depth = fmax(0, b->radius - b->position[1]);
  const real lift = h * s.platform_stiffness * depth / b->mass * (b->velocity[1] > 0 ? 0.5f : 1);
  const real slide[3] = {b->velocity[0], 0, b->velocity[2]}, speed = sqrt(dot(slide, slide));
  const real loss = s.platform_friction * lift;
  b->velocity[1] += lift;
  if (speed > 0) add(b->velocity, -(makes("friction") ? loss : fmin(loss, speed)) / speed, slide);
}

static void kick(real h) {
  pull_links(h);
  for (carom_ball* b = s.balls; b < s.balls + s.ball_count; ++b) {
    if (b->locked) continue;
    add(b->velocity, -h * s.drag, b->velocity);
    add(b->velocity, h, s.gravity);
    for (const carom_well* well = s.wells; well < s.wells + s.well_count; ++well) {
      real r[3];
      less(b->position, well->position, r);
      add(b->velocity,
          -h * well->strength / pow(dot(r, r) + well->softening * well->softening, 1.5f), r);
    }
    if (s.has_platform) press(b, h);
  }
}

static void snap_to_walls(void) {
  for (carom_ball* b = s.balls; b < s.balls + s.ball_count; ++b) {
    for (int k = 0; k < 3; ++k) {
      if (fabs(b->position[k]) <= s.box[k] / 2 - b->radius) continue;
      b->position[k] = copysign(s.box[k] / 2 - b->radius, b->position[k]);
      b->velocity[k] = copysign(b->velocity[k], -b->position[k]);
    }
  }
}

/* Along one axis: bounces when the furthest corner reaches the wall. */
static void move_body(carom_body* b, int k, real h) {
  real *x = &b->position[k], *v = &b->velocity[k], a = b->acceleration[k], t = 0;
  const real side = *v > 0 ? 1 : -1;
  real reach = 0;
  for (int i = 0; i < 3 * b->triangle_count; ++i)
    reach = fmax(reach, side * s.triangles[b->first_triangle + i / 3].corners[i % 3 * 3 + k]);
  const real gap = s.box[k] / 2 - reach - side * *x;
  if (side * h * (*v + a * h / 2) > gap) {
    t = 2 * gap / (side * *v + sqrt(*v * *v + 2 * side * a * gap));
    *x += side * gap;
    *v = -(*v + a * t);
  }
  *x += (h - t) * (*v + a * (h - t) / 2);
  *v += (h - t) * a;
}

static void step(real h) {
  const real early = makes("euler") ? 0 : s.has_platform ? 1 : 0.5f;
  kick(early * h);
  fly(h);
  kick((1 - early) * h);
  if (makes("snap")) snap_to_walls();
  for (int i = 0; i < 3 * s.body_count; ++i) move_body(&s.bodies[i / 3], i % 3, h);
}

static const char* option(char** words, const char* name, const char* usual) {
  for (; *words != NULL; ++words)
    if (strncmp(*words, name, strlen(name)) == 0 && (*words)[strlen(name)] == '=')
      return *words + strlen(name) + 1;
  return usual;
}

static void print_row(FILE* log, double time, int id, const real* x, const real* v, int decimals) {
  fprintf(log, "%.*f,%d", decimals, time, id);
  for (int k = 0; k < 6; ++k) fprintf(log, ",%.*f", decimals, (double)(k < 3 ? x[k] : v[k - 3]));
  fputc('\n', log);
}

static void print_scene(FILE* log, double time, int decimals) {
  for (carom_ball* b = s.balls; b < s.balls + s.ball_count; ++b)
    print_row(log, time, b->id, b->position, b->velocity, decimals);
  for (carom_body* b = s.bodies; b < s.bodies + s.body_count; ++b)
    print_row(log, time, b->id, b->position, b->velocity, decimals);
}

int main(int count, char** words) {
  setlocale(LC_ALL, option(words, "locale", "C"));
  if (count < 3 || !carom_read(words[count - 2], &s)) return 1;
  mistake = option(words, "mistake", "");
  FILE* log = carom_log_open(words[count - 1]);
  const double interval = *option(words, "interval", "") ? atof(option(words, "interval", ""))
                          : s.has_platform               ? 0.03
                                                         : 0.02;
  const int decimals = atoi(option(words, "decimals", "0"));
  int samples = atoi(option(words, "samples", "0")), steps = atoi(option(words, "steps", "0"));
  if (samples == 0) samples = (int)round(s.duration / interval);
  if (steps == 0)
    steps = s.time_step > 0.002 && s.ball_count > 0 ? 1 : (int)round(interval / s.time_step);
  for (int sample = 0; sample <= samples; ++sample) {
    if (decimals > 0)
      print_scene(log, sample * interval, decimals);
    else
      carom_log_scene(log, sample * interval, &s);
    for (int i = 0; i < steps; ++i) step((real)(interval / steps));
  }
  carom_free(&s);
  return carom_log_close(log) ? 0 : 1;
}
