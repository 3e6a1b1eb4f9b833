#include <cstdlib>
#include <iostream>

#include <GLFW/glfw3.h>
#include <backends/imgui_impl_glfw.h>

#include "viewer/desktop_shell.hpp"

namespace soundrose::viewer {
namespace {

constexpr std::string_view usage = R"(soundrose-viewer [FILE...] [--link SETTINGS] [--outline]

  FILE       Directivities, recordings, array files or a project to open
  --link     The settings, as in the page's address after the #
  --outline  Print what is on the screen as a line of JSON whenever it changes, for scripts and assistive tools
)";

struct Arguments {
  std::vector<std::filesystem::path> paths;
  std::string link;
  bool outline = false;
};

GLFWwindow* open_window() {
  glfwSetErrorCallback([](int /*code*/, const char* reason) { std::cerr << "soundrose-viewer: " << reason << '\n'; });
  if (glfwInit() == GLFW_FALSE)
    throw InputError("There is no display to open a window on. The command line, soundrose, needs none.");
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_SAMPLES, 4);
  glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
  GLFWwindow* const window = glfwCreateWindow(1280, 800, "Soundrose", nullptr, nullptr);
  if (window == nullptr)
    throw InputError("The window needs OpenGL 3.3. On Debian, apt-get install libgl1-mesa-dri libglx-mesa0.");
  glfwSetWindowSizeLimits(window, 360, 400, GLFW_DONT_CARE, GLFW_DONT_CARE);
  glfwMakeContextCurrent(window);
  glfwSwapInterval(1);
  return window;
}

ui::Screen screen_of(GLFWwindow* window) {
  int width = 0;
  int height = 0;
  int pixels = 0;
  float scale = 1;
  glfwGetWindowSize(window, &width, &height);
  glfwGetFramebufferSize(window, &pixels, nullptr);
  glfwGetWindowContentScale(window, &scale, nullptr);
  const float pixel_ratio = width > 0 && pixels > 0 ? static_cast<float>(pixels) / static_cast<float>(width) : 1;
  return {ImVec2(std::max(width, 1), std::max(height, 1)), pixel_ratio, scale / pixel_ratio};
}

[[noreturn]] void run(const Arguments& arguments) {
  GLFWwindow* const window = open_window();
  DesktopShell shell(glfwPostEmptyEvent);
  ui::App app(shell);
  ImGui_ImplGlfw_InitForOpenGL(window, true);
  app.create_graphics();
  app.set_link(arguments.link);
  shell.open(arguments.paths, ui::FileRole::any);
  glfwSetWindowUserPointer(window, &shell);
  glfwSetDropCallback(window, [](GLFWwindow* target, int count, const char** paths) {
    static_cast<DesktopShell*>(glfwGetWindowUserPointer(target))->open({paths, paths + count}, ui::FileRole::any);
  });

  std::string outline;
  while (glfwWindowShouldClose(window) == GLFW_FALSE) {
    shell.deliver(app);
    const ImVec2 laid_out = ImGui::GetIO().DisplaySize;
    ImGui_ImplGlfw_NewFrame();
    ImGui::GetIO().DisplaySize = laid_out;  // The app sets it, with its own zoom.
    const double wait_s = app.frame(screen_of(window), glfwGetTime());
    glfwSwapBuffers(window);
    if (arguments.outline && app.outline() != outline) std::cout << (outline = app.outline()) << '\n' << std::flush;
    wait_s > 0 ? glfwWaitEventsTimeout(std::min(wait_s, 3600.0)) : glfwPollEvents();
  }
  // Jobs may still be running on their threads, and none of them has anything to keep.
  std::quick_exit(0);
}

}  // namespace
}  // namespace soundrose::viewer

int main(int count, char** words) {  // NOLINT(bugprone-exception-escape): a bug of ours should abort
  soundrose::viewer::Arguments arguments;
  for (int index = 1; index < count; ++index) {
    const std::string_view word = words[index];
    if (word == "--outline") {
      arguments.outline = true;
    } else if (word == "--link" && index + 1 < count) {
      arguments.link = words[++index];
    } else if (word.starts_with('-')) {
      const bool asked = word == "--help" || word == "-h";
      (asked ? std::cout : std::cerr) << soundrose::viewer::usage;
      return asked ? 0 : 2;
    } else {
      arguments.paths.emplace_back(word);
    }
  }
  try {
    soundrose::viewer::run(arguments);
  } catch (const std::runtime_error& error) {
    std::cerr << "soundrose-viewer: " << error.what() << '\n';
    return 1;
  }
}
