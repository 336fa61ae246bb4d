/* Godot's values, as a single-precision 64-bit build lays them out. */
#ifndef GD_ENGINE_TYPES_H
#define GD_ENGINE_TYPES_H

/* Godot aligns a quaternion like a float. */
#define CGLM_ALL_UNALIGNED
#include <cglm/struct.h>
#include <gdextension_interface.h>
#include <stdbool.h>

#define GD_TYPE(NAME) GDEXTENSION_VARIANT_TYPE_##NAME

typedef uint64_t gd_rid;
typedef struct gd_object gd_object;
typedef struct gd_name_data *gd_name;
typedef struct gd_string_data *gd_string;
typedef struct gd_path_data *gd_path;
typedef struct gd_array_data *gd_array;

typedef struct gd_basis {
    vec3s rows[3];
} gd_basis;

typedef struct gd_transform {
    gd_basis basis;
    vec3s origin;
} gd_transform;

typedef struct gd_bounds {
    vec3s position, size;
} gd_bounds;

/* Each of these three is empty when zeroed. */
typedef struct gd_variant {
    uint64_t opaque[3];
} gd_variant;

typedef struct gd_callable {
    uint64_t opaque[2];
} gd_callable;

typedef struct gd_packed {
    uint64_t opaque[2];
} gd_packed;

typedef struct gd_virtual {
    const char *name;
    uint32_t hash; /* Of its signature; 0 takes any. */
    void (*call)(void *self, const void *const *args, void *result);
} gd_virtual;

typedef struct gd_shape gd_shape;
typedef struct gd_space gd_space;
typedef struct gd_body gd_body;
typedef struct gd_joint gd_joint;

#endif
