/* Fixed steps from frame times, and the poses to draw between them. */
#include "graph/graph.h"

#include <math.h>
#include <string.h>

pt_result pt_scene_set_clock(pt_scene *scene, const pt_scene_clock *clock)
{
    uint32_t root = 0;
    PT_CHECK(pt_scene_begin(scene, 0, &root));
    PT_CHECK(pt_scene_require(scene, clock, "clock"));
    if (clock->step != 0 && !(clock->step >= 1e-6F && clock->step <= 1)) {
        return pt_report_add(&scene->report, PT_ERROR_ARGUMENT, "step is %g; it must be from 1e-6 to 1", clock->step);
    }
    scene->clock = *clock;
    scene->clock.step = clock->step != 0 ? clock->step : 1.0F / 60;
    scene->clock.max_steps = clock->max_steps ? clock->max_steps : 4;
    return PT_OK;
}

/* After a restore, any actor may be somewhere else than where it was last drawn. */
static pt_result redraw_all(pt_scene *scene)
{
    if (!PT_LIST_RESERVE(scene->moving, scene->nodes.count)) {
        return pt_report_memory(&scene->report);
    }
    scene->moving.count = 0;
    for (uint32_t node = 0; node < scene->nodes.count; ++node) {
        pt_node *own = &scene->nodes.items[node];
        own->flags &= ~(PT_NODE_MOVING | PT_NODE_MOVED);
        if (own->body) {
            own->earlier = own->latest = pt_transform_pose(pt_node_pose(scene, node));
            own->flags |= PT_NODE_MOVING;
            scene->moving.items[scene->moving.count++] = pt_node_object(scene, node);
        }
    }
    scene->rewound = false;
    return PT_OK;
}

static pt_result note_moves(pt_scene *scene)
{
    uint32_t count = 0;
    PT_CHECK(PT_SCENE_CALL(scene, body.moved, scene->world, NULL, NULL, 0, &count));
    if (!PT_LIST_RESERVE(scene->stepped_bodies, count) || !PT_LIST_RESERVE(scene->stepped_states, count) ||
        !PT_LIST_RESERVE(scene->moving, (size_t)scene->moving.count + count)) {
        return pt_report_memory(&scene->report);
    }
    PT_CHECK(PT_SCENE_CALL(scene, body.moved, scene->world, scene->stepped_bodies.items, scene->stepped_states.items,
                           count, &count));
    for (uint32_t i = 0; i < scene->moving.count; ++i) {
        pt_node *own = &scene->nodes.items[pt_node_of(scene, scene->moving.items[i])];
        own->earlier = own->latest;
        own->flags &= ~PT_NODE_MOVED;
    }
    for (uint32_t i = 0; i < count; ++i) {
        const uint32_t node = pt_node_owning(scene, scene->stepped_bodies.items[i]);
        pt_node *own = &scene->nodes.items[node];
        if (!node) {
            continue;
        }
        if (!(own->flags & PT_NODE_MOVING)) {
            scene->moving.items[scene->moving.count++] = pt_node_object(scene, node);
        }
        own->flags |= PT_NODE_MOVING | PT_NODE_MOVED;
        memcpy(own->latest.position, scene->stepped_states.items[i].position, sizeof own->latest.position);
        memcpy(own->latest.rotation, scene->stepped_states.items[i].rotation, sizeof own->latest.rotation);
    }
    return PT_OK;
}

/* An actor that has stopped is handed back once more, at its resting pose. */
static pt_result blend_poses(pt_scene *scene, pt_frame *frame)
{
    if (!PT_LIST_RESERVE(scene->drawn, scene->moving.count) ||
        !PT_LIST_RESERVE(scene->drawn_poses, scene->moving.count)) {
        return pt_report_memory(&scene->report);
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < scene->moving.count; ++i) {
        const pt_object object = scene->moving.items[i];
        pt_node *own = &scene->nodes.items[pt_node_of(scene, object)];
        if (!own->body) {
            continue;
        }
        pt_pose *pose = &scene->drawn_poses.items[frame->moved_count];
        scene->drawn.items[frame->moved_count++] = object;
        if (own->flags & PT_NODE_MOVED) {
            const pt_transform from = pt_transform_from(own->earlier.position, own->earlier.rotation);
            const pt_transform to = pt_transform_from(own->latest.position, own->latest.rotation);
            *pose = pt_transform_pose(pt_transform_blend(from, to, frame->blend));
            scene->moving.items[kept++] = object;
        } else {
            *pose = own->latest;
            own->flags &= ~PT_NODE_MOVING;
        }
    }
    scene->moving.count = kept;
    frame->moved = scene->drawn.items;
    frame->poses = scene->drawn_poses.items;
    return PT_OK;
}

static pt_result step_once(pt_scene *scene, uint32_t steps_left, bool with_poses)
{
    if (scene->clock.before_step) {
        scene->clock.before_step(scene, scene->clock.user);
    }
    PT_CHECK(scene->driven.count ? pt_scene_drive(scene, steps_left) : PT_OK);
    PT_CHECK(PT_SCENE_CALL(scene, world.step, scene->world, scene->clock.step));
    PT_CHECK(with_poses ? note_moves(scene) : PT_OK);
    return pt_scene_deliver(scene);
}

static pt_result begin_frame(pt_scene *scene)
{
    uint32_t root = 0;
    PT_CHECK(pt_scene_begin_reading(scene, 0, &root));
    return scene->stepping ? pt_report_add(&scene->report, PT_ERROR_STATE, "a callback cannot step its scene") : PT_OK;
}

static pt_result run_steps(pt_scene *scene, uint32_t steps, bool with_poses, pt_frame *frame)
{
    pt_result result = PT_OK;
    scene->messages.count = 0;
    scene->stepping = true;
    for (uint32_t left = steps; left && result == PT_OK; --left) {
        result = step_once(scene, left, with_poses);
    }
    scene->stepping = false;
    *frame = (pt_frame){.steps = steps, .message_count = scene->messages.count, .messages = scene->messages.items};
    return result;
}

pt_result pt_scene_step(pt_scene *scene, pt_frame *frame)
{
    pt_frame unread;
    PT_CHECK(begin_frame(scene));
    return run_steps(scene, 1, false, frame ? frame : &unread);
}

pt_result pt_scene_advance(pt_scene *scene, double seconds, pt_frame *frame)
{
    PT_CHECK(begin_frame(scene));
    if (!isfinite(seconds) || seconds < 0) {
        return pt_report_add(&scene->report, PT_ERROR_ARGUMENT, "seconds is %g; it must be 0 or more", seconds);
    }
    PT_CHECK(scene->rewound ? redraw_all(scene) : PT_OK);
    /* The slack lets a frame of 1/60 s in a double pay for a step of 1/60 s in a float. */
    const double step = scene->clock.step;
    const double owed = (scene->unspent + seconds) / step;
    const double due = floor(owed + 1e-4);
    const double rest = owed - due > 0 ? owed - due : 0;
    scene->unspent = rest * step;
    pt_frame unread;
    const uint32_t steps = due < scene->clock.max_steps ? (uint32_t)due : scene->clock.max_steps;
    PT_CHECK(run_steps(scene, steps, true, frame ? frame : &unread));
    if (!frame) {
        return PT_OK;
    }
    frame->blend = (float)rest;
    return blend_poses(scene, frame);
}
