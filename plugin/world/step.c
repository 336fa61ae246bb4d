#include "world/bodies.h"
#include "world/events.h"
#include "world/joints.h"

#include <string.h>

/* Below this, starting other threads costs more than they save. */
enum { FEWEST_PARALLEL_BODIES = 300 };

typedef struct step_job {
    pt_world_state *world;
    float dt;
    bool done;
} step_job;

/* All that can run out of memory comes before any body moves. */
static bool prepare(pt_world_state *world, pt_team *team, float dt)
{
    pt_collision *collision = &world->collision;
    collision->contacts_created = collision->contacts_pruned = collision->pairs_pruned = 0;
    if (world->host_supplies && !pt_collision_take_supplied(collision, world->supplied.items, world->supplied.count)) {
        return false;
    }
    pt_world_head_for_targets(world, dt);
    pt_world_spread_waking(world);
    if (world->bodies.velocities_changed || dt != collision->look_ahead) {
        pt_collision_look_ahead(collision, team, dt);
    }
    if (!pt_collision_find_pairs(collision, team) || !pt_collision_update_contacts(collision, team)) {
        return false;
    }
    pt_world_spread_waking(world);
    world->contacts_reused = collision->active.count - pt_min_u32(collision->contacts_created, collision->active.count);
    return pt_world_reserve_contact_events(world) && pt_world_reserve_events(world, pt_world_joint_event_room(world)) &&
           pt_world_prepare_joints(world) && pt_world_note_rotations(world);
}

static void note_moved(pt_world_state *world)
{
    world->moved.count = world->bodies.awake.count;
    memcpy(world->moved.items, world->bodies.awake.items, world->moved.count * sizeof *world->moved.items);
    world->moved_serial = world->bodies.next_serial;
}

static void finish(pt_world_state *world, pt_team *team, float dt)
{
    world->solved = *pt_solver_last_report(world->solver);
    pt_world_arrive_at_targets(world);
    pt_world_stop_escapes(world);
    pt_world_finish_joints(world);
    pt_world_report_contacts(world);
    pt_world_answer_supplied(world);
    note_moved(world);
    pt_world_sleep_islands(world, dt);
    pt_collision_look_ahead(&world->collision, team, dt);
    pt_world_sense(world);
}

static void lead(pt_team *team, void *data)
{
    step_job *job = data;
    job->done = prepare(job->world, team, job->dt) && pt_solver_step(job->world->solver, team, job->dt);
    if (job->done) {
        finish(job->world, team, job->dt);
    }
}

bool pt_world_step(pt_world_state *world, float dt)
{
    step_job job = {world, dt, false};
    world->events.count = world->moved.count = 0;
    world->events_promised = 0;
    ++world->epoch;
    atomic_store_explicit(&world->stepping, true, memory_order_relaxed);
    pt_team_run(world->runtime, world->bodies.awake.count >= FEWEST_PARALLEL_BODIES, lead, &job);
    atomic_store_explicit(&world->stepping, false, memory_order_relaxed);
    world->epoch -= !job.done;
    return job.done;
}
