// A student's program that takes fixed steps, sharing no code with Carom:
//   steps [NAME=VALUE]... START.txt OUT.csv
// The names are those read in `Habits`. CAROM_REAL is its precision.

#include <glm/geometric.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <iomanip>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "carom_kit.h"

namespace {

using Real = carom_real;
using Vector = glm::vec<3, Real>;

class Habits {
 public:
  explicit Habits(std::span<char*> words) {
    for (const std::string word : words)
      values_[word.substr(0, word.find('='))] = word.substr(word.find('=') + 1);
  }
  bool has(const std::string& name) const { return values_.contains(name); }
  double number(const std::string& name, double usual) const {
    return has(name) ? std::stod(values_.at(name)) : usual;
  }
  Real factor(const std::string& name) const { return static_cast<Real>(number(name, 1)); }

 private:
  std::map<std::string, std::string> values_;
};

struct Thing {
  int id = 0;
  Vector x, v, own, low, high;  // low and high are its reach each way
  Real radius = 0;
  Real mass = 1;
  bool locked = false;
};

class World {
 public:
  World(const carom_scene& scene, const Habits& habits) : s_(scene), habits_(habits) {
    for (const carom_ball& ball : std::span(s_.balls, s_.ball_count))
      things.push_back({ball.id, glm::make_vec3(ball.position), glm::make_vec3(ball.velocity),
                        Vector(0), Vector(-ball.radius), Vector(ball.radius), ball.radius,
                        ball.mass, ball.locked != 0});
    for (const carom_body& body : std::span(s_.bodies, s_.body_count)) add(body);
    for (Thing& thing : things) {
      if (habits.has("by-centre")) thing.low = thing.high = Vector(0);
      if (habits.has("by-sphere")) thing.low = -(thing.high = Vector(thing.radius));
    }
  }

  void step(Real h) {
    const std::vector<Vector> before = accelerations();
    const bool is_semi = is_semi_ || s_.has_platform != 0;
    const Real early = is_explicit_ ? 0 : is_semi ? 1 : Real{0.5};
    for (std::size_t i = 0; i < things.size(); ++i) {
      Thing& thing = things[i];
      const Real push = push_on(thing);
      thing.v += early * h * before[i];
      rub(thing, push * h);
      thing.x += h * thing.v;
      if (is_explicit_ || holds_force_) thing.v += (1 - early) * h * before[i];
      if (std::string_view(s_.walls) == "solid") confine(thing);
    }
    if (s_.pairs != 0) collide_all(h);
    if (is_explicit_ || is_semi || holds_force_) return;
    const std::vector<Vector> after = accelerations();
    for (std::size_t i = 0; i < things.size(); ++i) things[i].v += h / 2 * after[i];
  }

  std::vector<Thing> things;

 private:
  void add(const carom_body& body) {
    Thing thing{body.id,
                glm::make_vec3(body.position),
                glm::make_vec3(body.velocity),
                habits_.factor("acceleration") * glm::make_vec3(body.acceleration),
                Vector(0),
                Vector(0)};
    for (const carom_triangle& triangle :
         std::span(s_.triangles + body.first_triangle, body.triangle_count))
      for (const int first : {0, 3, 6}) {
        const Vector corner = glm::make_vec3(&triangle.corners[first]);
        thing.low = min(thing.low, corner);
        thing.high = max(thing.high, corner);
        thing.radius = std::max(thing.radius, length(corner));
      }
    things.push_back(thing);
  }

  Real push_on(const Thing& ball) const {
    if (s_.has_platform == 0 || ball.x.y >= ball.radius || ball.locked) return 0;
    return s_.platform_stiffness * (ball.radius - ball.x.y) / ball.mass *
           (ball.v.y > 0 && halves_ ? Real{0.5} : 1);
  }

  Vector field_at(const Thing& thing) const {
    Vector a = gravity_ / (weighs_ ? thing.mass : 1) - drag_ * thing.v + thing.own +
               Vector(0, push_on(thing), 0);
    for (const carom_well& well : std::span(s_.wells, s_.well_count)) {
      const Vector r = thing.x - glm::make_vec3(well.position);
      const Real square = dot(r, r) + softening_ * well.softening * well.softening;
      a -= well_ * well.strength / (square * std::sqrt(square)) * r;
    }
    return a;
  }

  std::vector<Vector> accelerations() const {
    std::vector<Vector> all(things.size());
    std::ranges::transform(things, all.begin(),
                           [&](const Thing& thing) { return field_at(thing); });
    for (const carom_link& link : std::span(s_.links, s_.link_count)) {
      const Vector span = things[link.b].x - things[link.a].x;
      Real tension = stiffness_ * link.stiffness * (length(span) - link.relaxed);
      if (tension * dot(span, things[link.b].v - things[link.a].v) < 0) tension *= return_factor_;
      if (only_pulls_ && tension < 0) continue;
      all[link.a] += tension / things[link.a].mass * normalize(span);
      all[link.b] -= tension / things[link.b].mass * normalize(span);
    }
    for (std::size_t i = 0; i < things.size(); ++i)
      if (things[i].locked) all[i] = Vector(0);
    return all;
  }

  void rub(Thing& ball, Real lift) const {
    const Vector slide(ball.v.x, 0, ball.v.z);
    const Real loss = friction_ * lift;
    if (rubs_each_axis_)
      ball.v -= clamp(slide, -loss, loss);
    else if (lift > 0 && length(slide) > 0)
      ball.v -= loss >= length(slide) && !jitters_ ? slide : loss * normalize(slide);
  }

  // The handout's way: mirror the overshoot, and reverse the velocity.
  void confine(Thing& thing) const {
    for (int k = 0; k < 3; ++k) {
      const Real past = std::max(thing.x[k] + thing.high[k] - s_.box[k] / 2, Real{0}) +
                        std::min(thing.x[k] + thing.low[k] + s_.box[k] / 2, Real{0});
      if (past == 0 || (k == 2 && past < 0 && is_open_)) continue;
      thing.x[k] -= wall_shift_ * past;
      if (past * thing.v[k] <= 0) continue;
      thing.v[k] *= -restitution_;
      if (reflects_own_) thing.own[k] *= -1;
    }
  }

  void collide_all(Real h) {
    for (std::size_t i = 1; i < things.size(); ++i)
      for (std::size_t j = 0; j < i; ++j) {
        const Vector q = things[i].x - things[j].x;
        const Real reach = reach_ * (things[i].radius + things[j].radius);
        if (dot(q, q) < reach * reach && dot(q, things[i].v - things[j].v) < 0)
          collide(things[i], things[j], reach, h);
      }
  }

  // Each pair is taken back to where it touched, once a step.
  void collide(Thing& a, Thing& b, Real reach, Real h) const {
    const Vector q = a.x - b.x;
    const Vector v = a.v - b.v;
    const Real since =
        (dot(q, v) + std::sqrt(dot(q, v) * dot(q, v) - dot(v, v) * (dot(q, q) - reach * reach))) /
        dot(v, v);
    const Real back = goes_back_ ? std::min(since, h) : 0;
    const Vector n = has_unit_normal_ ? normalize(q - back * v) : q - back * v;
    const Real share = has_masses_ ? b.mass / (a.mass + b.mass) : Real{0.5};
    const Vector kick = -(1 + restitution_) * dot(v, n) * n;
    const Vector to_a = swaps_ ? -v : mirrors_ ? -2 * dot(a.v, n) * n : share * kick;
    const Vector to_b = swaps_ ? v : mirrors_ ? -2 * dot(b.v, n) * n : (share - 1) * kick;
    a.v += to_a;
    b.v += to_b;
    a.x += back * to_a;
    b.x += back * to_b;
  }

  const carom_scene& s_;
  const Habits& habits_;
  Vector gravity_ = habits_.factor("gravity") * glm::make_vec3(s_.gravity) -
                    Vector(0, habits_.number("added-gravity", 0), 0);
  Real drag_ = habits_.factor("drag") * s_.drag;
  Real well_ = habits_.factor("well");
  Real softening_ = habits_.factor("softening");
  Real stiffness_ = habits_.factor("stiffness");
  Real friction_ = habits_.factor("friction") * s_.platform_friction;
  Real reach_ = habits_.factor("reach");
  Real restitution_ = habits_.factor("restitution") * s_.restitution;
  Real return_factor_ = habits_.has("no-return-factor") ? 1 : s_.return_factor;
  Real wall_shift_ = habits_.has("snap") ? 1 : habits_.has("stay") ? 0 : 1 + restitution_;
  bool only_pulls_ = habits_.has("rope");
  bool rubs_each_axis_ = habits_.has("each-axis");
  bool has_unit_normal_ = !habits_.has("long-normal");
  bool is_explicit_ = habits_.has("explicit");
  bool is_semi_ = habits_.has("semi-implicit");
  bool holds_force_ = habits_.has("taylor") || s_.body_count > 0;
  bool is_open_ = habits_.has("open-front");
  bool weighs_ = habits_.has("gravity-by-mass");
  bool halves_ = !habits_.has("whole-push");
  bool jitters_ = habits_.has("jitter");
  bool reflects_own_ = habits_.has("reflect-acceleration");
  bool goes_back_ = !habits_.has("overlap");
  bool has_masses_ = !habits_.has("equal-masses");
  bool swaps_ = habits_.has("swap");
  bool mirrors_ = (std::string_view(s_.rule) == "mirror") != habits_.has("other-rule");
};

void write_sample(std::ostream& log, double time, const std::vector<Thing>& things) {
  for (const Thing& each : things)
    log << time << ',' << each.id << ',' << each.x.x << ',' << each.x.y << ',' << each.x.z << ','
        << each.v.x << ',' << each.v.y << ',' << each.v.z << '\n';
}

// Its clock is added up step by step, in its own precision.
void simulate(const carom_scene& scene, const Habits& habits, std::ostream& log) {
  World world(scene, habits);
  const double interval = scene.has_platform != 0 ? 0.03 : 0.02;
  const long steps = std::lround(interval / habits.number("step", scene.time_step));
  const long samples = std::lround(scene.duration / interval);
  const auto h = static_cast<Real>(interval / static_cast<double>(steps));
  const Real pace = habits.factor("pace");
  Real time = 0;
  if (habits.has("late-start")) world.step(h);
  for (long sample = 0; sample <= samples; ++sample) {
    if (sample == samples / 2) time += static_cast<Real>(habits.number("jump", 0));
    write_sample(log, time, world.things);
    for (long i = 0; i < steps; ++i, time += h) world.step(pace * h);
  }
}

}  // namespace

int main(int count, char** words) try {
  carom_scene scene;
  if (count < 3 || carom_read(words[count - 2], &scene) == 0) return 1;
  const Habits habits(std::span(words + 1, count - 3));
  std::ofstream log(words[count - 1]);
  if (habits.has("decimals"))
    log << std::fixed << std::setprecision(static_cast<int>(habits.number("decimals", 0)));
  log << "time,id,x,y,z,vx,vy,vz\n";
  simulate(scene, habits, log);
  carom_free(&scene);
  return 0;
} catch (const std::exception&) {
  return 1;
}
