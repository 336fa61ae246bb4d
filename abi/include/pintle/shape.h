/* The shapes of a body. A description is a plain value, which the body copies. */
#ifndef PINTLE_SHAPE_H
#define PINTLE_SHAPE_H

#include "base.h"

/* A plane is solid below its own y = 0, and has no mass. A mesh or height field is a surface with no
 * inside, for static and kinematic bodies. */
enum {
    PT_SHAPE_SPHERE,
    PT_SHAPE_CAPSULE,
    PT_SHAPE_BOX,
    PT_SHAPE_CYLINDER,
    PT_SHAPE_HULL,
    PT_SHAPE_PLANE,
    PT_SHAPE_MESH,
    PT_SHAPE_HEIGHT_FIELD
};

/* How two surfaces' frictions, or restitutions, give the contact's. Of their two rules the later wins. */
enum {
    /* A shape takes its body's rule. With no rule at all, frictions take their geometric mean and
     * restitutions their maximum. */
    PT_COMBINE_DEFAULT,
    PT_COMBINE_GEOMETRIC_MEAN,
    PT_COMBINE_AVERAGE,
    PT_COMBINE_MINIMUM,
    PT_COMBINE_MULTIPLY,
    PT_COMBINE_MAXIMUM,
    PT_COMBINE_SUM,
    PT_COMBINE_SUBTRACT, /* The other's less its own, as a cushion takes away bounce; 0 if both subtract. */
    PT_COMBINE_OVERRIDE  /* Its own; the greater if both override. */
};

/* Field table "shape". In an array, the first one's struct_size is the stride. */
typedef struct pt_shape_settings {
    uint32_t struct_size;
    uint32_t type;
    float radius;      /* sphere, capsule, cylinder */
    float half_height; /* capsule, cylinder: of the straight part, along Y */
    float half_extents[3];
    float position[3]; /* In the body's frame. */
    float rotation[4];
    float density;
    float friction;    /* Negative: the body's. */
    float restitution; /* Negative: the body's. */
    /* Along the shape's own axes; a sphere, capsule or cylinder must stay round. A shape without geometry
     * reads back with its sizes scaled, and 1 here. */
    float scale[3];
    pt_geometry geometry; /* hull, mesh, height field: from pt_geometry_api. */
    uint32_t friction_combine, restitution_combine;
} pt_shape_settings;

#endif
