// OpenGL's declarations: ES 3 in the page, and the desktop's own in the window.
#pragma once

#ifdef IMGUI_IMPL_OPENGL_ES3
#include <GLES3/gl3.h>
#else
#include <GL/gl.h>
#endif
