/* The Carom kit: reads a scene's start, and logs a trajectory for `carom compare` or `carom grade`.
 * One header, for C99 or C++. MIT licence.
 *
 *   carom_scene scene;
 *   if (!carom_read("START.txt", &scene)) return 1;    or START.json
 *   FILE *log = carom_log_open_for(&scene, "run.csv");
 *   for (each sample, from time 0 on) {
 *     carom_log_scene(log, time, &scene);
 *     ... move scene.balls and scene.bodies ...
 *   }
 *   carom_log_close(log);
 *   carom_free(&scene);
 *
 * Units are metres, kilograms and seconds, with +y up. Numbers are floats, unless you define
 * CAROM_REAL as double first. */
#ifndef CAROM_KIT_H
#define CAROM_KIT_H

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef _MSC_VER
#pragma warning(push)
#pragma warning(disable : 4996) /* fopen and fscanf are standard C */
#endif

#ifndef CAROM_REAL
#define CAROM_REAL float
#endif
typedef CAROM_REAL carom_real;

/* A value in a START.json. Read it with carom_get, carom_at, carom_number and the like, below. */
typedef struct carom_json {
  char *key, *text; /* text is NULL unless it is a string */
  double number;    /* true is 1, and false and null are 0 */
  int is_null, count;
  struct carom_json* items; /* of an array or an object */
} carom_json;

/* Only a START.json gives a ball or a body its orientation (w, x, y, z), its inertia about its own
 * axes, and its json. Spins are in degrees a second. */
typedef struct {
  int id, locked;
  carom_real position[3], velocity[3], radius, mass, color[3];
  carom_real spin[3], orientation[4], inertia[3];
  const carom_json* json;
} carom_ball;

/* Corners are anticlockwise from outside, measured from the centre of mass, and already rotated. */
typedef struct {
  carom_real corners[9];
} carom_triangle;

typedef struct {
  int id, tumbles, first_triangle, triangle_count;
  carom_real position[3], velocity[3], acceleration[3], mass, color[3], spin[3];
  int locked;
  carom_real orientation[4], inertia[3];
  const carom_json* json;
} carom_body;

/* Each end counts the balls and then the bodies from 0, or is -1 for the world. */
typedef struct {
  const char* type;
  int ends[2];
  const carom_json* json;
} carom_joint;

/* a and b index the balls. stressed and snap are ratios of length to relaxed length. */
typedef struct {
  int a, b;
  carom_real relaxed, stiffness, stressed, snap;
} carom_link;

/* Accelerates by -strength * r / (r^2 + softening^2)^1.5. A source has a negative strength, and a
 * range of 0 is unlimited. */
typedef struct {
  carom_real position[3], strength, softening, range;
} carom_well;

/* A size of 0 is infinite. */
typedef struct {
  carom_real point[3], normal[3], size[2];
} carom_plane;

/* The lines from here to carom_scene come only with a part that asks for a table or a picture. */

/* The top plate's parent is -1. Angles are in degrees. */
typedef struct {
  int parent;
  carom_real angle, spin;
} carom_plate;

/* Its balls are scene.skin_balls[first] and the next count - 1, which index the balls. */
typedef struct {
  char kind[8]; /* "strip" or "fan" */
  carom_real color[3];
  int first, count;
} carom_skin;

/* fov is from the top of the picture to the bottom, in degrees. */
typedef struct {
  carom_real eye[3], target[3], up[3], fov;
  int width, height;
} carom_camera;

typedef struct {
  char mode[16]; /* "ambient", "directional", "point" or "spot" */
  carom_real ambient, intensity, direction[3], position[3], target[3], cone;
} carom_light;

typedef struct {
  int is_drawn, tessellation;
  carom_real color[3];
} carom_wall;

typedef struct {
  double time, time_step, duration;
  carom_real box[3]; /* centred on the origin */
  char walls[8];     /* "solid", "wrap" or "none" */
  char rule[8];      /* "impulse" or "mirror" */
  carom_real restitution, friction;
  int pairs; /* whether objects hit each other */
  carom_real gravity[3], drag, return_factor;
  int has_platform;
  carom_real platform_size[2], platform_stiffness, platform_friction;
  int ball_count, body_count, triangle_count, link_count, well_count, plane_count;
  carom_ball* balls;
  carom_body* bodies;
  carom_triangle* triangles;
  carom_link* links;
  carom_well* wells;
  carom_plane* planes;
  char output[32]; /* the file wanted in place of a trajectory, or "" */
  carom_real curve[9], background[3];
  carom_camera camera;
  carom_light light;
  carom_wall wall[6]; /* at -x, +x, -y, +y, -z, +z */
  int plate_count, skin_count, skin_ball_count;
  carom_plate* plates;
  carom_skin* skins;
  int* skin_balls;
  /* These come only with a START.json. */
  carom_json* json;
  const char* integrator; /* that must be used, or "" */
  carom_real quadratic_drag;
  int joint_count, logs_orientation;
  carom_joint* joints;
} carom_scene;

static inline void carom_json_free_(carom_json* value) {
  for (int i = 0; i < value->count; ++i) carom_json_free_(&value->items[i]);
  free(value->items);
  free(value->key);
  free(value->text);
}

static inline void carom_free(carom_scene* scene) {
  free(scene->balls);
  free(scene->bodies);
  free(scene->triangles);
  free(scene->links);
  free(scene->wells);
  free(scene->planes);
  free(scene->plates);
  free(scene->skins);
  free(scene->skin_balls);
  free(scene->joints);
  if (scene->json != NULL) carom_json_free_(scene->json);
  free(scene->json);
  memset(scene, 0, sizeof *scene);
}

/* Files have decimal points, whatever the locale has. */
static inline int carom_double_(FILE* in, double* value) {
  char word[48], local[112], *point, *end;
  if (fscanf(in, " %47[^], \t\r\n}]", word) != 1) return 0;
  point = strchr(word, '.');
  if (point != NULL) *point = 0;
  snprintf(local, sizeof local, "%s%.8s%.47s", word, point ? localeconv()->decimal_point : "",
           point ? point + 1 : "");
  *value = strtod(local, &end);
  return *end == 0;
}

static inline int carom_reals_(FILE* in, carom_real* values, int count) {
  double value;
  for (; count > 0 && carom_double_(in, &value); --count) *values++ = (carom_real)value;
  return count == 0;
}

static inline int carom_int_(FILE* in, int* value) {
  return fscanf(in, "%d", value) == 1;
}

/* Makes room for one more item, doubling at each power of two. */
static inline void* carom_grow_(void* items, int count, size_t size) {
  if ((count & (count - 1)) == 0) items = realloc(items, (2 * (size_t)count + 1) * size);
  if (items == NULL) abort();
  memset((char*)items + (size_t)count * size, 0, size);
  return items;
}
#define CAROM_ADD_(type, list, count) \
  ((list) = (type*)carom_grow_(list, count, sizeof(type)), &(list)[(count)++])

static inline int carom_skin_line_(FILE* in, carom_scene* s) {
  carom_skin* skin = CAROM_ADD_(carom_skin, s->skins, s->skin_count);
  skin->first = s->skin_ball_count;
  if (fscanf(in, "%7s", skin->kind) != 1 || !carom_reals_(in, skin->color, 3) ||
      !carom_int_(in, &skin->count))
    return 0;
  for (int i = 0; i < skin->count; ++i) {
    int* ball = CAROM_ADD_(int, s->skin_balls, s->skin_ball_count);
    if (!carom_int_(in, ball) || *ball < 0 || *ball >= s->ball_count) return 0;
  }
  return 1;
}

static inline int carom_graphics_line_(FILE* in, const char* word, carom_scene* s) {
  carom_camera* c = &s->camera;
  carom_light* l = &s->light;
  int i = 0;
  if (strcmp(word, "output") == 0) return fscanf(in, "%31s", s->output) == 1;
  if (strcmp(word, "curve") == 0) return carom_reals_(in, s->curve, 9);
  if (strcmp(word, "background") == 0) return carom_reals_(in, s->background, 3);
  if (strcmp(word, "skin") == 0) return carom_skin_line_(in, s);
  if (strcmp(word, "plate") == 0) {
    carom_plate* p = CAROM_ADD_(carom_plate, s->plates, s->plate_count);
    return carom_int_(in, &i) && carom_int_(in, &p->parent) && carom_reals_(in, &p->angle, 1) &&
           carom_reals_(in, &p->spin, 1);
  }
  if (strcmp(word, "camera") == 0)
    return carom_reals_(in, c->eye, 3) && carom_reals_(in, c->target, 3) &&
           carom_reals_(in, c->up, 3) && carom_reals_(in, &c->fov, 1) &&
           carom_int_(in, &c->width) && carom_int_(in, &c->height);
  if (strcmp(word, "light") == 0)
    return fscanf(in, "%15s", l->mode) == 1 && carom_reals_(in, &l->ambient, 1) &&
           carom_reals_(in, &l->intensity, 1) && carom_reals_(in, l->direction, 3) &&
           carom_reals_(in, l->position, 3) && carom_reals_(in, l->target, 3) &&
           carom_reals_(in, &l->cone, 1);
  if (strcmp(word, "wall") != 0 || !carom_int_(in, &i) || i < 0 || i > 5) return 0;
  s->wall[i].is_drawn = 1;
  return carom_reals_(in, s->wall[i].color, 3) && carom_int_(in, &s->wall[i].tessellation);
}

static inline int carom_object_line_(FILE* in, const char* word, carom_scene* s) {
  if (strcmp(word, "ball") == 0) {
    carom_ball* b = CAROM_ADD_(carom_ball, s->balls, s->ball_count);
    b->orientation[0] = 1;
    return carom_int_(in, &b->id) && carom_reals_(in, b->position, 3) &&
           carom_reals_(in, b->velocity, 3) && carom_reals_(in, &b->radius, 1) &&
           carom_reals_(in, &b->mass, 1) && carom_reals_(in, b->color, 3) &&
           carom_int_(in, &b->locked);
  }
  if (strcmp(word, "body") == 0) {
    carom_body* b = CAROM_ADD_(carom_body, s->bodies, s->body_count);
    b->orientation[0] = 1;
    b->first_triangle = s->triangle_count;
    return carom_int_(in, &b->id) && carom_reals_(in, b->position, 3) &&
           carom_reals_(in, b->velocity, 3) && carom_reals_(in, b->acceleration, 3) &&
           carom_reals_(in, &b->mass, 1) && carom_reals_(in, b->color, 3) &&
           carom_int_(in, &b->tumbles) && carom_reals_(in, b->spin, 3);
  }
  if (strcmp(word, "triangle") == 0 && s->body_count > 0) {
    ++s->bodies[s->body_count - 1].triangle_count;
    return carom_reals_(in, CAROM_ADD_(carom_triangle, s->triangles, s->triangle_count)->corners,
                        9);
  }
  if (strcmp(word, "link") == 0) {
    carom_link* l = CAROM_ADD_(carom_link, s->links, s->link_count);
    return carom_int_(in, &l->a) && carom_int_(in, &l->b) && carom_reals_(in, &l->relaxed, 1) &&
           carom_reals_(in, &l->stiffness, 1) && carom_reals_(in, &l->stressed, 1) &&
           carom_reals_(in, &l->snap, 1) && l->a >= 0 && l->a < s->ball_count && l->b >= 0 &&
           l->b < s->ball_count;
  }
  if (strcmp(word, "well") == 0) {
    carom_well* w = CAROM_ADD_(carom_well, s->wells, s->well_count);
    return carom_reals_(in, w->position, 3) && carom_reals_(in, &w->strength, 1) &&
           carom_reals_(in, &w->softening, 1) && carom_reals_(in, &w->range, 1);
  }
  if (strcmp(word, "plane") == 0) {
    carom_plane* p = CAROM_ADD_(carom_plane, s->planes, s->plane_count);
    return carom_reals_(in, p->point, 3) && carom_reals_(in, p->normal, 3) &&
           carom_reals_(in, p->size, 2);
  }
  return carom_graphics_line_(in, word, s);
}

static inline int carom_line_(FILE* in, const char* word, carom_scene* s) {
  int version = 0;
  if (strcmp(word, "carom") == 0) return carom_int_(in, &version) && version == 1;
  if (strcmp(word, "time") == 0)
    return carom_double_(in, &s->time) && carom_double_(in, &s->time_step) &&
           carom_double_(in, &s->duration);
  if (strcmp(word, "box") == 0)
    return carom_reals_(in, s->box, 3) && fscanf(in, "%7s", s->walls) == 1;
  if (strcmp(word, "gravity") == 0) return carom_reals_(in, s->gravity, 3);
  if (strcmp(word, "drag") == 0) return carom_reals_(in, &s->drag, 1);
  if (strcmp(word, "springs") == 0) return carom_reals_(in, &s->return_factor, 1);
  if (strcmp(word, "contact") == 0)
    return fscanf(in, "%7s", s->rule) == 1 && carom_reals_(in, &s->restitution, 1) &&
           carom_reals_(in, &s->friction, 1) && carom_int_(in, &s->pairs);
  if (strcmp(word, "platform") != 0) return carom_object_line_(in, word, s);
  s->has_platform = 1;
  return carom_reals_(in, s->platform_size, 2) && carom_reals_(in, &s->platform_stiffness, 1) &&
         carom_reals_(in, &s->platform_friction, 1);
}

/* A member of an object, or NULL if there is none or it is null. All of these take NULL. */
static inline const carom_json* carom_get(const carom_json* object, const char* key) {
  for (int i = 0; object != NULL && i < object->count; ++i)
    if (object->items[i].key != NULL && strcmp(object->items[i].key, key) == 0)
      return object->items[i].is_null ? NULL : &object->items[i];
  return NULL;
}

static inline int carom_count(const carom_json* array) {
  return array != NULL ? array->count : 0;
}

static inline const carom_json* carom_at(const carom_json* array, int index) {
  return index >= 0 && index < carom_count(array) ? &array->items[index] : NULL;
}

/* A member that is a number or a flag, or else 0. */
static inline double carom_number(const carom_json* object, const char* key) {
  const carom_json* value = carom_get(object, key);
  return value != NULL ? value->number : 0;
}

/* A member that is a string, or else "". */
static inline const char* carom_text(const carom_json* object, const char* key) {
  const carom_json* value = carom_get(object, key);
  return value != NULL && value->text != NULL ? value->text : "";
}

/* The first three numbers of an array, as in carom_vector(carom_get(force, "offset"), offset). */
static inline void carom_vector(const carom_json* array, carom_real vector[3]) {
  for (int k = 0; k < 3; ++k)
    vector[k] = k < carom_count(array) ? (carom_real)array->items[k].number : 0;
}

/* The first of the scene's or an object's forces that has this type and is enabled, or NULL. */
static inline const carom_json* carom_force(const carom_json* owner, const char* type) {
  const carom_json* forces = carom_get(owner, "forces");
  for (int i = 0; i < carom_count(forces); ++i)
    if (strcmp(carom_text(&forces->items[i], "type"), type) == 0 &&
        carom_number(&forces->items[i], "enabled") != 0)
      return &forces->items[i];
  return NULL;
}

/* The value of a parameter that a formula names, or else 0. */
static inline double carom_parameter(const carom_scene* scene, const char* name) {
  const carom_json* all = carom_get(scene->json, "parameters");
  for (int i = 0; i < carom_count(all); ++i)
    if (strcmp(carom_text(&all->items[i], "name"), name) == 0)
      return carom_number(&all->items[i], "value");
  return 0;
}

static inline int carom_next_(FILE* in) {
  char letter;
  return fscanf(in, " %c", &letter) == 1 ? (unsigned char)letter : EOF;
}

/* After its opening quote. Escapes are kept as they are written. */
static inline int carom_string_(FILE* in, char** text) {
  int size = 0, letter, is_escaped = 0;
  while ((letter = fgetc(in)) != EOF && (letter != '"' || is_escaped)) {
    *CAROM_ADD_(char, *text, size) = (char)letter;
    is_escaped = letter == '\\' && !is_escaped;
  }
  *CAROM_ADD_(char, *text, size) = 0;
  return letter != EOF;
}

static inline int carom_json_read_(FILE* in, carom_json* value) {
  const int first = carom_next_(in), last = first == '{' ? '}' : ']';
  int next;
  char word[8];
  if (first == '"') return carom_string_(in, &value->text);
  if (first != '{' && first != '[') {
    ungetc(first, in);
    if (first != 't' && first != 'f' && first != 'n') return carom_double_(in, &value->number);
    value->number = first == 't';
    value->is_null = first == 'n';
    return fscanf(in, "%7[a-z]", word) == 1;
  }
  if ((next = carom_next_(in)) == last) return 1;
  ungetc(next, in);
  do {
    carom_json* item = CAROM_ADD_(carom_json, value->items, value->count);
    if (first == '{' &&
        !(carom_next_(in) == '"' && carom_string_(in, &item->key) && carom_next_(in) == ':'))
      return 0;
    if (!carom_json_read_(in, item)) return 0;
  } while ((next = carom_next_(in)) == ',');
  return next == last;
}

/* A series, so that a program which needs no -lm still does not. */
static inline void carom_half_angle_(double degrees, double* sine, double* cosine) {
  const double angle =
      (degrees - 720 * (double)(long)(degrees / 720)) * 3.14159265358979323846 / 360;
  double term = 1;
  *sine = *cosine = 0;
  for (int n = 0; n < 50; term *= angle / ++n) *(n % 2 ? sine : cosine) += n % 4 < 2 ? term : -term;
}

static inline void carom_orientation_(const carom_json* owner, carom_real q[4]) {
  double s[3], c[3];
  const carom_json* angles = carom_get(owner, "rotation");
  for (int k = 0; k < 3; ++k)
    carom_half_angle_(k < carom_count(angles) ? angles->items[k].number : 0, &s[k], &c[k]);
  q[0] = (carom_real)(c[2] * c[1] * c[0] + s[2] * s[1] * s[0]);
  q[1] = (carom_real)(c[2] * c[1] * s[0] - s[2] * s[1] * c[0]);
  q[2] = (carom_real)(c[2] * s[1] * c[0] + s[2] * c[1] * s[0]);
  q[3] = (carom_real)(s[2] * c[1] * c[0] - c[2] * s[1] * s[0]);
}

static inline void carom_turn_(const carom_real q[4], carom_real v[3]) {
  carom_real t[3];
  for (int k = 0; k < 3; ++k)
    t[k] = 2 * (q[1 + (k + 1) % 3] * v[(k + 2) % 3] - q[1 + (k + 2) % 3] * v[(k + 1) % 3]);
  for (int k = 0; k < 3; ++k)
    v[k] += q[0] * t[k] + q[1 + (k + 1) % 3] * t[(k + 2) % 3] - q[1 + (k + 2) % 3] * t[(k + 1) % 3];
}

#define CAROM_OBJECT_(object, from)                                       \
  ((object)->json = (from), (object)->id = (int)carom_number(from, "id"), \
   (object)->locked = (int)carom_number(from, "locked"),                  \
   (object)->mass = (carom_real)carom_number(from, "mass"),               \
   carom_vector(carom_get(from, "position"), (object)->position),         \
   carom_vector(carom_get(from, "velocity"), (object)->velocity),         \
   carom_vector(carom_get(from, "color"), (object)->color),               \
   carom_vector(carom_get(from, "spin"), (object)->spin),                 \
   carom_vector(carom_get(from, "inertia"), (object)->inertia),           \
   carom_orientation_(from, (object)->orientation))

static inline void carom_json_body_(const carom_json* from, carom_scene* s) {
  const carom_json* triangles = carom_get(from, "triangles");
  carom_body* b = CAROM_ADD_(carom_body, s->bodies, s->body_count);
  CAROM_OBJECT_(b, from);
  b->tumbles = (int)carom_number(from, "tumbles");
  if (carom_number(from, "accelerating") != 0)
    carom_vector(carom_get(from, "acceleration"), b->acceleration);
  b->first_triangle = s->triangle_count;
  b->triangle_count = carom_count(triangles);
  for (int i = 0; i < b->triangle_count; ++i) {
    carom_real* corner = CAROM_ADD_(carom_triangle, s->triangles, s->triangle_count)->corners;
    for (int k = 0; k < 3; ++k, corner += 3) {
      carom_vector(carom_at(carom_at(triangles, i), k), corner);
      carom_turn_(b->orientation, corner);
    }
  }
}

static inline void carom_json_force_(const carom_json* from, carom_scene* s) {
  const char* type = carom_text(from, "type");
  const carom_real strength = (carom_real)carom_number(from, "strength");
  if (strcmp(type, "gravity") == 0) {
    carom_real down[3] = {0, -1, 0}, q[4];
    carom_orientation_(
        strcmp(carom_text(from, "frame"), "global") == 0 ? carom_get(s->json, "box") : NULL, q);
    q[0] = -q[0];
    carom_turn_(q, down);
    for (int k = 0; k < 3; ++k) s->gravity[k] += strength * down[k];
  } else if (strcmp(type, "drag") == 0) {
    s->drag += strength;
    s->quadratic_drag += (carom_real)carom_number(from, "quadratic");
  } else if (strcmp(type, "well") == 0 || strcmp(type, "source") == 0) {
    carom_well* w = CAROM_ADD_(carom_well, s->wells, s->well_count);
    carom_vector(carom_get(from, "position"), w->position);
    w->strength = type[0] == 'w' ? strength : -strength;
    w->softening = (carom_real)carom_number(from, "softening");
    w->range = (carom_real)carom_number(from, "range");
  }
}

static inline void carom_json_link_(const carom_json* from, carom_scene* s) {
  carom_link* l = CAROM_ADD_(carom_link, s->links, s->link_count);
  carom_real ends[3];
  carom_vector(carom_get(from, "ends"), ends);
  l->a = (int)ends[0];
  l->b = (int)ends[1];
  l->relaxed = (carom_real)carom_number(from, "relaxed");
  l->stiffness = (carom_real)carom_number(from, "stiffness");
  l->stressed = (carom_real)carom_number(from, "stressed");
  l->snap = (carom_real)carom_number(from, "snap");
}

static inline void carom_json_plane_(const carom_json* from, carom_scene* s) {
  carom_plane* p = CAROM_ADD_(carom_plane, s->planes, s->plane_count);
  carom_real size[3];
  carom_vector(carom_get(from, "point"), p->point);
  carom_vector(carom_get(from, "normal"), p->normal);
  carom_vector(carom_get(from, "size"), size);
  memcpy(p->size, size, sizeof p->size);
}

/* The object that has this name, or # and this id, counted as a joint's end is; or else -1. */
static inline int carom_find(const carom_scene* scene, const char* name) {
  for (int i = 0; name != NULL && i < scene->ball_count + scene->body_count; ++i) {
    const carom_json* object =
        i < scene->ball_count ? scene->balls[i].json : scene->bodies[i - scene->ball_count].json;
    if (name[0] == '#' ? atoi(name + 1) == (int)carom_number(object, "id")
                       : strcmp(name, carom_text(object, "name")) == 0)
      return i;
  }
  return -1;
}

static inline void carom_json_joint_(const carom_json* from, carom_scene* s) {
  carom_joint* j = CAROM_ADD_(carom_joint, s->joints, s->joint_count);
  j->json = from;
  j->type = carom_text(from, "type");
  for (int k = 0; k < 2; ++k) {
    const carom_json* end = carom_at(carom_get(from, "ends"), k);
    j->ends[k] = carom_find(s, end != NULL ? end->text : NULL);
  }
}

static inline void carom_json_ball_(const carom_json* from, carom_scene* s) {
  carom_ball* b = CAROM_ADD_(carom_ball, s->balls, s->ball_count);
  CAROM_OBJECT_(b, from);
  b->radius = (carom_real)carom_number(from, "radius");
}

static inline void carom_json_list_(const char* key, void (*add)(const carom_json*, carom_scene*),
                                    carom_scene* s) {
  const carom_json* list = carom_get(s->json, key);
  for (int i = 0; i < carom_count(list); ++i) {
    const carom_json* enabled = carom_get(&list->items[i], "enabled");
    if ((enabled == NULL || enabled->number != 0) && carom_number(&list->items[i], "snapped") == 0)
      add(&list->items[i], s);
  }
}

static inline int carom_json_scene_(FILE* in, carom_scene* s) {
  const carom_json *contact, *criteria, *platform, *method;
  carom_real size[3];
  s->json = (carom_json*)carom_grow_(NULL, 0, sizeof(carom_json));
  if (!carom_json_read_(in, s->json)) return 0;
  contact = carom_get(s->json, "contact");
  criteria = carom_get(s->json, "assignment");
  platform = carom_get(s->json, "platform");
  method = carom_at(carom_get(criteria, "integrators"), 0);
  if (carom_number(criteria, "exactly") != 0 && method != NULL) s->integrator = method->text;
  s->time = carom_number(s->json, "time");
  s->time_step = carom_number(s->json, "time_step");
  s->duration = carom_number(criteria, "duration");
  carom_vector(carom_get(carom_get(s->json, "box"), "size"), s->box);
  snprintf(s->walls, sizeof s->walls, "%.7s", carom_text(carom_get(s->json, "box"), "walls"));
  snprintf(s->rule, sizeof s->rule, "%.7s", carom_text(contact, "rule"));
  s->restitution = (carom_real)carom_number(contact, "restitution");
  s->friction = (carom_real)carom_number(contact, "friction");
  s->pairs = (int)carom_number(contact, "pairs");
  s->return_factor = (carom_real)carom_number(carom_get(s->json, "springs"), "return_factor");
  s->has_platform = platform != NULL;
  carom_vector(carom_get(platform, "size"), size);
  memcpy(s->platform_size, size, sizeof s->platform_size);
  s->platform_stiffness = (carom_real)carom_number(platform, "stiffness");
  s->platform_friction = (carom_real)carom_number(platform, "friction");
  carom_json_list_("balls", carom_json_ball_, s);
  carom_json_list_("bodies", carom_json_body_, s);
  carom_json_list_("forces", carom_json_force_, s);
  carom_json_list_("links", carom_json_link_, s);
  carom_json_list_("planes", carom_json_plane_, s);
  carom_json_list_("joints", carom_json_joint_, s);
  return s->time_step > 0;
}

/* Returns 0, having said why on standard error, if the file cannot be read whole. */
static inline int carom_read(const char* path, carom_scene* scene) {
  char word[16] = "";
  int line = 1;
  FILE* in = fopen(path, "r");
  memset(scene, 0, sizeof *scene);
  if (in == NULL) {
    perror(path);
    return 0;
  }
  scene->integrator = "";
  if (ungetc(fgetc(in), in) == '{') {
    const int is_whole = carom_json_scene_(in, scene);
    if (!is_whole)
      fprintf(stderr, "%s: it is damaged or cut short, near byte %ld\n", path, ftell(in));
    if (!is_whole) carom_free(scene);
    fclose(in);
    return is_whole;
  }
  while (fscanf(in, "%15s", word) == 1 &&
         carom_line_(in, word + (strncmp(word, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0), scene))
    ++line;
  fclose(in);
  if (strcmp(word, "end") == 0) return 1;
  fprintf(stderr,
          "%s: line %d is damaged or missing; write it again with carom run SCENE --time 0 --out "
          "start.txt\n",
          path, line);
  carom_free(scene);
  return 0;
}

static inline FILE* carom_log_begin_(const char* path, const char* more_headings) {
  FILE* log = fopen(path, "w");
  if (log == NULL) {
    perror(path);
    exit(1);
  }
  fprintf(log, "time,id,x,y,z,vx,vy,vz%s\n", more_headings);
  return log;
}

/* For rows that carom_log writes. Ends the program, saying why, if the file cannot be written. */
static inline FILE* carom_log_open(const char* path) {
  return carom_log_begin_(path, "");
}

/* The same for carom_log_scene, which then also writes how the bodies of a START.json turn. */
static inline FILE* carom_log_open_for(carom_scene* scene, const char* path) {
  scene->logs_orientation = scene->json != NULL && scene->body_count > 0;
  return carom_log_begin_(path, scene->logs_orientation ? ",qw,qx,qy,qz,wx,wy,wz" : "");
}

/* Writes a number with a decimal point, whatever the locale has, and then `after`. */
static inline void carom_put(FILE* file, double value, int digits, char after) {
  char text[48];
  const char *point = localeconv()->decimal_point, *at;
  snprintf(text, sizeof text, "%.*g", digits, value);
  at = strstr(text, point);
  if (at == NULL)
    fprintf(file, "%s%c", text, after);
  else
    fprintf(file, "%.*s.%s%c", (int)(at - text), text, at + strlen(point), after);
}

static inline void carom_row_(FILE* log, double time, int id, const carom_real x[3],
                              const carom_real v[3], const carom_real* q, const carom_real* spin) {
  carom_put(log, time, 12, ',');
  fprintf(log, "%d,", id);
  for (int k = 0; k < 6; ++k)
    carom_put(log, (double)(k < 3 ? x[k] : v[k - 3]), 9, k < 5 || q != NULL ? ',' : '\n');
  for (int k = 0; k < 7 && q != NULL; ++k)
    carom_put(log, (double)(k < 4 ? q[k] : spin[k - 4]), 9, k < 6 ? ',' : '\n');
}

/* One object at one time. Log every object at each sample, with its state at exactly that time. */
static inline void carom_log(FILE* log, double time, int id, const carom_real x[3],
                             const carom_real v[3]) {
  carom_row_(log, time, id, x, v, NULL, NULL);
}

static inline void carom_log_scene(FILE* log, double time, const carom_scene* scene) {
  for (int i = 0; i < scene->ball_count; ++i) {
    const carom_ball* b = &scene->balls[i];
    carom_row_(log, time, b->id, b->position, b->velocity,
               scene->logs_orientation ? b->orientation : NULL, b->spin);
  }
  for (int i = 0; i < scene->body_count; ++i) {
    const carom_body* b = &scene->bodies[i];
    carom_row_(log, time, b->id, b->position, b->velocity,
               scene->logs_orientation ? b->orientation : NULL, b->spin);
  }
}

/* Returns 0 if any of the log was lost. */
static inline int carom_log_close(FILE* log) {
  const int is_whole = !ferror(log);
  return fclose(log) == 0 && is_whole;
}

/* Opens scene->output in the folder of `out_csv`. Ends the program, saying why, if it cannot. */
static inline FILE* carom_output_open(const carom_scene* scene, const char* out_csv) {
  char path[4200];
  int folder = (int)strlen(out_csv);
  FILE* file;
  while (folder > 0 && out_csv[folder - 1] != '/' && out_csv[folder - 1] != '\\') --folder;
  snprintf(path, sizeof path, "%.*s%s", folder, out_csv, scene->output);
  file = fopen(path, "wb");
  if (file == NULL) {
    perror(path);
    exit(1);
  }
  return file;
}

typedef struct {
  FILE* file;
  unsigned long crc, sum, sum_of_sums;
} carom_png_;

/* The lowest `count` bytes of a number, the highest of them first. */
static inline void carom_png_put_(carom_png_* png, unsigned long value, int count) {
  while (count-- > 0) {
    const unsigned long byte = value >> 8 * count & 255;
    fputc((int)byte, png->file);
    png->crc ^= byte;
    for (int bit = 0; bit < 8; ++bit) png->crc = png->crc >> 1 ^ (png->crc & 1 ? 0xEDB88320UL : 0);
  }
}

static inline void carom_png_begin_(carom_png_* png, unsigned long length, const char* name) {
  carom_png_put_(png, length, 4);
  png->crc = 0xFFFFFFFFUL;
  while (*name) carom_png_put_(png, (unsigned long)*name++, 1);
}

static inline void carom_png_end_(carom_png_* png) {
  carom_png_put_(png, png->crc ^ 0xFFFFFFFFUL, 4);
}

/* `rgb` has three bytes a pixel, in rows from the top. Each row is one uncompressed block. */
static inline void carom_write_png(FILE* file, int width, int height, const unsigned char* rgb) {
  const unsigned long row = 3UL * (unsigned long)width + 1, swapped = (row & 255) << 8 | row >> 8;
  carom_png_ png = {file, 0, 1, 0};
  fwrite("\x89PNG\r\n\x1A\n", 1, 8, file);
  carom_png_begin_(&png, 13, "IHDR");
  carom_png_put_(&png, (unsigned long)width, 4);
  carom_png_put_(&png, (unsigned long)height, 4);
  carom_png_put_(&png, 8, 1);            /* bits a channel */
  carom_png_put_(&png, 0x02000000UL, 4); /* red, green and blue; not interlaced */
  carom_png_end_(&png);
  carom_png_begin_(&png, (row + 5) * (unsigned long)height + 6, "IDAT");
  carom_png_put_(&png, 0x7801, 2);
  for (int y = 1; y <= height; ++y) {
    carom_png_put_(&png, y == height, 1);
    carom_png_put_(&png, swapped << 16 | (swapped ^ 0xFFFF), 4);
    for (unsigned long i = 0; i < row; ++i) {
      const unsigned long byte = i == 0 ? 0 : *rgb++;
      carom_png_put_(&png, byte, 1);
      png.sum = (png.sum + byte) % 65521;
      png.sum_of_sums = (png.sum_of_sums + png.sum) % 65521;
    }
  }
  carom_png_put_(&png, png.sum_of_sums << 16 | png.sum, 4);
  carom_png_end_(&png);
  carom_png_begin_(&png, 0, "IEND");
  carom_png_end_(&png);
}

#ifdef _MSC_VER
#pragma warning(pop)
#endif

#endif
