/* A student's program for the orbits, the tumbling body and the cloth, which shares no code with
 * Carom: general [WORD | WORD=NUMBER]... START OUT.csv. The words choose its method or a mistake.
 */
#include <math.h>

#include "carom_kit.h"

typedef carom_real real;
enum { X = 0, V = 3, Q = 6, W = 10, SIZE = 13, MOST = 32 };
typedef real state[MOST][SIZE];

static const real degree = (real)(3.14159265358979323846 / 180);
static carom_scene scene;
static char** words;
static int word_count, count;
static real mass[MOST], inertia[MOST][3], anchors[MOST][2][3];
static const carom_json* fields[MOST];

static real option(const char* name, real usual) {
  const size_t size = strlen(name);
  for (int i = 0; i < word_count; ++i)
    if (strncmp(words[i], name, size) == 0 && (words[i][size] == 0 || words[i][size] == '='))
      return words[i][size] ? (real)atof(words[i] + size + 1) : 1;
  return usual;
}

static real dot(const real* a, const real* b) {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

static void add_cross(real* sum, real factor, const real* a, const real* b) {
  for (int k = 0; k < 3; ++k)
    sum[k] += factor * (a[(k + 1) % 3] * b[(k + 2) % 3] - a[(k + 2) % 3] * b[(k + 1) % 3]);
}

/* By a quaternion, or with a sign of -1 by its inverse. */
static void turn(const real* q, real sign, real* v) {
  real twice[3] = {0, 0, 0};
  add_cross(twice, 2 * sign / (q[0] * q[0] + dot(q + 1, q + 1)), q + 1, v);
  for (int k = 0; k < 3; ++k) v[k] += q[0] * twice[k];
  add_cross(v, sign, q + 1, twice);
}

/* While the rates are summed, a spin's holds the torque. */
static void push(state rate, int i, const real* arm, const real* force, real factor) {
  if (i < 0) return;
  for (int k = 0; k < 3; ++k) rate[i][V + k] += factor * force[k] / mass[i];
  add_cross(rate[i] + W, factor, arm, force);
}

static void attract(real* acceleration, const real* from, const real* to, real strength,
                    real softening) {
  const real r[3] = {to[0] - from[0], to[1] - from[1], to[2] - from[2]};
  const double soft = dot(r, r) + softening * softening;
  for (int k = 0; k < 3; ++k)
    acceleration[k] += (real)(strength * r[k] / pow(soft, option("power", 3) / 2));
}

static void add_fields(state y, state rate, int i) {
  const carom_json *mutual = carom_force(scene.json, "gravitation"),
                   *thrust = carom_force(fields[i], "thrust");
  const real speed = (real)sqrt(dot(y[i] + V, y[i] + V)), gravity = option("gravity", 1),
             each_axis = option("each-axis", 0);
  for (int k = 0; k < 3; ++k)
    rate[i][V + k] +=
        gravity * scene.gravity[k] -
        (scene.drag + scene.quadratic_drag * (each_axis != 0 ? (real)fabs(y[i][V + k]) : speed)) *
            y[i][V + k];
  for (int w = 0; w < scene.well_count; ++w)
    attract(rate[i] + V, y[i], scene.wells[w].position, scene.wells[w].strength,
            scene.wells[w].softening);
  for (int j = 0; mutual != NULL && j < count; ++j)
    if (j != i)
      attract(rate[i] + V, y[i], y[j],
              (real)carom_number(mutual, "strength") * mass[option("own-mass", 0) != 0 ? i : j],
              (real)carom_number(mutual, "softening"));
  if (thrust != NULL) {
    real direction[3], arm[3];
    carom_vector(carom_get(thrust, "direction"), direction);
    carom_vector(carom_get(thrust, "offset"), arm);
    turn(y[i] + Q, 1, direction);
    turn(y[i] + Q, 1, arm);
    push(rate, i, arm, direction, mass[i] * (real)carom_number(thrust, "strength"));
  }
}

/* Springs, and rods from the world to a ball. */
static void add_joint(state y, state rate, int index) {
  const carom_joint* joint = &scene.joints[index];
  real arms[2][3], d[3] = {0, 0, 0}, u[3] = {0, 0, 0};
  for (int end = 0; end < 2; ++end) {
    const int i = joint->ends[end];
    const real sign = end ? 1 : -1;
    memcpy(arms[end], anchors[index][end], sizeof arms[end]);
    if (i >= 0) turn(y[i] + Q, 1, arms[end]);
    for (int k = 0; k < 3; ++k) d[k] += sign * (arms[end][k] + (i >= 0 ? y[i][X + k] : 0));
    for (int k = 0; k < 3 && i >= 0; ++k) u[k] += sign * y[i][V + k];
    if (i >= 0) add_cross(u, sign, y[i] + W, arms[end]);
  }
  const real length = (real)sqrt(dot(d, d));
  const real tension =
      strcmp(joint->type, "rod") == 0
          ? mass[joint->ends[1]] * (dot(rate[joint->ends[1]] + V, d) + dot(u, u)) / length
          : (real)carom_number(joint->json, "stiffness") *
                    (length - (real)carom_number(joint->json, "relaxed")) +
                option("damping", 1) * (real)carom_number(joint->json, "damping") * dot(u, d) /
                    length;
  push(rate, joint->ends[0], arms[0], d, tension / length);
  push(rate, joint->ends[1], arms[1], d, -tension / length);
}

static void add_turning(const real* y, real* rate, const real* moments) {
  const real unturned[4] = {1, 0, 0, 0}, *frame = option("body-inertia", 0) != 0 ? unturned : y + Q;
  const real pace = option("turning", 1) / 2;
  real spin[3] = {y[W], y[W + 1], y[W + 2]}, momentum[3];
  rate[Q] = -pace * dot(y + W, y + Q + 1);
  for (int k = 0; k < 3; ++k) rate[Q + 1 + k] = pace * y[Q] * y[W + k];
  add_cross(rate + Q + 1, option("wrong-side", 0) != 0 ? -pace : pace, y + W, y + Q + 1);
  turn(frame, -1, spin);
  turn(frame, -1, rate + W);
  for (int k = 0; k < 3; ++k) momentum[k] = moments[k] * spin[k];
  add_cross(rate + W, -option("gyroscopic", 1), spin, momentum);
  for (int k = 0; k < 3; ++k) rate[W + k] /= moments[k];
  turn(frame, 1, rate + W);
}

static void find_rates(state y, state rate) {
  const real nowhere[3] = {0, 0, 0}, stiffness = option("stiffness", 1),
             only_pulls = option("rope", 0);
  memset(rate, 0, sizeof(state));
  for (int i = 0; i < count; ++i) add_fields(y, rate, i);
  for (const carom_link* link = scene.links; link < scene.links + scene.link_count; ++link) {
    const real d[3] = {y[link->b][0] - y[link->a][0], y[link->b][1] - y[link->a][1],
                       y[link->b][2] - y[link->a][2]};
    const real pull = stiffness * link->stiffness * (1 - link->relaxed / (real)sqrt(dot(d, d)));
    if (only_pulls != 0 && pull < 0) continue;
    push(rate, link->a, nowhere, d, pull);
    push(rate, link->b, nowhere, d, -pull);
  }
  for (int j = 0; j < scene.joint_count; ++j) add_joint(y, rate, j);
  for (int i = 0; i < count; ++i) {
    memcpy(rate[i] + X, y[i] + V, 3 * sizeof(real));
    if (i >= scene.ball_count) add_turning(y[i], rate[i], inertia[i]);
    if (i < scene.ball_count && scene.balls[i].locked) memset(rate[i], 0, sizeof rate[i]);
  }
}

/* Positions and orientations by one time, and velocities and spins by another. */
static void along(state to, state from, state rate, real drift, real kick) {
  for (int i = 0; i < count; ++i)
    for (int k = 0; k < SIZE; ++k)
      to[i][k] = from[i][k] + (k < V || (k >= Q && k < W) ? drift : kick) * rate[i][k];
}

static void step(state y, const char* method, real h) {
  state k[4], at;
  find_rates(y, k[0]);
  if (strcmp(method, "euler") == 0) {
    along(y, y, k[0], h, h);
  } else if (strcmp(method, "semi-implicit") == 0 || strcmp(method, "verlet") == 0) {
    const real kick = method[0] == 's' ? h : h / 2;
    along(y, y, k[0], 0, kick);
    find_rates(y, k[1]);
    along(y, y, k[1], h, 0);
    along(at, y, k[0], 0, h - kick);
    find_rates(at, k[1]);
    along(y, y, k[1], 0, h - kick);
  } else {
    for (int stage = 1; stage < 4; ++stage) {
      along(at, y, k[stage - 1], stage < 3 ? h / 2 : h, stage < 3 ? h / 2 : h);
      find_rates(at, k[stage]);
    }
    for (int i = 0; i < count; ++i)
      for (int n = 0; n < SIZE; ++n)
        y[i][n] += h / 6 * (k[0][i][n] + 2 * k[1][i][n] + 2 * k[2][i][n] + k[3][i][n]);
  }
}

static void mend(state y) {
  for (int i = 0; i < count && option("unnormalised", 0) == 0; ++i) {
    const real size = (real)sqrt(y[i][Q] * y[i][Q] + dot(y[i] + Q + 1, y[i] + Q + 1));
    for (int k = 0; k < 4; ++k) y[i][Q + k] /= size;
  }
  for (int j = 0; j < scene.joint_count && option("drifting", 0) == 0; ++j) {
    if (strcmp(scene.joints[j].type, "rod") != 0) continue;
    real* bob = y[scene.joints[j].ends[1]];
    const real size = (real)(sqrt(dot(bob, bob)) / carom_number(scene.joints[j].json, "length")),
               outward = dot(bob, bob + V) / dot(bob, bob);
    for (int k = 0; k < 3; ++k) bob[V + k] -= outward * bob[k];
    for (int k = 0; k < 3; ++k) bob[k] /= size;
  }
}

/* Between the kit's objects and the state, either way. */
static void exchange(state y, int is_reading) {
  for (int i = 0; i < count; ++i) {
    carom_ball* ball = &scene.balls[i < scene.ball_count ? i : 0];
    carom_body* body = &scene.bodies[i < scene.ball_count ? 0 : i - scene.ball_count];
#define OWN(member) (i < scene.ball_count ? ball->member : body->member)
    for (int k = 0; k < SIZE; ++k) {
      real* own = k < V   ? OWN(position) + k
                  : k < Q ? OWN(velocity) + k - V
                  : k < W ? OWN(orientation) + k - Q
                          : OWN(spin) + k - W;
      const real unit = k >= W && option("degrees", 0) == 0 ? degree : 1;
      if (is_reading)
        y[i][k] = *own * unit;
      else
        *own = y[i][k] / unit;
    }
    mass[i] = OWN(mass);
    fields[i] = OWN(json);
    memcpy(inertia[i], OWN(inertia), sizeof inertia[i]);
  }
}

int main(int argc, char** argv) {
  static state y;
  words = argv + 1;
  word_count = argc - 3;
  if (argc < 3 || !carom_read(argv[argc - 2], &scene) ||
      (count = scene.ball_count + scene.body_count) > MOST || scene.joint_count > MOST)
    return 1;
  const char* method = scene.integrator[0] && option("stubborn", 0) == 0 ? scene.integrator
                       : option("euler", 0) != 0                         ? "euler"
                       : option("semi-implicit", 0) != 0                 ? "semi-implicit"
                       : option("verlet", 0) != 0                        ? "verlet"
                                                                         : "rk4";
  exchange(y, 1);
  for (int j = 0; j < scene.joint_count; ++j)
    for (int end = 0; end < 2; ++end) {
      const int i = scene.joints[j].ends[end];
      if (strcmp(scene.joints[j].type, "pivot") == 0) return 1;
      carom_vector(carom_at(carom_get(scene.joints[j].json, "points"), end), anchors[j][end]);
      for (int k = 0; k < 3 && i >= 0; ++k) anchors[j][end][k] -= y[i][k];
      if (i >= 0) turn(y[i] + Q, -1, anchors[j][end]);
    }
  FILE* log = carom_log_open_for(&scene, argv[argc - 1]);
  const long between = (long)ceil(0.02 / scene.time_step - 1e-6);
  for (long steps = 0;; ++steps) {
    if (steps % between == 0) {
      exchange(y, 0);
      carom_log_scene(log, (double)steps * scene.time_step, &scene);
      if ((double)steps * scene.time_step >= scene.duration - 1e-9) return !carom_log_close(log);
    }
    step(y, method, (real)scene.time_step);
    mend(y);
  }
}
