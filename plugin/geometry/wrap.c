#include "geometry/wrap.h"

static pt_wrap_face make_face(const pt_wrap *wrap, uint8_t a, uint8_t b, uint8_t c)
{
    const dvec3 area = d3_area(wrap->points[a], wrap->points[b], wrap->points[c]);
    return (pt_wrap_face){area,
                          d3_dot(area, wrap->points[a]),
                          1 / sqrt(d3_dot(area, area) + DBL_MIN),
                          {a, b, c},
                          (uint8_t)wrap->point_count};
}

void pt_wrap_begin(pt_wrap *wrap)
{
    wrap->point_count = wrap->slot_count = 4;
    const pt_wrap_face trial = make_face(wrap, 0, 1, 2);
    const uint8_t b = pt_wrap_height(&trial, wrap->points[3]) > 0 ? 2 : 1, c = 3 - b;
    wrap->faces[0] = make_face(wrap, 0, b, c);
    wrap->faces[1] = make_face(wrap, b, 0, 3);
    wrap->faces[2] = make_face(wrap, c, b, 3);
    wrap->faces[3] = make_face(wrap, 0, c, 3);
}

/* The edges of the faces that see a point, less those that two of them share. */
typedef struct horizon {
    uint32_t count;
    uint8_t edges[3 * PT_MAX_HULL_FACES][2];
} horizon;

static void add_or_cancel(horizon *rim, uint8_t tail, uint8_t head)
{
    for (uint32_t i = 0; i < rim->count; ++i) {
        if (rim->edges[i][0] == head && rim->edges[i][1] == tail) {
            memmove(rim->edges[i], rim->edges[--rim->count], sizeof rim->edges[i]);
            return;
        }
    }
    rim->edges[rim->count][0] = tail;
    rim->edges[rim->count++][1] = head;
}

bool pt_wrap_add(pt_wrap *wrap, dvec3 point)
{
    horizon rim;
    rim.count = 0;
    uint8_t free_slots[PT_MAX_HULL_FACES];
    uint32_t free_count = 0;
    for (uint32_t slot = 0; slot < wrap->slot_count; ++slot) {
        const pt_wrap_face *face = &wrap->faces[slot];
        if (!face->born || pt_wrap_height(face, point) > 0) {
            free_slots[free_count++] = (uint8_t)slot;
            for (int k = 0; k < 3 && face->born; ++k) {
                add_or_cancel(&rim, face->corners[k], face->corners[(k + 1) % 3]);
            }
        }
    }
    if (!rim.count || wrap->point_count == PT_MAX_HULL_VERTICES ||
        wrap->slot_count - free_count + rim.count > PT_MAX_HULL_FACES) {
        return false;
    }
    for (uint32_t i = 0; i < free_count; ++i) {
        wrap->faces[free_slots[i]].born = 0;
    }
    const uint8_t apex = (uint8_t)wrap->point_count++;
    wrap->points[apex] = point;
    for (uint32_t i = 0; i < rim.count; ++i) {
        const uint32_t slot = i < free_count ? free_slots[i] : wrap->slot_count++;
        wrap->faces[slot] = make_face(wrap, rim.edges[i][0], rim.edges[i][1], apex);
    }
    return true;
}
