/* The shader's text, in parts. Each may use those before it, and the constants of shader.c. */
#ifndef PEL_GLES_GLSL_H
#define PEL_GLES_GLSL_H

#define GLSL(...) #__VA_ARGS__ "\n"

/* The vertex shader */
extern const char pel_glsl_corners[];

/* The fragment shader */
extern const char pel_glsl_sources[], pel_glsl_poses[], pel_glsl_textures[], pel_glsl_outlines[],
    pel_glsl_coverage[], pel_glsl_optics[], pel_glsl_panes[], pel_glsl_body[];

#endif
