// A start on the task in task.md. To mark it:
//
//   c++ -O2 main.cpp -o main
//   carom grade ../assignment.json --run ./main

#include <algorithm>
#include <cmath>
#include <map>
#include <string>
#include <vector>

#define CAROM_REAL double
#include "carom_kit.h"

namespace {

// Moves everything on by h seconds, from scene.time. So far nothing moves. For the balls, begin:
//
//   for (int i = 0; i < scene.ball_count; ++i)
//     for (int k = 0; k < 3; ++k) scene.balls[i].position[k] += scene.balls[i].velocity[k] * h;
void step([[maybe_unused]] carom_scene& scene, [[maybe_unused]] double h) {}

void write_trajectory(carom_scene& scene, FILE* log) {
  const double start = scene.time;
  const double h = scene.time_step;
  const long steps_per_sample = std::max(1L, std::lround(std::ceil(0.02 / h - 1e-6)));
  const long samples =
      std::lround(std::ceil(scene.duration / (h * static_cast<double>(steps_per_sample)) - 1e-6));
  carom_log_scene(log, start, &scene);
  for (long steps = 1; steps <= samples * steps_per_sample; ++steps) {
    step(scene, h);
    scene.time = start + static_cast<double>(steps) * h;
    if (steps % steps_per_sample == 0) carom_log_scene(log, scene.time, &scene);
  }
}

// So far it is all background.
void write_picture(const carom_scene& scene, FILE* file) {
  std::vector<unsigned char> rgb;
  for (int pixel = 0; pixel < scene.camera.width * scene.camera.height; ++pixel)
    for (const double channel : scene.background)
      rgb.push_back(static_cast<unsigned char>(std::lround(255 * channel)));
  carom_write_png(file, scene.camera.width, scene.camera.height, rgb.data());
}

// So far it has no rows.
void write_table(const carom_scene& scene, FILE* file) {
  const std::map<std::string, const char*> headers{
      {"plates.csv", "plate,parent,angle,frame,m00,m01,m02,m03,m10,m11,m12,m13,m20,m21,m22,m23"},
      {"curve.csv", "u,f,slope,nx,ny,nz"},
      {"links.csv", "link,a,b,relaxed,length,stress,snapped,snapped_at"},
      {"normals.csv", "skin,ball,nx,ny,nz"}};
  std::fprintf(file, "%s\n", headers.at(scene.output));
}

}  // namespace

int main(int count, char** words) {
  carom_scene scene;
  if (count != 3) std::fputs("usage: main START OUT.csv\n", stderr);
  if (count != 3 || carom_read(words[1], &scene) == 0) return 1;
  const std::string output = scene.output;
  FILE* file =
      output.empty() ? carom_log_open_for(&scene, words[2]) : carom_output_open(&scene, words[2]);
  if (output.empty())
    write_trajectory(scene, file);
  else if (output == "picture.png")
    write_picture(scene, file);
  else
    write_table(scene, file);
  carom_free(&scene);
  return carom_log_close(file) != 0 ? 0 : 1;
}
