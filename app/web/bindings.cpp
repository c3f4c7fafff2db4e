// What the page's script may call: `Page` in page/engine.ts.

#include "app/web/bindings.hpp"

#include "core/base/words.hpp"
#include "core/export/trajectory.hpp"
#include "core/reflect/json/writer.hpp"
#include "core/scene/described.hpp"

namespace carom {
namespace {

/// Gives the script an error as its message, and success as an empty one.
template <auto Method, class... Arguments>
std::string refusal_of(Page& page, Arguments... arguments) {
  try {
    (page.*Method)(arguments...);
    return "";
  } catch (const std::exception& error) {
    return message_of(diagnostic_of(error));
  }
}

/// A key's name, or the one character that it types.
Key key_called(Text name, bool shift = false, bool ctrl = false) {
  const char32_t code = parse_key(name).value_or(Key{code_points(name)[0]}).code;
  const bool tells_shift =
      ctrl ? code != '+' && code != '=' : code >= keys::kTab || code == keys::kSpace;
  return {code, shift && tells_shift, ctrl};
}

void press_key(Page& page, Text name, Text plain, bool shift, bool ctrl, bool is_repeat) {
  page.feed(KeyPress{key_called(name, shift, ctrl), is_repeat,
                     plain.empty() ? std::nullopt : std::optional(key_called(plain))});
}

bool takes_key(Page& page, Text name, bool shift, bool ctrl) {
  const Key key = key_called(name, shift, ctrl);
  return (page.bench().command_for(key) != nullptr && !page.bench().student.is_graded) ||
         page.bench().has_control(key);
}

void set_running(Page& page, bool running) {
  running ? page.bench().start() : void(page.bench().tab().running = false);
  if (!running) page.bench().document().seek(page.bench().scene().time);  // ends any seek
  page.wake();
}

void seek(Page& page, double time) {
  page.bench().tab().running = false;
  page.bench().document().seek(time);
}

/// Does a slice of the work toward that time, and returns whether there is more.
bool work_on(Page& page) {
  page.bench().document().play(0);
  page.wake();
  return page.bench().document().is_busy();
}

std::string fault_of(Page& page) {
  const std::optional<Diagnostic>& fault = page.bench().document().frame().fault;
  return fault ? message_of(*fault) : "";
}

void bind_input(const emscripten::class_<Page>& type) {
  type.function(
          "moveMouse",
          +[](Page& page, double x, double y) {
            page.feed(MouseMove{{x, y}});
          })
      .function(
          "pressButton",
          +[](Page& page, int button, bool down, bool shift, bool ctrl) {
            page.feed(MouseButton{button, down, shift, ctrl});
          })
      .function(
          "turnWheel", +[](Page& page, double notches) { page.feed(Wheel{notches}); })
      .function(
          "touch",
          +[](Page& page, int finger, int phase, double x, double y, double time) {
            page.feed(Touch{finger, static_cast<Touch::Phase>(phase), {x, y}, time});
          })
      .function("pressKey", press_key)
      .function(
          "holdKey",
          +[](Page& page, Text name, bool down) {
            page.feed(KeyHold{key_called(name), down});
          })
      .function("takesKey", takes_key)
      .function(
          "loseFocus", +[](Page& page) { page.feed(FocusLoss()); })
      .function(
          "drop",
          +[](Page& page, const emscripten::val& paths) {
            const std::vector<std::string> names = emscripten::vecFromJSArray<std::string>(paths);
            page.feed(FileDrop{{names.begin(), names.end()}});
          })
      .function("choose", &Page::choose);
}

void bind_display(const emscripten::class_<Page>& type) {
  type.function("turn", &Page::turn)
      .function("title", &Page::title)
      .function("messages", &Page::messages)
      .function(
          "cursor", +[](Page& page) { return static_cast<int>(page.shell().cursor()); })
      .function(
          "isPresenting", +[](Page& page) { return page.shell().is_presenting(); })
      .function(
          "isTyping", +[](Page& page) { return page.shell().is_typing(); })
      .function(
          "isNavigating", +[](Page& page) { return page.shell().is_navigating(); })
      .function(
          "isAsking", +[](Page& page) { return !page.shell().dialog_text().empty(); })
      .function(
          "hasQuit", +[](Page& page) { return page.shell().has_quit(); })
      .function(
          "tell", +[](Page& page, Text title, Text message) { page.shell().tell(title, message); })
      .function(
          "warn",
          +[](Page& page, Text cause) {
            page.bench().notify(Notice::Level::Warning, {.cause = cause});
          })
      .function("takeInput", &Page::take_input)
      .function("prepareToLeave", &Page::prepare_to_leave);
}

void bind_scene(const emscripten::class_<Page>& type) {
  type.function("openBundles", refusal_of<&Page::open_bundles, Text>)
      .function("openBuiltIn", refusal_of<&Page::open_built_in, Text>)
      .function("openText", refusal_of<&Page::open_text, Text>)
      .function("setParameter", refusal_of<&Page::set_parameter, Text, double>)
      .function("setRunning", set_running)
      .function("seek", seek)
      .function("workOn", work_on)
      .function("fault", fault_of)
      .function(
          "summary",
          +[](Page& page) {
            const Document& document = page.bench().document();
            return summary_text(document.frame(), document.solver_seconds());
          })
      .function(
          "scene",
          +[](Page& page) { return scene_text(view_of(page.bench().document().as_file())); });
}

}  // namespace
}  // namespace carom

EMSCRIPTEN_BINDINGS(carom) {  // NOLINT(cppcoreguidelines-avoid-non-const-global-variables)
  const emscripten::class_<carom::Page> type("Page");
  type.constructor<>();
  carom::bind_input(type);
  carom::bind_display(type);
  carom::bind_scene(type);
  carom::bind_lessons(type);
}
