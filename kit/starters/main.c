/* A start on the task in task.md. To mark it:
 *
 *   cc -O2 main.c -o main -lm
 *   carom grade ../assignment.json --run ./main
 */
#include <math.h>

#define CAROM_REAL double
#include "carom_kit.h"

/* Moves everything on by h seconds. So far nothing pulls and nothing collides. */
static void step(carom_scene* scene, double h) {
  for (int k = 0; k < 3; ++k) {
    for (int i = 0; i < scene->ball_count; ++i)
      scene->balls[i].position[k] += scene->balls[i].velocity[k] * h;
    for (int i = 0; i < scene->body_count; ++i)
      scene->bodies[i].position[k] += scene->bodies[i].velocity[k] * h;
  }
}

static void write_trajectory(carom_scene* scene, FILE* log) {
  const int samples = (int)fmax(1, round(scene->duration / 0.02));
  const double interval = scene->duration / samples;
  const int steps = (int)fmax(1, ceil(interval / scene->time_step - 1e-6));
  for (int sample = 0; sample <= samples; ++sample) {
    carom_log_scene(log, scene->time + sample * interval, scene);
    for (int i = 0; i < steps; ++i) step(scene, interval / steps);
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
  if (count != 3) fputs("usage: main START.txt OUT.csv\n", stderr);
  if (count != 3 || !carom_read(words[1], &scene)) return 1;
  FILE* file = scene.output[0] ? carom_output_open(&scene, words[2]) : carom_log_open(words[2]);
  if (!scene.output[0])
    write_trajectory(&scene, file);
  else if (strcmp(scene.output, "picture.png") == 0)
    write_picture(&scene, file);
  else
    write_table(&scene, file);
  carom_free(&scene);
  return carom_log_close(file) ? 0 : 1;
}
