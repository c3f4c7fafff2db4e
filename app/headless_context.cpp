#ifdef CAROM_HAS_EGL

#include "app/headless_context.hpp"

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <dlfcn.h>

#include "core/base/diagnostic.hpp"
#include "render/surface.hpp"

namespace carom {
namespace {

RunError no_context() {
  return {{},
          Problem::System,
          "EGL gave no OpenGL 3.3 context",
          "install Mesa (libegl1, libegl-mesa0 and libgl1-mesa-dri)"};
}

/// EGL is loaded only when a picture is wanted, so that all else works where there is none.
template <class Function>
Function egl(const char* name) {
  void* library = dlopen("libEGL.so.1", RTLD_NOW | RTLD_NODELETE);
  if (library == nullptr) throw no_context();
  void* function = dlsym(library, name);
  dlclose(library);
  if (function == nullptr) throw no_context();
  return reinterpret_cast<Function>(function);
}

bool make_current(EGLDisplay display) {
  constexpr std::array<EGLint, 7> kAttributes{EGL_CONTEXT_MAJOR_VERSION,
                                              3,
                                              EGL_CONTEXT_MINOR_VERSION,
                                              3,
                                              EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                              EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                              EGL_NONE};
  if (display == EGL_NO_DISPLAY ||
      egl<PFNEGLINITIALIZEPROC>("eglInitialize")(display, nullptr, nullptr) == EGL_FALSE)
    return false;
  egl<PFNEGLBINDAPIPROC>("eglBindAPI")(EGL_OPENGL_API);
  EGLContext context = egl<PFNEGLCREATECONTEXTPROC>("eglCreateContext")(
      display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, kAttributes.data());
  if (context != EGL_NO_CONTEXT &&
      egl<PFNEGLMAKECURRENTPROC>("eglMakeCurrent")(display, EGL_NO_SURFACE, EGL_NO_SURFACE,
                                                   context) == EGL_TRUE)
    return true;
  egl<PFNEGLTERMINATEPROC>("eglTerminate")(display);
  return false;
}

}  // namespace

// Mesa needs its surfaceless platform when there is no display; other drivers need the default one.
HeadlessContext::HeadlessContext()
    : display_(egl<PFNEGLGETPLATFORMDISPLAYPROC>("eglGetPlatformDisplay")(
          EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, nullptr)) {
  if (!make_current(display_)) {
    display_ = egl<PFNEGLGETDISPLAYPROC>("eglGetDisplay")(EGL_DEFAULT_DISPLAY);
    if (!make_current(display_)) throw no_context();
  }
  load_opengl(egl<PFNEGLGETPROCADDRESSPROC>("eglGetProcAddress"));
}

HeadlessContext::~HeadlessContext() {
  egl<PFNEGLMAKECURRENTPROC>("eglMakeCurrent")(display_, EGL_NO_SURFACE, EGL_NO_SURFACE,
                                               EGL_NO_CONTEXT);
  egl<PFNEGLTERMINATEPROC>("eglTerminate")(display_);
}

}  // namespace carom

#else

#include "app/headless_context.hpp"
#include "app/window.hpp"

// Where there is no EGL, as on macOS, a window that is never shown supplies the context.
carom::HeadlessContext::HeadlessContext() : display_(new Window(1, Window::Showing::Hidden)) {}

carom::HeadlessContext::~HeadlessContext() {
  delete static_cast<Window*>(display_);
}

#endif
