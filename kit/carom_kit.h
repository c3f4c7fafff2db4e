/* The Carom kit: reads a scene's start, and logs a trajectory for `carom compare`.
 * One header, for C99 or C++. MIT licence.
 *
 *   carom_scene scene;
 *   if (!carom_read("start.txt", &scene)) return 1;
 *   FILE *log = carom_log_open("run.csv");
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

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifndef CAROM_REAL
#define CAROM_REAL float
#endif
typedef CAROM_REAL carom_real;

typedef struct {
  int id, locked;
  carom_real position[3], velocity[3], radius, mass, color[3];
} carom_ball;

/* Corners are anticlockwise from outside, measured from the centre of mass, and already rotated. */
typedef struct {
  carom_real corners[9];
} carom_triangle;

typedef struct {
  int id, tumbles, first_triangle, triangle_count;
  carom_real position[3], velocity[3], acceleration[3], mass, color[3], spin[3]; /* degrees/s */
} carom_body;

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
  carom_ball *balls;
  carom_body *bodies;
  carom_triangle *triangles;
  carom_link *links;
  carom_well *wells;
  carom_plane *planes;
} carom_scene;

static inline void carom_free(carom_scene *scene) {
  free(scene->balls);
  free(scene->bodies);
  free(scene->triangles);
  free(scene->links);
  free(scene->wells);
  free(scene->planes);
  memset(scene, 0, sizeof *scene);
}

static inline int carom_reals_(FILE *in, carom_real *values, int count) {
  double value;
  for (; count > 0 && fscanf(in, "%lf", &value) == 1; --count) *values++ = (carom_real)value;
  return count == 0;
}

static inline int carom_int_(FILE *in, int *value) { return fscanf(in, "%d", value) == 1; }

/* Makes room for one more item, doubling at each power of two. */
static inline void *carom_grow_(void *items, int count, size_t size) {
  if ((count & (count - 1)) == 0) items = realloc(items, (2 * (size_t)count + 1) * size);
  if (items == NULL) abort();
  memset((char *)items + (size_t)count * size, 0, size);
  return items;
}
#define CAROM_ADD_(type, list, count) ((list) = (type *)carom_grow_(list, count, sizeof(type)), &(list)[(count)++])

static inline int carom_object_line_(FILE *in, const char *word, carom_scene *s) {
  if (strcmp(word, "ball") == 0) {
    carom_ball *b = CAROM_ADD_(carom_ball, s->balls, s->ball_count);
    return carom_int_(in, &b->id) && carom_reals_(in, b->position, 3) &&
           carom_reals_(in, b->velocity, 3) && carom_reals_(in, &b->radius, 1) &&
           carom_reals_(in, &b->mass, 1) && carom_reals_(in, b->color, 3) && carom_int_(in, &b->locked);
  }
  if (strcmp(word, "body") == 0) {
    carom_body *b = CAROM_ADD_(carom_body, s->bodies, s->body_count);
    b->first_triangle = s->triangle_count;
    return carom_int_(in, &b->id) && carom_reals_(in, b->position, 3) &&
           carom_reals_(in, b->velocity, 3) && carom_reals_(in, b->acceleration, 3) &&
           carom_reals_(in, &b->mass, 1) && carom_reals_(in, b->color, 3) &&
           carom_int_(in, &b->tumbles) && carom_reals_(in, b->spin, 3);
  }
  if (strcmp(word, "triangle") == 0 && s->body_count > 0) {
    ++s->bodies[s->body_count - 1].triangle_count;
    return carom_reals_(in, CAROM_ADD_(carom_triangle, s->triangles, s->triangle_count)->corners, 9);
  }
  if (strcmp(word, "link") == 0) {
    carom_link *l = CAROM_ADD_(carom_link, s->links, s->link_count);
    return carom_int_(in, &l->a) && carom_int_(in, &l->b) && carom_reals_(in, &l->relaxed, 1) &&
           carom_reals_(in, &l->stiffness, 1) && carom_reals_(in, &l->stressed, 1) &&
           carom_reals_(in, &l->snap, 1) && l->a >= 0 && l->a < s->ball_count && l->b >= 0 &&
           l->b < s->ball_count;
  }
  if (strcmp(word, "well") == 0) {
    carom_well *w = CAROM_ADD_(carom_well, s->wells, s->well_count);
    return carom_reals_(in, w->position, 3) && carom_reals_(in, &w->strength, 1) &&
           carom_reals_(in, &w->softening, 1) && carom_reals_(in, &w->range, 1);
  }
  if (strcmp(word, "plane") == 0) {
    carom_plane *p = CAROM_ADD_(carom_plane, s->planes, s->plane_count);
    return carom_reals_(in, p->point, 3) && carom_reals_(in, p->normal, 3) && carom_reals_(in, p->size, 2);
  }
  return 0;
}

static inline int carom_line_(FILE *in, const char *word, carom_scene *s) {
  int version = 0;
  if (strcmp(word, "carom") == 0) return carom_int_(in, &version) && version == 1;
  if (strcmp(word, "time") == 0) return fscanf(in, "%lf %lf %lf", &s->time, &s->time_step, &s->duration) == 3;
  if (strcmp(word, "box") == 0) return carom_reals_(in, s->box, 3) && fscanf(in, "%7s", s->walls) == 1;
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

/* Returns 0, having said why on standard error, if the file cannot be read whole. */
static inline int carom_read(const char *path, carom_scene *scene) {
  char word[16] = "";
  int line = 1;
  FILE *in = fopen(path, "r");
  memset(scene, 0, sizeof *scene);
  if (in == NULL) {
    perror(path);
    return 0;
  }
  while (fscanf(in, "%15s", word) == 1 &&
         carom_line_(in, word + (strncmp(word, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0), scene))
    ++line;
  fclose(in);
  if (strcmp(word, "end") == 0) return 1;
  fprintf(stderr, "%s: line %d is damaged or missing; write it again with carom run SCENE --time 0 --out start.txt\n",
          path, line);
  carom_free(scene);
  return 0;
}

/* Ends the program, saying why, if the file cannot be written. */
static inline FILE *carom_log_open(const char *path) {
  FILE *log = fopen(path, "w");
  if (log == NULL) {
    perror(path);
    exit(1);
  }
  fputs("time,id,x,y,z,vx,vy,vz\n", log);
  return log;
}

/* One object at one time. Log every object at each sample, with its state at exactly that time. */
static inline void carom_log(FILE *log, double time, int id, const carom_real x[3], const carom_real v[3]) {
  fprintf(log, "%.12g,%d,%.9g,%.9g,%.9g,%.9g,%.9g,%.9g\n", time, id, (double)x[0], (double)x[1],
          (double)x[2], (double)v[0], (double)v[1], (double)v[2]);
}

static inline void carom_log_scene(FILE *log, double time, const carom_scene *scene) {
  for (int i = 0; i < scene->ball_count; ++i)
    carom_log(log, time, scene->balls[i].id, scene->balls[i].position, scene->balls[i].velocity);
  for (int i = 0; i < scene->body_count; ++i)
    carom_log(log, time, scene->bodies[i].id, scene->bodies[i].position, scene->bodies[i].velocity);
}

/* Returns 0 if any of the log was lost. */
static inline int carom_log_close(FILE *log) {
  const int is_whole = !ferror(log);
  return fclose(log) == 0 && is_whole;
}

#endif
