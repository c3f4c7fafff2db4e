// carom._core, which is the library's Run and no more. The package around it has the manners of
// Python.

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include "app/library/include/carom/carom.hpp"

namespace carom {
namespace {

namespace py = pybind11;

/// A run, for one thread at a time. Only a thread that holds the GIL touches `is_busy`.
struct SharedRun {
  Run run;
  bool is_busy = false;
  py::object progress = py::none();

  explicit SharedRun(Run from) : run(std::move(from)) {
    run.watch([this](double share) {
      const py::gil_scoped_acquire gil;
      if (PyErr_CheckSignals() != 0) throw py::error_already_set();
      if (!progress.is_none()) progress(share);
    });
  }
  SharedRun(const SharedRun&) = delete;
  SharedRun& operator=(const SharedRun&) = delete;
};

/// A quick call keeps the GIL, so that another thread never finds the run busy with it.
enum class Length : bool { Quick, Long };

/// The use of a run.
class Turn {
 public:
  Turn(SharedRun& shared, Length length) : shared_(shared) {
    if (std::exchange(shared.is_busy, true))
      throw std::runtime_error(
          "this simulation is busy with another call; give each thread its own, with copy()");
    if (length == Length::Long) release_.emplace();
  }
  ~Turn() {
    release_.reset();
    shared_.is_busy = false;
  }
  Turn(const Turn&) = delete;
  Turn& operator=(const Turn&) = delete;

 private:
  SharedRun& shared_;
  std::optional<py::gil_scoped_release> release_;
};

template <class Result, class... Arguments>
auto in_turn(Result (Run::*method)(Arguments...), Length length = Length::Quick) {
  return [method, length](SharedRun& shared, Arguments... arguments) {
    const Turn turn(shared, length);
    return (shared.run.*method)(arguments...);
  };
}

template <class Result, class... Arguments>
auto in_turn(Result (Run::*method)(Arguments...) const, Length length = Length::Quick) {
  return [method, length](SharedRun& shared, Arguments... arguments) {
    const Turn turn(shared, length);
    return (shared.run.*method)(arguments...);
  };
}

template <class... Arguments>
auto making(Run (*make)(Arguments...)) {
  return [make](Arguments... arguments) {
    Run run = [&] {
      const py::gil_scoped_release release;
      return make(arguments...);
    }();
    return std::make_unique<SharedRun>(std::move(run));
  };
}

std::unique_ptr<SharedRun> copy_of(SharedRun& shared) {
  const Turn turn(shared, Length::Quick);
  return std::make_unique<SharedRun>(shared.run);
}

/// Those after the first so many.
std::vector<std::string> warnings_after(SharedRun& shared, std::size_t count) {
  const Turn turn(shared, Length::Quick);
  const std::vector<std::string>& all = shared.run.warnings();
  return {all.begin() + static_cast<std::ptrdiff_t>(std::min(count, all.size())), all.end()};
}

/// For NumPy to read as they are.
template <class Item>
py::bytes bytes_of(const std::vector<Item>& items) {
  return {reinterpret_cast<const char*>(items.data()), items.size() * sizeof(Item)};
}

void bind_readings(py::module_& module) {
  py::class_<Run::State>(module, "State")
      .def_readonly("id", &Run::State::id)
      .def_readonly("name", &Run::State::name);
  py::class_<Run::Mesh>(module, "Mesh")
      .def_property_readonly("vertices",
                             [](const Run::Mesh& mesh) { return bytes_of(mesh.vertices); })
      .def_property_readonly("velocities",
                             [](const Run::Mesh& mesh) { return bytes_of(mesh.velocities); })
      .def_property_readonly("triangles",
                             [](const Run::Mesh& mesh) { return bytes_of(mesh.triangles); });
  py::class_<Run::Measure>(module, "Measure")
      .def_readonly("name", &Run::Measure::name)
      .def_readonly("value", &Run::Measure::value);
  py::class_<Run::Contact>(module, "Contact")
      .def_readonly("a", &Run::Contact::a)
      .def_readonly("b", &Run::Contact::b)
      .def_readonly("position", &Run::Contact::position)
      .def_readonly("normal", &Run::Contact::normal)
      .def_readonly("force", &Run::Contact::force);
  py::class_<Run::Impact>(module, "Impact")
      .def_readonly("time", &Run::Impact::time)
      .def_readonly("a", &Run::Impact::a)
      .def_readonly("b", &Run::Impact::b)
      .def_readonly("position", &Run::Impact::position)
      .def_readonly("normal", &Run::Impact::normal)
      .def_readonly("impulse", &Run::Impact::impulse);
  py::class_<Run::JointForce>(module, "JointForce")
      .def_readonly("name", &Run::JointForce::name)
      .def_readonly("forces", &Run::JointForce::forces)
      .def_readonly("torque", &Run::JointForce::torque);
  // NumPy uses the states where they are.
  py::class_<Run::Samples>(module, "Samples", py::buffer_protocol())
      .def_readonly("times", &Run::Samples::times)
      .def_readonly("objects", &Run::Samples::objects)
      .def_buffer([](Run::Samples& samples) {
        return py::buffer_info(samples.states.data(), std::ssize(samples.states));
      });
  py::class_<Run::Image>(module, "Image")
      .def_property_readonly("png", [](const Run::Image& image) { return py::bytes(image.png); })
      .def_property_readonly("pixels",
                             [](const Run::Image& image) { return bytes_of(image.pixels); });
}

void bind_experiments(py::module_& module) {
  py::class_<Run::Parameter>(module, "Parameter")
      .def(py::init<std::string, double>())
      .def_readonly("name", &Run::Parameter::name)
      .def_readonly("value", &Run::Parameter::value);
  py::class_<Run::Axis>(module, "Axis").def(py::init<std::string, std::vector<double>>());
  py::class_<Run::Outcome>(module, "Outcome")
      .def_readonly("measures", &Run::Outcome::measures)
      .def_readonly("failure", &Run::Outcome::failure)
      .def_readonly("gaps", &Run::Outcome::gaps);
  py::class_<Run::Curve>(module, "Curve")
      .def(py::init<std::string, std::vector<double>, std::vector<double>>());
  py::class_<Run::Estimate>(module, "Estimate")
      .def_readonly("values", &Run::Estimate::values)
      .def_readonly("errors", &Run::Estimate::errors)
      .def_readonly("rms", &Run::Estimate::rms);
}

void bind_run(py::module_& module) {
  py::enum_<Run::Quantity>(module, "Quantity")
      .value("position", Run::Quantity::Position)
      .value("velocity", Run::Quantity::Velocity)
      .value("rotation", Run::Quantity::Rotation)
      .value("spin", Run::Quantity::Spin)
      .value("force", Run::Quantity::Force)
      .value("torque", Run::Quantity::Torque);
  py::class_<SharedRun>(module, "Run")
      .def_static("built_in_scenes", &Run::built_in_scenes)
      .def_static("load", making(&Run::load))
      .def_static("parse", making(&Run::parse))
      .def_readwrite("progress", &SharedRun::progress)
      .def("copy", copy_of)
      .def("warnings", warnings_after)
      .def("time", in_turn(&Run::time))
      .def("go_to", in_turn(&Run::go_to, Length::Long))
      .def("step", in_turn(&Run::step, Length::Long))
      .def("sample", in_turn(&Run::sample, Length::Long))
      .def("parameters", in_turn(&Run::parameters))
      .def("restart", in_turn(&Run::restart, Length::Long))
      .def("get", in_turn(&Run::get))
      .def("set", in_turn(py::overload_cast<const std::string&, Run::Quantity, const Run::Vector&>(
                      &Run::set)))
      .def("rotation_matrix", in_turn(&Run::rotation_matrix))
      .def("objects", in_turn(&Run::objects))
      .def("soft_bodies", in_turn(&Run::soft_bodies))
      .def("mesh", in_turn(&Run::mesh))
      .def("joints", in_turn(&Run::joints))
      .def("measures", in_turn(&Run::measures))
      .def("value", in_turn(&Run::value))
      .def("values", in_turn(&Run::values, Length::Long))
      .def("contacts", in_turn(&Run::contacts))
      .def("impacts", in_turn(&Run::impacts, Length::Long))
      .def("joint_forces", in_turn(&Run::joint_forces))
      .def("summary", in_turn(&Run::summary))
      .def("sweep", in_turn(&Run::sweep, Length::Long))
      .def("fit", in_turn(&Run::fit, Length::Long))
      .def("scene", in_turn(&Run::scene, Length::Long))
      .def("save", in_turn(&Run::save, Length::Long))
      .def("history", in_turn(&Run::history, Length::Long))
      .def("link", in_turn(&Run::link, Length::Long))
      .def("picture", in_turn(&Run::picture, Length::Long))
      .def("film", in_turn(&Run::film, Length::Long));
}

}  // namespace
}  // namespace carom

PYBIND11_MODULE(_core, module) {  // NOLINT: the macro's names and globals are the library's
  module.attr("version") = CAROM_VERSION;
  const auto& error =
      pybind11::register_exception<carom::Run::BadInput>(module, "SceneError", PyExc_ValueError);
  error.attr("__module__") = "carom";
  error.attr("__doc__") =
      "A scene or an argument is at fault. The message names the place and the cause.";
  carom::bind_readings(module);
  carom::bind_experiments(module);
  carom::bind_run(module);
}
