#include "view.h"

#define MARKER_SHARE 0.012F /* Of the camera's distance, so that markers keep their size on the screen. */

static void draw_debug_lines(view *v, const session *s)
{
    const pt_drawing drawing = {sizeof drawing,
                                (v->limits ? PT_DRAW_JOINT_LIMITS : 0U) | (v->contacts ? PT_DRAW_CONTACTS : 0U),
                                .marker_size = MARKER_SHARE * v->camera.distance};
    uint32_t count = 0;
    s->pt->debug.draw(s->pt->context, s->world, &drawing, NULL, 0, &count);
    MUST_RESERVE(v->lines, count);
    s->pt->debug.draw(s->pt->context, s->world, &drawing, v->lines.items, count, &count);
    for (uint32_t i = 0; i < count; ++i) {
        set_color(v->lines.items[i].color);
        glVertex3fv(v->lines.items[i].from);
        glVertex3fv(v->lines.items[i].to);
    }
}

static void world_point(const session *s, pt_body body, const float local[3], vec3 point)
{
    mat4 matrix = GLM_MAT4_IDENTITY_INIT;
    if (body) {
        session_body_matrix(s, body, matrix);
    }
    glm_mat4_mulv3(matrix, (float *)local, 1, point);
}

static pt_joint_state joint_state(const session *s, pt_joint joint)
{
    pt_joint_state state = {0};
    s->pt->joint.get_states(s->pt->context, &joint, 1, &state);
    return state;
}

/* A line along the force on the child, which is longest and red at the greatest force in the scene. */
static void draw_load(const view *v, const session *s, pt_joint joint, vec3 at, float greatest)
{
    pt_joint_state state = joint_state(s, joint);
    const float share = glm_vec3_norm(state.force) / greatest;
    glColor3f(fminf(2 * share, 1), fminf(2 - 2 * share, 1), 0.1F);
    glVertex3fv(at);
    glm_vec3_muladds(state.force, 6 * MARKER_SHARE * v->camera.distance / greatest, at);
    glVertex3fv(at);
}

static void draw_joints(view *v, const session *s)
{
    uint32_t count = 0;
    s->pt->joint.list(s->pt->context, s->world, NULL, 0, &count);
    MUST_RESERVE(v->joints, count);
    s->pt->joint.list(s->pt->context, s->world, v->joints.items, count, &count);
    float greatest = FLT_EPSILON;
    for (uint32_t i = 0; v->load && i < count; ++i) {
        pt_joint_state state = joint_state(s, v->joints.items[i]);
        greatest = fmaxf(greatest, glm_vec3_norm(state.force));
    }
    for (uint32_t i = 0; i < count; ++i) {
        pt_joint_settings joint = {.struct_size = sizeof joint};
        s->pt->joint.get_settings(s->pt->context, v->joints.items[i], &joint);
        vec3 from, to;
        world_point(s, joint.parent, joint.frame.position, from);
        world_point(s, joint.child, joint.child_anchor.position, to);
        if (joint.type == PT_JOINT_DISTANCE) {
            set_color(0xE6DCC3);
            glVertex3fv(from);
            glVertex3fv(to);
        }
        if (v->load) {
            draw_load(v, s, v->joints.items[i], to, greatest);
        }
    }
}

void overlays_draw(view *v, const session *s)
{
    glLineWidth(2);
    glBegin(GL_LINES);
    draw_joints(v, s);
    if (v->limits || v->contacts) {
        draw_debug_lines(v, s);
    }
    if (s->grip.body) {
        vec3 held;
        world_point(s, s->grip.body, s->grip.anchor, held);
        set_color(0xFFFFFF);
        glVertex3fv(held);
        glVertex3fv(s->grip.target);
    }
    glEnd();
}
