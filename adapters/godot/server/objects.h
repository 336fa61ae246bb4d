/* What Godot's RIDs stand for. Each object keeps what Godot told it, so that it can leave one world and enter another.
 */
#ifndef GD_SERVER_OBJECTS_H
#define GD_SERVER_OBJECTS_H

#include "engine/classes.h"
#include "engine/transform.h"

#include <sys/queue.h>

enum { GD_KIND_SHAPE, GD_KIND_SPACE, GD_KIND_BODY, GD_KIND_JOINT };

/* The first member of every object. */
typedef struct gd_header {
    gd_rid rid;
    uint32_t kind;
} gd_header;

typedef PT_LIST(gd_rid) gd_rids;
typedef PT_LIST(gd_body *) gd_bodies;

/* A shape on a body. */
typedef struct gd_placement {
    gd_shape *shape;
    gd_body *body;
    gd_transform transform;
    bool disabled;
    LIST_ENTRY(gd_placement) link;
} gd_placement;

struct gd_shape {
    gd_header header;
    int64_t type;
    gd_variant data;
    float margin, bias;
    /* From `data`. A separation ray's length is twice its half height. */
    pt_shape_settings settings;
    gd_transform offset;
    bool slide_on_slope;
    pt_geometry geometries[2][2]; /* By whether it must be convex, and whether it is mirrored. Built on first use. */
    LIST_HEAD(, gd_placement) placements;
};

typedef struct gd_contact {
    vec3s position, normal, impulse, velocity;
    vec3s other_position, other_velocity;
    gd_rid other;
    uint64_t other_id;
    int32_t shape, other_shape;
    float separation;
} gd_contact;

/* A shape of a body or another area that is in a shape of an area. */
typedef struct gd_overlap {
    gd_rid other;
    pt_body handle;
    uint32_t places[2]; /* The plugin's numbers for the area's shape and the other's. */
    bool ended, of_area, reviewed;
    /* What the monitor was last told. */
    bool reported;
    uint64_t other_id;
    int32_t shapes[2];
} gd_overlap;

typedef struct gd_area {
    gd_variant parameters[GD_AREA_PARAM_WIND_ATTENUATION_FACTOR + 1];
    gd_space *surrounds; /* The space whose defaults it holds, or NULL. */
    bool monitorable;
    gd_variant monitors[2]; /* Of bodies, and of areas. */
    PT_LIST(gd_overlap) overlaps;
} gd_area;

/* Gravity, linear damping and angular damping. A damping is its vector's x. */
enum { GD_GRAVITY, GD_LINEAR_DAMP, GD_ANGULAR_DAMP, GD_INFLUENCES };

/* A space keeps these sets of its bodies, so that a step visits only those that need it. */
enum { GD_MEMBERS, GD_STALE, GD_FORCED, GD_REPORTERS, GD_AREAS, GD_INFLUENCED, GD_SETS };

/* A body, or with `area` an area. */
struct gd_body {
    gd_header header;
    gd_space *space;
    pt_body handle;
    uint64_t instance_id;
    uint64_t edition; /* Counts changes to its settings and shapes. */
    gd_area *area;
    uint32_t places[GD_SETS]; /* In each set, counting from 1. */

    gd_transform transform;
    vec3s scale;
    pt_body_state state;
    vec3s surface_velocity, surface_spin; /* The "constant velocities" of a body that is not rigid. */
    bool sleeping, queued;
    gd_variant sync_callback, force_callback, force_data;
    gd_instance *direct_state;
    gd_variant direct_state_value;

    int64_t mode;
    uint32_t layer, mask, locks, user_flags;
    float numbers[GD_BODY_PARAM_MAX]; /* The parameters that are not vectors. */
    vec3s inertia, center_of_mass;
    vec3s constant_force, constant_torque;
    float priority, depth_threshold;
    bool custom_center, can_sleep, continuous, omit_forces, pickable;
    bool shapes_stale;
    uint32_t net_id; /* 0 unless it is replicated. */
    uint32_t replication_mode;
    bool has_own_mode;

    /* From the plugin, on first use. */
    bool mass_known;
    vec3s local_center;
    mat3s inverse_inertia;

    /* Of the areas that it is in, and then the space. */
    vec3s influences[GD_INFLUENCES], gathered[GD_INFLUENCES];
    uint32_t settled; /* A bit for each influence that an area has replaced. */
    uint64_t visit;
    bool slept_through_step;

    PT_LIST(gd_placement *) placements;
    PT_LIST(int32_t) shape_numbers; /* Godot's number for each shape that the plugin has. */
    gd_rids exceptions, excepted_by;
    PT_LIST(gd_joint *) joints;
    uint32_t max_contacts;
    PT_LIST(gd_contact) contacts;
};

struct gd_space {
    gd_header header;
    pt_world world;
    bool active, overlaps_changed;
    bool busy;    /* It is calling its nodes. */
    bool showing; /* They are only being shown a restored state, so their pushes are not taken. */
    float step;
    float parameters[GD_SPACE_PARAM_SOLVER_ITERATIONS + 1];
    uint32_t debug_contacts;
    uint64_t visit;
    gd_body *surroundings; /* The area that holds the default gravity and damping. */
    gd_instance *direct_state;
    /* A replicator, or NULL. It takes the automatic steps in the server's place. */
    gd_instance *driver;
    void (*drive)(gd_instance *driver, float step);
    uint64_t arrivals; /* Counts the bodies and joints that its world has been given. */
    pt_shape_settings shape_defaults;
    pt_move_settings move_defaults;
    pt_index by_handle; /* Each body's slot in the registry, plus 1. */
    gd_bodies sets[GD_SETS];
    gd_rids moved, broken; /* Since the last flush. */
    PT_LIST(pt_body) moved_handles;
    PT_LIST(pt_body_state) moved_states;
    PT_LIST(pt_event) events;
};

enum { GD_MAX_JOINT_PARTS = 4 };

/* One of the plugin's joints. */
typedef struct gd_joint_part {
    uint32_t type;
    gd_transform frames[2];
    pt_joint_profile profile;
} gd_joint_part;

struct gd_joint {
    gd_header header;
    int64_t type, priority;
    gd_body *bodies[2]; /* The parent, which is NULL for the world, and the child. */
    gd_transform frames[2];
    float parameters[3][GD_G6DOF_JOINT_MAX];
    bool flags[3][GD_G6DOF_JOINT_FLAG_MAX];
    bool disable_collision, stale, broken;
    bool swapped; /* Godot's body A is the child. */
    bool break_wanted;
    uint64_t edition;
    float break_force, break_torque;
    vec3s breaking_force, breaking_torque;
    pt_joint handles[GD_MAX_JOINT_PARTS];
    pt_joint replicated; /* The handle that a replicator has. */
    uint32_t handle_count, sent_type;
    gd_transform sent_frames[GD_MAX_JOINT_PARTS][2];
    /* A joint of Pintle's own has a node, which links its bodies when it has none and describes it. */
    gd_instance *node;
    void (*link)(gd_instance *node);
    bool (*describe)(gd_instance *node, gd_joint_part *part);
};

/* registry.c. Any thread may make or free a shape, or a body that is in no space. */
void *gd_register(uint32_t kind, size_t size);
void gd_unregister(gd_header *object);
/* NULL unless the RID is live and of that kind. */
void *gd_find(gd_rid rid, uint32_t kind);
/* Each object in turn, then NULL. `cursor` starts at 0. */
gd_header *gd_next_object(uint32_t *cursor);
gd_header *gd_object_in(uint32_t slot);
void gd_registry_close(void);
void gd_lock(void);
void gd_unlock(void);
/* These log that `call` got a bad RID. A space's RID also names its surroundings. */
gd_shape *gd_need_shape(gd_rid rid, const char *call);
gd_space *gd_need_space(gd_rid rid, const char *call);
gd_body *gd_need_area(gd_rid rid, const char *call);
gd_body *gd_need_body(gd_rid rid, const char *call);
gd_joint *gd_need_joint(gd_rid rid, const char *call);
/* Logs an index that is not below `count`. */
bool gd_check_index(int64_t index, int64_t count, const char *what);

/* Defines the server's setter and getter of a member, and what follows a change. */
#define GD_ACCESSORS(Owner, type, member, setter, getter, changed) \
    void setter(Owner *self, type value) \
    { \
        if (self->member != (__typeof__(self->member))value) { \
            self->member = value; \
            changed(self); \
        } \
    } \
    type getter(Owner *self) \
    { \
        return self->member; \
    }
#define GD_NO_EFFECT (void)

/* shape.c. False if there is nothing to collide with. */
bool gd_shape_describe(gd_shape *shape, const gd_space *space, const gd_transform *transform, bool convex,
                       pt_shape_settings *settings);
void gd_shape_free(gd_shape *shape);

/* placements.c */
void gd_body_change_shapes(gd_body *body);
void gd_body_send_shapes(gd_body *body);
/* Godot's number for the plugin's shape. */
int32_t gd_shape_number(const gd_body *body, uint32_t place);

/* body.c */
gd_body *gd_body_new(void);
void gd_body_free(gd_body *body);
/* Puts the body in its space's set, or takes it out. */
void gd_body_list(gd_body *body, uint32_t set, bool listed);
void gd_body_list_if_forced(gd_body *body);
void gd_body_change(gd_body *body);
/* Brings the plugin up to date with the body. */
void gd_body_commit(gd_body *body);
/* Gives a body of a space a new body in its world. */
void gd_body_enter(gd_body *body);
bool gd_are_excepted(const gd_body *a, const gd_body *b);
static inline bool gd_is_rigid(const gd_body *body)
{
    return body->mode >= GD_BODY_MODE_RIGID;
}

/* body_motion.c */
/* Asks the plugin. */
bool gd_body_sleeps(const gd_body *body);
void gd_body_take_state(gd_body *body, const pt_body_state *state);
/* At a point in world space. */
vec3s gd_body_velocity_at(gd_body *body, vec3s point);
void gd_body_report(gd_body *body);
extern gd_class gd_body_state_class;

/* contacts.c */
void gd_body_gather_contacts(gd_body *body);

/* area.c */
gd_body *gd_area_new(void);
void gd_area_free(gd_area *area);
/* Whether anything needs to know what is in it. */
bool gd_area_senses(const gd_body *body);
void gd_area_forget_overlaps(gd_body *body);
void gd_area_note(const pt_event *event);
void gd_area_report(gd_rid rid);

/* influences.c */
bool gd_area_overrides(const gd_body *area);
void gd_space_take_surroundings(gd_space *space);
void gd_space_push_bodies(gd_space *space);
/* Whether the world's gravity is not the body's. */
bool gd_has_own_gravity(const gd_body *body);

/* space.c */
void gd_space_free(gd_space *space);
bool gd_any_space_is_busy(void);
void gd_space_commit(gd_space *space);
void gd_space_step(gd_space *space, float step);
/* Tells the nodes what has happened since the last flush. */
void gd_space_flush(gd_space *space);
void gd_space_queue(gd_body *body);
void gd_body_set_handle(gd_body *body, pt_body handle);
/* NULL unless the handle is of one of the space's bodies. */
gd_body *gd_space_body(const gd_space *space, pt_body handle);
extern gd_class gd_space_state_class;

/* joint.c */
void gd_joint_connect(gd_joint *joint, gd_body *parent, gd_body *child, const gd_transform frames[2]);
void gd_joint_change(gd_joint *joint);
/* Takes it out of the plugin until the next commit. */
void gd_joint_withdraw(gd_joint *joint);
void gd_joint_free(gd_joint *joint);
void gd_joints_commit(void);
void gd_joints_close(void);
/* These two take NULL. */
void gd_joint_break(gd_joint *joint);
/* The load on the child, summed over its parts. The rest is the first part's. */
pt_joint_state gd_joint_read(const gd_joint *joint);

/* stock_joints.c. Gives how many parts there are. */
uint32_t gd_stock_joint_parts(const gd_joint *joint, gd_joint_part parts[GD_MAX_JOINT_PARTS]);

/* server.c */
extern gd_class gd_server_class;
/* NULL unless Pintle is the physics engine. */
extern gd_object *gd_server;
/* Hears of each joint that broke, during a flush. */
extern void (*gd_on_joint_broke)(gd_joint *joint);
/* In seconds. */
float gd_tick_length(void);

#endif
