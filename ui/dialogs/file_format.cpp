#include "ui/dialogs/file_format.hpp"

#include "core/io/files.hpp"
#include "ui/widgets/basic.hpp"

namespace carom {
namespace {

/// The end of "run 1.5" or "Mr.Smith" is no format.
bool names_a_format(const std::string& name) {
  const std::string extension = extension_of(name);
  return extension.size() > 2 && extension.size() < 6 && extension[1] >= 'a' &&
         extension[1] <= 'z' && extension.find(' ') == std::string::npos;
}

}  // namespace

void format_row(const Ui& ui, const std::vector<std::string>& extensions, std::string& name) {
  if (extensions.size() < 2) return;
  std::vector<Choice> choices;
  choices.reserve(extensions.size());
  for (const std::string& extension : extensions)
    choices.push_back({extension, extension, "Save it in this format."});
  std::size_t chosen = static_cast<std::size_t>(std::ranges::find(extensions, extension_of(name)) -
                                                extensions.begin()) %
                       extensions.size();
  if (choice_widget(ui, "Format", choices, chosen, row_label(ui, "Format")))
    name =
        name.substr(0, names_a_format(name) ? name.rfind('.') : name.size()) + extensions[chosen];
}

std::string format_problem(const std::vector<std::string>& extensions, const std::string& name) {
  if (extensions.size() < 2 || !names_a_format(name) ||
      std::ranges::count(extensions, extension_of(name)) > 0)
    return "";
  return "It can be saved only as " +
         list_alternatives(std::vector<std::string_view>(extensions.begin(), extensions.end())) +
         ".";
}

}  // namespace carom
