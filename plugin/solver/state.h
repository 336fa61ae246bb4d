/* What the solver works out before it solves: assemblies, islands, groups and batches. All of it is
 * kept until a body wakes or sleeps or a contact or joint changes. */
#ifndef PT_SOLVER_STATE_H
#define PT_SOLVER_STATE_H

#include "solver/elimination.h"
#include "solver/solver.h"

/* A joint or a contact, ready for a batch. Its bodies are the group's slots, or PT_NONE for one
 * that a contact neither moves nor sees moving. */
typedef struct pt_item {
    uint32_t record;
    uint32_t slot[2];
    uint32_t features; /* A joint's plan's, or a contact's flags with its point count above them. */
} pt_item;

#define PT_POINT_COUNT_SHIFT 8U
/* A feature of any item one of whose bodies has a locked axis. */
#define PT_ITEM_LOCKS (1U << 31U)

/* A feature of a batch that holds several colours. */
#define PT_BATCH_ROUNDS (1U << 30U)

/* A body is its place in the assembly or, if it is not dynamic, this bit and its slot in the world. */
#define PT_IMMOVABLE (1U << 31U)

typedef struct pt_assembly_joint {
    pt_item item;
    uint32_t color;
} pt_assembly_joint;

/* Dynamic bodies that joints hold together. Both lists are in order of creation. */
typedef struct pt_assembly {
    uint32_t *bodies;
    pt_assembly_joint *joints;
    float *swing_ease; /* By body: its inverse moment of inertia across its joints' arms. */
    uint32_t body_count, joint_count;
    uint32_t features; /* Of all its joints. */
    size_t size;
    bool anchored; /* It has a joint to something that is not dynamic. */
    bool loose;    /* A small free tree of similar masses, such as a ragdoll. */
    bool within_fill_limit;
    bool needs_direct, direct; /* In this step: what it asks for, and what its island grants. */
    pt_elimination elimination;
} pt_assembly;

typedef struct pt_island_record {
    uint32_t first_body, body_count; /* In pt_solver.order. */
    uint32_t group;
    bool restless; /* It touches or is jointed to a kinematic body that moves. */
    bool has_drives;
    bool direct, kinematic;
} pt_island_record;

/* Items that are solved together, one in each lane. They are of one colour, unless all the joints of a
 * small group fit in one batch: it is then measured once, and solved in a round for each colour. */
typedef struct pt_batch {
    uint32_t first_item, item_count;
    uint32_t features;   /* Of all its items; for contacts, with the greatest point count. */
    uint32_t round_ends; /* A bit for the last lane of each round. */
    size_t offset;       /* Of its working data in the group's memory. */
} pt_batch;

typedef struct pt_range {
    uint32_t first, count;
} pt_range;

/* The bodies, joints and contacts of an island that the direct path solves as one matrix. */
typedef struct pt_system {
    /* In pt_solver.nodes: the group's slots of the dynamic bodies, then of immovable ones. */
    pt_range nodes;
    uint32_t dynamic_count;
    pt_range joints, contacts; /* In pt_solver.items, one after the other. */
    uint32_t first_ends;       /* In pt_solver.ends: the two nodes of each of those, or PT_NONE. */
    /* Its arrays belong to an assembly or the solver. Its links are the joints, then any contacts
     * that join two dynamic nodes. */
    pt_elimination elimination;
    uint32_t row_count; /* Pins aside. */
    uint32_t features;
    bool anchored;
    bool coupled; /* Iterative joints or contacts act on its bodies too. */
    size_t offset;
    bool looped; /* Its joints close a loop, so some rows may be redundant. */
    bool loose;  /* All of its assemblies are, so the next step may be iterative. */
} pt_system;

enum { PT_JOINT_ITEMS, PT_CONTACT_ITEMS, PT_ITEM_KINDS };

/* Islands that are solved together from load to store, in memory that stays in one core's cache.
 * Its slots are its own bodies, then copies of immovable bodies, then one still body for each batch. */
typedef struct pt_group {
    pt_range bodies; /* In pt_solver.order. */
    pt_range copies; /* In pt_solver.copies. */
    pt_range batches[PT_ITEM_KINDS];
    pt_range direct_batches;        /* The system's contacts, which are only prepared and stored. */
    pt_range colors[PT_ITEM_KINDS]; /* In pt_solver.colors, each a range of batches. */
    uint32_t system;                /* Or PT_NONE. */
    uint32_t lanes;
    uint32_t work; /* Bodies and items. */
    uint32_t joint_features;
    bool direct;
    bool shared;              /* Too large for one thread: all work on each of its colours. */
    bool kinematic;           /* Solved last, because the other groups copy where these bodies start. */
    size_t body_offset, size; /* Of the bodies' batches in its working memory, and of all of that. */
} pt_group;

typedef struct pt_solver_worker {
    _Alignas(PT_CACHE_LINE) PT_ARRAY(char) memory;
    uint32_t direct_solve_count, broken_count;
} pt_solver_worker;

struct pt_solver {
    const pt_allocator *allocator;
    pt_collision *collision;
    pt_bodies *bodies;
    pt_joints *joints;
    pt_path_choice path;
    bool stale;
    uint64_t edit_count;

    /* By body. */
    PT_ARRAY(pt_assembly *) assembly_of;
    pt_indices parent;    /* Toward its island's root. */
    pt_indices island_of; /* Valid for awake bodies, as are the next two. */
    pt_indices slot_of;
    pt_indices scratch;

    PT_ARRAY(pt_assembly *) assemblies; /* The awake ones. */
    PT_ARRAY(pt_island_record) islands;
    PT_ARRAY(pt_group) groups;
    pt_indices order, copies, nodes, ends;
    PT_ARRAY(pt_item) items;
    PT_ARRAY(pt_batch) batches;
    PT_ARRAY(pt_range) colors;
    PT_ARRAY(pt_system) systems;
    PT_ARRAY(float) swing_eases; /* Beside `nodes`. */
    PT_ARRAY(pt_elimination) eliminations;
    uint32_t eliminations_used;

    /* By group, colour and kind. A joint's value is its assembly's place and its own; a contact's is
     * its place in the active list. */
    pt_keyed_list sorted[PT_ITEM_KINDS];
    pt_keyed_list ordering;
    pt_indices found;
    pt_eliminator eliminator;
    pt_solver_worker *workers;
    pt_solver_report report;
};

/* assembly.c. Each `bool` in this header is false when memory ran out. */
bool pt_assembly_build(pt_solver *solver, uint32_t body);
/* Whether the assembly takes the direct path in this step. */
bool pt_assembly_needs_direct(const pt_solver *solver, const pt_assembly *assembly);

/* islands.c. Builds the missing assemblies too. */
bool pt_find_islands(pt_solver *solver);

/* schedule.c */
bool pt_schedule(pt_solver *solver);
/* Puts a list whose values are places in the active list in an order that only those contacts decide. */
void pt_order_contacts(const pt_solver *solver, pt_keyed_list *list);
/* Each may add copies to the group, which must be the last so far to have got any. */
pt_item pt_joint_item(pt_solver *solver, pt_group *group, const pt_assembly *assembly, uint32_t index);
pt_item pt_contact_item(pt_solver *solver, pt_group *group, const pt_active_contact *contact);

/* system.c. Takes the group's direct joints, and the contacts that go into the matrix with them, out
 * of the two lists, whose values are as in pt_solver.sorted. */
bool pt_plan_system(pt_solver *solver, pt_group *group, pt_keyed *entries[PT_ITEM_KINDS],
                    uint32_t counts[PT_ITEM_KINDS]);

#endif
