/* Sweeps a convex shape against each triangle near its path, and merges what they give. */
#include "collision/sweep.h"
#include "geometry/facet.h"
#include "geometry/merge.h"

typedef struct surface_sweep {
    pt_vicinity vicinity;
    pt_encounter encounter; /* In the vicinity's frame, with the surface as A. */
    pt_clearance clearance;
    pt_merge merge;
} surface_sweep;

static void sweep_facet(void *user, const pt_facet *facet)
{
    surface_sweep *sweep = user;
    pt_vicinity *vicinity = &sweep->vicinity;
    const pt_encounter *encounter = &sweep->encounter;
    vec3s face;
    float distance = pt_vicinity_take(vicinity, facet, &face);
    if (distance <= pt_max(encounter->margin, encounter->turning - glms_vec3_dot(face, encounter->travel))) {
        pt_touch touch;
        touch.flags = 0;
        pt_sweep_shapes(encounter, &vicinity->facet, &PT_TRANSFORM_IDENTITY, vicinity->pair.b, &vicinity->pose, &touch);
        if (touch.manifold.count) {
            pt_merge_add(&sweep->merge, &touch.manifold, (pt_provenance){facet->index, touch.flags, touch.a_to_b});
            return;
        }
        distance = pt_max(distance, touch.manifold.distance);
    }
    if (distance > encounter->margin) {
        sweep->clearance.nearest = pt_min(sweep->clearance.nearest, distance);
    } else {
        sweep->clearance.grazing = true;
    }
}

static float sweep_facet_on_path(void *user, const pt_facet *facet, float limit)
{
    sweep_facet(user, facet);
    return limit;
}

static void begin(surface_sweep *sweep, const pt_encounter *encounter, const pt_leaf *surface, const pt_leaf *convex,
                  int surface_side, float threshold)
{
    pt_vicinity_begin(&sweep->vicinity, &surface->part->shape, &surface->pose, &convex->part->shape, &convex->pose);
    const pt_frame frame = pt_frame_of(sweep->vicinity.frame);
    pt_encounter *local = &sweep->encounter;
    *local = *encounter;
    local->vicinity = &sweep->vicinity;
    for (int side = 0; side < 2; ++side) {
        local->center[side] =
            pt_frame_unrotate(&frame, glms_vec3_sub(encounter->center[side ^ surface_side], frame.origin));
        local->turn[side] = pt_frame_unrotate(&frame, encounter->turn[side ^ surface_side]);
    }
    local->travel = glms_vec3_scale(pt_frame_unrotate(&frame, encounter->travel), surface_side ? -1.0F : 1.0F);
    /* A surface has no thickness to be fast for, so its speed is measured against the other shape. */
    local->fast |= encounter->reach > pt_max(threshold * sweep->vicinity.size, encounter->margin);
    pt_merge_begin(&sweep->merge, sweep->vicinity.size);
}

static void sweep_triangles(surface_sweep *sweep)
{
    const pt_vicinity *vicinity = &sweep->vicinity;
    const pt_encounter *encounter = &sweep->encounter;
    /* Looking a margin further lets the pair rest for a while when nothing is near. */
    const float around = 2 * encounter->margin + encounter->turning;
    sweep->clearance = (pt_clearance){around, false};
    const pt_bounds bounds = pt_bounds_grow(pt_vicinity_bounds(vicinity), around);
    if (encounter->fast) {
        const pt_probe probe = pt_probe_of(bounds, encounter->travel, true);
        pt_surface_search(vicinity->surface, vicinity->scale, &probe, 1, &(float){1}, sweep_facet_on_path,
                          &(void *){sweep});
    } else {
        const pt_bounds path = pt_bounds_sweep(bounds, encounter->travel);
        pt_surface_overlaps(vicinity->surface, vicinity->scale, &path, sweep_facet, sweep);
    }
}

static void restore_refused(surface_sweep *sweep)
{
    pt_manifold *refused = &sweep->vicinity.refused;
    const vec3s *centers = sweep->encounter.center;
    if (pt_vicinity_needs_refused(&sweep->vicinity, pt_min(sweep->merge.deepest, sweep->encounter.margin))) {
        for (uint32_t i = 0; i < refused->count; ++i) {
            refused->points[i].on_b = glms_vec3_sub(refused->points[i].on_b, centers[1]);
        }
        pt_merge_add(&sweep->merge, refused,
                     (pt_provenance){sweep->vicinity.refused_index, 0, glms_vec3_sub(centers[1], centers[0])});
    }
}

pt_clearance pt_sweep_surface(const pt_encounter *encounter, const pt_leaf *a, const pt_leaf *b, float threshold,
                              pt_touch_visitor *visit, void *user)
{
    const bool flipped = !pt_is_surface(&a->part->shape);
    const pt_leaf *surface = flipped ? b : a, *convex = flipped ? a : b;
    if (convex->part->shape.type >= PT_SHAPE_PLANE) {
        return (pt_clearance){FLT_MAX, false};
    }
    surface_sweep sweep;
    begin(&sweep, encounter, surface, convex, flipped, threshold);
    sweep_triangles(&sweep);
    restore_refused(&sweep);
    const mat3s axes = pt_quat_matrix(surface->pose.rotation);
    const float sign = flipped ? -1.0F : 1.0F;
    pt_touch touch;
    for (pt_provenance origin; pt_merge_take(&sweep.merge, &touch.manifold, &origin);) {
        pt_manifold *manifold = &touch.manifold;
        for (pt_manifold_point *point = manifold->points; point < manifold->points + manifold->count; ++point) {
            point->on_b = glms_mat3_mulv(axes, flipped ? glms_vec3_add(point->on_b, origin.offset) : point->on_b);
        }
        manifold->normal = glms_vec3_scale(glms_mat3_mulv(axes, manifold->normal), sign);
        touch.a_to_b = glms_vec3_scale(glms_mat3_mulv(axes, origin.offset), sign);
        touch.sub_shape = origin.triangle;
        touch.flags = (uint8_t)origin.flags;
        visit(user, &touch);
    }
    return sweep.clearance;
}
