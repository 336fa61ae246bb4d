/* Bodies, lit by a sun that casts shadows. The model-view matrix goes to world space only. */
#include "view.h"

enum { SHADOW_SIZE = 2048, FIXED_COLOR = 0x8A94A3 };

static const char vertex_shader[] = "#version 120\n"
                                    "varying vec3 place, normal;\n"
                                    "void main() {\n"
                                    "  place = (gl_ModelViewMatrix * gl_Vertex).xyz;\n"
                                    "  normal = gl_NormalMatrix * gl_Normal;\n"
                                    "  gl_FrontColor = gl_Color;\n"
                                    "  gl_Position = ftransform();\n"
                                    "}\n";

static const char fragment_shader[] = "#version 120\n"
                                      "varying vec3 place, normal;\n"
                                      "uniform sampler2DShadow shadows;\n"
                                      "uniform mat4 to_sun;\n"
                                      "uniform vec3 sun, up;\n"
                                      "uniform float texel;\n"
                                      "void main() {\n"
                                      "  vec3 n = normalize(normal);\n"
                                      "  vec3 seen = (to_sun * vec4(place + 2.0 * texel * n, 1.0)).xyz;\n"
                                      "  bool mapped = all(lessThan(abs(seen), vec3(1.0)));\n"
                                      "  float lit = mapped ? shadow2D(shadows, 0.5 * seen + 0.5).r : 1.0;\n"
                                      "  float light = 0.3 + 0.12 * dot(n, up) + 0.7 * lit * max(dot(n, sun), 0.0);\n"
                                      "  gl_FragColor = vec4(gl_Color.rgb * pow(light, 0.6), 1.0);\n"
                                      "}\n";

static void attach_shader(GLuint program, GLenum kind, const char *source)
{
    const GLuint shader = glCreateShader(kind);
    glShaderSource(shader, 1, &source, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
}

int solids_start(view *v)
{
    v->program = glCreateProgram();
    attach_shader(v->program, GL_VERTEX_SHADER, vertex_shader);
    attach_shader(v->program, GL_FRAGMENT_SHADER, fragment_shader);
    glLinkProgram(v->program);
    glGenTextures(1, &v->shadow_map);
    glBindTexture(GL_TEXTURE_2D, v->shadow_map);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT24, SHADOW_SIZE, SHADOW_SIZE, 0, GL_DEPTH_COMPONENT, GL_FLOAT,
                 NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glGenFramebuffers(1, &v->shadow_frame);
    glBindFramebuffer(GL_FRAMEBUFFER, v->shadow_frame);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, v->shadow_map, 0);
    glDrawBuffer(GL_NONE);
    glUseProgram(v->program);
    return glGetError() == GL_NO_ERROR ? 0 : cli_fail(STATUS_FAILED, "the sandbox needs OpenGL 3.0");
}

void set_color(uint32_t rgb)
{
    glColor3ub((GLubyte)(rgb >> 16U), (GLubyte)(rgb >> 8U), (GLubyte)rgb);
}

void set_projection(mat4 matrix)
{
    glMatrixMode(GL_PROJECTION);
    glLoadMatrixf(matrix[0]);
    glMatrixMode(GL_MODELVIEW);
    glLoadIdentity();
}

static void build_lists(view *v, const session *s)
{
    static const uint32_t palette[] = {0xF2A541, 0x4FA3D9, 0xE8675A, 0x62BF8B, 0xF0D264, 0xA486D9, 0x4CC4C0};
    glDeleteLists(v->first_list, (GLsizei)v->list_count);
    v->loads = s->loads;
    v->list_count = s->bodies.count;
    v->first_list = glGenLists((GLsizei)v->list_count);
    for (uint32_t i = 0; i < v->list_count; ++i) {
        pt_body_settings body = {.struct_size = sizeof body};
        s->pt->body.get_settings(s->pt->context, s->bodies.items[i], &body);
        glNewList(v->first_list + i, GL_COMPILE);
        set_color(body.type == PT_BODY_STATIC ? FIXED_COLOR : palette[i % (sizeof palette / sizeof *palette)]);
        glPolygonMode(GL_FRONT_AND_BACK, body.sensor || !body.enabled ? GL_LINE : GL_FILL);
        draw_body_shapes(s, s->bodies.items[i]);
        glEndList();
    }
}

static void draw_bodies(const view *v, const session *s, mat4 projection)
{
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    set_projection(projection);
    for (uint32_t i = 0; i < v->list_count; ++i) {
        mat4 matrix;
        session_body_matrix(s, s->bodies.items[i], matrix);
        glLoadMatrixf(matrix[0]);
        glCallList(v->first_list + i);
    }
    glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
}

void solids_draw(view *v, const session *s)
{
    if (v->loads != s->loads) {
        build_lists(v, s);
    }
    orbit_camera *camera = &v->camera;
    const float reach = camera->distance;
    vec3 sun, backward;
    mat4 look, lens, to_sun, to_screen;
    glm_mat4_mulv3(camera->upright, (vec3){-0.36F, 0.8F, 0.48F}, 0, sun);
    glm_vec3_negate_to(sun, backward);
    glm_look(camera->focus, backward, camera->upright[1], look);
    glm_ortho(-reach, reach, -reach, reach, -4 * reach, 4 * reach, lens);
    glm_mat4_mul(lens, look, to_sun);

    glEnable(GL_DEPTH_TEST);
    glUseProgram(0);
    glBindFramebuffer(GL_FRAMEBUFFER, v->shadow_frame);
    glViewport(0, 0, SHADOW_SIZE, SHADOW_SIZE);
    draw_bodies(v, s, to_sun);

    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glViewport(0, 0, camera->width, camera->height);
    glClearColor(0.11F, 0.13F, 0.17F, 1);
    glUseProgram(v->program);
    glUniformMatrix4fv(glGetUniformLocation(v->program, "to_sun"), 1, GL_FALSE, to_sun[0]);
    glUniform3fv(glGetUniformLocation(v->program, "sun"), 1, sun);
    glUniform3fv(glGetUniformLocation(v->program, "up"), 1, camera->upright[1]);
    glUniform1f(glGetUniformLocation(v->program, "texel"), 2 * reach / SHADOW_SIZE);
    camera_matrix(camera, to_screen);
    draw_bodies(v, s, to_screen);
    glUseProgram(0);
    glDisable(GL_DEPTH_TEST);
    glLoadIdentity();
}
