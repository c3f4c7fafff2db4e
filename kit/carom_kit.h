/* The Carom kit: reads a scene's start, and logs a trajectory for `carom compare` or `carom grade`.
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
} carom_scene;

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
  memset(scene, 0, sizeof *scene);
}

/* Files have decimal points, whatever the locale has. */
static inline int carom_double_(FILE* in, double* value) {
  char word[48], local[112], *point, *end;
  if (fscanf(in, "%47s", word) != 1) return 0;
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
    return carom_int_(in, &b->id) && carom_reals_(in, b->position, 3) &&
           carom_reals_(in, b->velocity, 3) && carom_reals_(in, &b->radius, 1) &&
           carom_reals_(in, &b->mass, 1) && carom_reals_(in, b->color, 3) &&
           carom_int_(in, &b->locked);
  }
  if (strcmp(word, "body") == 0) {
    carom_body* b = CAROM_ADD_(carom_body, s->bodies, s->body_count);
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

/* Ends the program, saying why, if the file cannot be written. */
static inline FILE* carom_log_open(const char* path) {
  FILE* log = fopen(path, "w");
  if (log == NULL) {
    perror(path);
    exit(1);
  }
  fputs("time,id,x,y,z,vx,vy,vz\n", log);
  return log;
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

/* One object at one time. Log every object at each sample, with its state at exactly that time. */
static inline void carom_log(FILE* log, double time, int id, const carom_real x[3],
                             const carom_real v[3]) {
  carom_put(log, time, 12, ',');
  fprintf(log, "%d,", id);
  for (int k = 0; k < 6; ++k)
    carom_put(log, (double)(k < 3 ? x[k] : v[k - 3]), 9, k < 5 ? ',' : '\n');
}

static inline void carom_log_scene(FILE* log, double time, const carom_scene* scene) {
  for (int i = 0; i < scene->ball_count; ++i)
    carom_log(log, time, scene->balls[i].id, scene->balls[i].position, scene->balls[i].velocity);
  for (int i = 0; i < scene->body_count; ++i)
    carom_log(log, time, scene->bodies[i].id, scene->bodies[i].position, scene->bodies[i].velocity);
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
