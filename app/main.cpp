#include <set>

#include "app/loading.hpp"
#include "app/output.hpp"
#include "app/verbs.hpp"
#include "core/base/parallel.hpp"
#include "core/io/platform.hpp"
#include "core/io/scene_files.hpp"

namespace {

/// One would replace the other.
void refuse_twin_outputs(const carom::Options& options) {
  using namespace carom;
  std::vector<std::string> names = options.outs;
  for (const std::string& table : options.tables)
    names.push_back(table.substr(table.find('=') + 1));
  std::set<FilePath> taken;
  for (const std::string& name : names)
    if (!taken.insert(resolved_path(whole_path(name))).second &&
        (is_plain_file(name) || !path_exists(name)))
      throw InputError(at_source(source_name(name)), Problem::Conflict,
                       "two outputs have this name", "give each its own");
}

int dispatch(const carom::Options& options) {
  using namespace carom;
  refuse_twin_outputs(options);
  const std::optional<ThreadLimit> limit =
      options.threads > 0 ? std::make_optional<ThreadLimit>(options.threads) : std::nullopt;
  switch (options.verb) {
    case Verb::Run:
      return run_scene(options);
    case Verb::Render:
      return render_scene(options);
    case Verb::Check:
      return check_scenes(options);
    case Verb::Compare:
      return compare_files(options);
    case Verb::Sweep:
      return sweep_scene(options);
    case Verb::Plot:
      return plot_scene(options);
    case Verb::Fit:
      return fit_scene(options);
    case Verb::Share:
      return share_scenes(options);
    case Verb::Quiz:
      return write_quiz(options);
    case Verb::Assign:
      return write_assignment(options);
    case Verb::Grade:
      return grade_programs(options);
    case Verb::Kit:
      return print_kit();
    case Verb::Schema:
      return print_schema(options);
    default:
      return open_workbench(options);
  }
}

}  // namespace

int main(int count, char** arguments) {
  const carom::Console console(count, arguments);
  const auto fail = [&](const std::string& error, int status) {
    carom::print_error(error);
    console.show_if_unshared(error);
    return status;
  };
  try {
    const auto parsed = carom::parse_options(console.arguments());
    const auto* options = std::get_if<carom::Options>(&parsed);
    return options != nullptr ? dispatch(*options) : std::get<int>(parsed);
  } catch (const carom::InputError& error) {
    return fail(error.what(), carom::kBadInput);
  } catch (const std::bad_alloc&) {
    return fail("out of memory; use fewer objects or a smaller picture", carom::kCouldNotFinish);
  } catch (const std::exception& error) {
    return fail(error.what(), carom::kCouldNotFinish);
  }
}
