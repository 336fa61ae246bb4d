/* The server's own calls: the tick, and the end of an object's life. */
#include "server/objects.h"

gd_class gd_server_class = {
    .name = "PintlePhysicsServer3D",
    .parent = "PhysicsServer3DExtension",
    .help = "The PhysicsServer3D, when Pintle is the physics engine.",
    .internal = true,
    .virtuals = gd_server_virtuals,
};

gd_object *gd_server;
void (*gd_on_joint_broke)(gd_joint *joint);

static gd_rids active_spaces;
static bool paused, flushing;

float gd_tick_length(void)
{
    return 1 / (float)gd_Engine_get_physics_ticks_per_second(gd_singleton("Engine"));
}

void gd_space_set_active(gd_space *space, bool active)
{
    if (active && !space->active) {
        GD_APPEND(active_spaces, space->header.rid);
    } else if (!active) {
        GD_REMOVE(active_spaces, space->header.rid)
    }
    space->active = active;
}

bool gd_space_is_active(gd_space *space)
{
    return space->active;
}

void gd_set_active(bool active)
{
    paused = !active;
}

/* A time scale of 0 gives steps that are too short to take. */
void gd_step(float step)
{
    for (uint32_t i = 0; i < active_spaces.count && !paused && step >= 1e-6F; ++i) {
        gd_space *space = gd_find(active_spaces.items[i], GD_KIND_SPACE);
        if (space->driver) {
            space->drive(space->driver, fminf(step, 1));
        } else {
            gd_space_step(space, fminf(step, 1));
        }
    }
}

void gd_flush_queries(void)
{
    flushing = true;
    for (uint32_t i = 0; i < active_spaces.count && !paused; ++i) {
        gd_space_flush(gd_find(active_spaces.items[i], GD_KIND_SPACE));
    }
    flushing = false;
}

bool gd_is_flushing_queries(void)
{
    return flushing;
}

int64_t gd_get_process_info(int64_t what)
{
    int64_t total = 0;
    GD_EACH (rid, active_spaces) {
        pt_world_statistics statistics = {.struct_size = sizeof statistics};
        PT(world.statistics, ((gd_space *)gd_find(*rid, GD_KIND_SPACE))->world, &statistics);
        total += what == GD_INFO_ACTIVE_OBJECTS    ? statistics.awake_body_count
                 : what == GD_INFO_COLLISION_PAIRS ? statistics.pair_count
                                                   : statistics.island_count;
    }
    return total;
}

void gd_free_rid(gd_rid rid)
{
    gd_space *space = gd_find(rid, GD_KIND_SPACE);
    gd_body *body = gd_find(rid, GD_KIND_BODY);
    gd_shape *shape = gd_find(rid, GD_KIND_SHAPE);
    gd_joint *joint = gd_find(rid, GD_KIND_JOINT);
    if (space && space->busy) {
        gd_error("free_rid: a space cannot be freed from one of its own callbacks");
    } else if (space) {
        gd_space_free(space);
    } else if (body) {
        gd_body_free(body);
    } else if (shape) {
        gd_shape_free(shape);
    } else if (joint) {
        gd_joint_free(joint);
    } else {
        gd_error("free_rid: that RID is not one of the physics server's");
    }
}

/* Frees what scripts have left. A space's surroundings go with it. */
void gd_finish(void)
{
    uint32_t cursor = 0;
    for (gd_header *object = NULL; (object = gd_next_object(&cursor));) {
        const gd_area *area = object->kind == GD_KIND_BODY ? ((gd_body *)object)->area : NULL;
        if (!area || !area->surrounds) {
            gd_free_rid(object->rid);
        }
    }
    gd_joints_close();
    gd_registry_close();
    free(active_spaces.items);
    active_spaces = (gd_rids){0};
    gd_server = NULL;
}

/* A step is over when it returns, so there is no thread to start or to wait for. */
void gd_init(void)
{
}

void gd_sync(void)
{
}

void gd_end_sync(void)
{
}
