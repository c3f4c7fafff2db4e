/* A start on the task in task.md. To mark it:
 *
 *   cc -O2 main.c -o main -lm
 *   carom grade ../assignment.json --run ./main
 */
#include <math.h>

#define CAROM_REAL double
#include "carom_kit.h"

/* Moves everything on by h seconds, from scene->time. So far nothing moves. For the balls, begin:
 *
 *   for (int i = 0; i < scene->ball_count; ++i)
 *     for (int k = 0; k < 3; ++k) scene->balls[i].position[k] += scene->balls[i].velocity[k] * h;
 */
static void step(carom_scene* scene, double h) {
  (void)scene;
  (void)h;
}

static void write_trajectory(carom_scene* scene, FILE* log) {
  const double start = scene->time, h = scene->time_step;
  const long steps_per_sample = (long)fmax(1, ceil(0.02 / h - 1e-6));
  const long samples = (long)ceil(scene->duration / (h * (double)steps_per_sample) - 1e-6);
  carom_log_scene(log, start, scene);
  for (long steps = 1; steps <= samples * steps_per_sample; ++steps) {
    step(scene, h);
    scene->time = start + (double)steps * h;
    if (steps % steps_per_sample == 0) carom_log_scene(log, scene->time, scene);
  }
}

/* So far it is all background. */
static void write_picture(const carom_scene* scene, FILE* file) {
  const size_t size = 3 * (size_t)scene->camera.width * (size_t)scene->camera.height;
  unsigned char* rgb = malloc(size);
  if (rgb == NULL) abort();
  for (size_t i = 0; i < size; ++i) rgb[i] = (unsigned char)round(255 * scene->background[i % 3]);
  carom_write_png(file, scene->camera.width, scene->camera.height, rgb);
  free(rgb);
}

/* So far it has no rows. */
static void write_table(const carom_scene* scene, FILE* file) {
  if (strcmp(scene->output, "plates.csv") == 0)
    fputs("plate,parent,angle,frame,m00,m01,m02,m03,m10,m11,m12,m13,m20,m21,m22,m23\n", file);
  if (strcmp(scene->output, "curve.csv") == 0) fputs("u,f,slope,nx,ny,nz\n", file);
  if (strcmp(scene->output, "links.csv") == 0)
    fputs("link,a,b,relaxed,length,stress,snapped,snapped_at\n", file);
  if (strcmp(scene->output, "normals.csv") == 0) fputs("skin,ball,nx,ny,nz\n", file);
}

int main(int count, char** words) {
  carom_scene scene;
  if (count != 3) fputs("usage: main START OUT.csv\n", stderr);
  if (count != 3 || !carom_read(words[1], &scene)) return 1;
  FILE* file =
      scene.output[0] ? carom_output_open(&scene, words[2]) : carom_log_open_for(&scene, words[2]);
  if (!scene.output[0])
    write_trajectory(&scene, file);
  else if (strcmp(scene.output, "picture.png") == 0)
    write_picture(&scene, file);
  else
    write_table(&scene, file);
  carom_free(&scene);
  return carom_log_close(file) ? 0 : 1;
}
