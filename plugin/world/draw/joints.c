#include "joints/measure.h"
#include "world/draw/draw.h"

enum { TWIST_COLOR = 0xFF9020, SWING_COLOR = 0x30E0E0, LINEAR_COLOR = 0xE050E0 };
/* Places in pt_joint_motions' list. */
enum { TWIST = 3, SWING1, SWING2 };

static vec3s along(int axis, float length)
{
    vec3s v = PT_VEC3_ZERO;
    v.raw[axis % 3] = length;
    return v;
}

static void draw_axes(pt_pen *pen, pt_transform frame, float length)
{
    static const uint32_t colors[3] = {0xFF4040, 0x40FF40, 0x4060FF};
    for (int axis = 0; axis < 3; ++axis) {
        pen->color = colors[axis];
        pt_draw_line(pen, frame.position, pt_transform_point(frame, along(axis, length)));
    }
}

/* The fan that `u` sweeps as it turns toward `v`. */
static void draw_fan(pt_pen *pen, vec3s u, vec3s v, float lower, float upper)
{
    pt_draw_arc(pen, PT_VEC3_ZERO, u, v, lower, pt_min(upper, lower + 2 * PT_PI));
    for (int end = 0; end < 2; ++end) {
        float sine = 0, cosine = 0;
        pt_sincos(end ? upper : lower, &sine, &cosine);
        pt_draw_line(pen, PT_VEC3_ZERO, pt_add_scaled(glms_vec3_scale(u, cosine), v, sine));
    }
}

/* The rim that the child's X may reach. */
static void draw_cone(pt_pen *pen, const pt_cone_limit *limit)
{
    vec3s last = PT_VEC3_ZERO;
    for (int i = 0; i <= PT_CIRCLE_SIDES; ++i) {
        float sine = 0, cosine = 0;
        pt_sincos((float)i * (2 * PT_PI / PT_CIRCLE_SIDES), &sine, &cosine);
        const pt_joint_angles angles = {0, limit->swing1_limit * cosine, limit->swing2_limit * sine};
        const vec3s next = pt_rotate(pt_rotation_of(angles), along(0, pen->marker_size));
        if (i > 0) {
            pt_draw_line(pen, last, next);
        }
        if (i > 0 && i % (PT_CIRCLE_SIDES / 4) == 0) {
            pt_draw_line(pen, PT_VEC3_ZERO, next);
        }
        last = next;
    }
}

static void draw_angular_limits(pt_pen *pen, const pt_joint_profile *profile, const uint32_t *motions)
{
    const float size = pen->marker_size;
    const pt_cone_limit *cone = &profile->cone_limit;
    if (motions[TWIST] == PT_MOTION_LIMITED) {
        pen->color = TWIST_COLOR;
        draw_fan(pen, along(1, size), along(2, size), profile->twist_limit.lower, profile->twist_limit.upper);
    }
    pen->color = SWING_COLOR;
    if (motions[SWING1] == PT_MOTION_LIMITED && motions[SWING2] == PT_MOTION_LIMITED) {
        draw_cone(pen, cone);
    } else if (motions[SWING1] == PT_MOTION_LIMITED) {
        draw_fan(pen, along(0, size), along(1, size), -cone->swing1_limit, cone->swing1_limit);
    } else if (motions[SWING2] == PT_MOTION_LIMITED) {
        draw_fan(pen, along(0, size), along(2, size), -cone->swing2_limit, cone->swing2_limit);
    }
}

/* One limited axis has a range, two have rings, and three have balls. */
static void draw_linear_limits(pt_pen *pen, const pt_linear_limit *limit, const uint32_t *motions)
{
    int axes[3] = {0}, count = 0;
    for (int axis = 0; axis < 3; ++axis) {
        axes[count] = axis;
        count += motions[axis] == PT_MOTION_LIMITED;
    }
    pen->color = LINEAR_COLOR;
    if (count == 1) {
        pt_draw_line(pen, along(axes[0], limit->lower), along(axes[0], limit->upper));
    }
    for (int end = 0; end < 2; ++end) {
        const float at = end ? limit->upper : limit->lower, mark = pen->marker_size / 4;
        if (count == 1) {
            pt_draw_circle(pen, along(axes[0], at), along(axes[0] + 1, mark), along(axes[0] + 2, mark));
        } else if (count == 2 && at > 0) {
            pt_draw_circle(pen, PT_VEC3_ZERO, along(axes[0], at), along(axes[1], at));
        } else if (count == 3 && at > 0) {
            pt_draw_ball(pen, PT_VEC3_ZERO, at);
        }
    }
}

static void draw_joint(pt_pen *pen, const pt_world_state *world, uint32_t joint, uint32_t subjects)
{
    const pt_joints *joints = &world->joints;
    const pt_joint_pose pose = pt_joint_measure(joints, &world->bodies, joint);
    const pt_motion *parent = &world->bodies.motions.items[pt_joint_body(joints, joint, 0)];
    const vec3s arm = pt_rotate(parent->rotation, joints->records.items[joint].parent_anchor);
    pen->frame = (pt_transform){glms_vec3_add(parent->center, arm), pose.parent_frame};
    pen->object = pt_world_handle(world, PT_KIND_JOINT, joint);
    if (!pt_pen_sees(pen, pen->frame.position)) {
        return;
    }
    if (subjects & PT_DRAW_JOINT_FRAMES) {
        pen->subject = PT_DRAW_JOINT_FRAMES;
        draw_axes(pen, PT_TRANSFORM_IDENTITY, pen->marker_size);
        draw_axes(pen, pose.relative, pen->marker_size / 2);
    }
    if (subjects & PT_DRAW_JOINT_LIMITS) {
        const pt_joint_style *style = pt_joint_style_of(joints, joint);
        uint32_t motions[6];
        pt_joint_motions(style->type, &style->profile, motions);
        pen->subject = PT_DRAW_JOINT_LIMITS;
        draw_angular_limits(pen, &style->profile, motions);
        draw_linear_limits(pen, &style->profile.linear_limit, motions);
    }
}

void pt_draw_joints(pt_pen *pen, const pt_world_state *world, uint32_t subjects)
{
    const pt_joints *joints = &world->joints;
    for (uint32_t joint = 0; joint < pt_slots_extent(&joints->graph.slots, 0); ++joint) {
        if (pt_slot_is_live(&joints->graph.slots, joint) && !joints->details.items[joint].broken) {
            draw_joint(pen, world, joint, subjects);
        }
    }
}
