/* A world as lines, for a host to draw. Any thread may call this between steps. */
#ifndef PINTLE_DEBUG_H
#define PINTLE_DEBUG_H

#include "base.h"

enum {
    PT_DRAW_SHAPES = 1U << 0U,       /* Grey: static. Blue: kinematic. Yellow: awake. Green: asleep. */
    PT_DRAW_CONTACTS = 1U << 1U,     /* The normal at each point. Red: it carries load. White: it does not. */
    PT_DRAW_JOINT_FRAMES = 1U << 2U, /* X red, Y green and Z blue; the child's are half as long as the parent's. */
    PT_DRAW_JOINT_LIMITS = 1U << 3U, /* Orange: twist. Cyan: swing. Magenta: linear. */
    PT_DRAW_ALL = 15U
};

/* In world space. This record never grows. */
typedef struct pt_line {
    float from[3], to[3];
    uint32_t color;   /* 0xRRGGBB */
    uint32_t subject; /* One PT_DRAW_ bit. */
    pt_handle object; /* The body, contact or joint. */
} pt_line;

/* Zeroed, with its size and subjects set, it draws the whole world. */
typedef struct pt_drawing {
    uint32_t struct_size;
    uint32_t subjects; /* PT_DRAW_ bits. */
    float marker_size; /* The length of axes and normals, and the radius of limits. 0: 0.2 m. */
    /* With a range above 0, only what comes within that of the centre along every axis. */
    float center[3], range;
} pt_drawing;

#define PT_DEBUG_API "pintle.debug"
#define PT_DEBUG_REVISION 1U
typedef struct pt_debug_api {
    uint32_t struct_size;

    /* Copies up to `capacity` lines and gives how many there are in all. `lines` may be NULL, and a NULL
     * `drawing` is everything. Disabled bodies and broken joints are left out. */
    pt_result (*draw)(pt_context *context, pt_world world, const pt_drawing *drawing, pt_line *lines, uint32_t capacity,
                      uint32_t *count);
} pt_debug_api;

#endif
