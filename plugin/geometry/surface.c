#include "geometry/bounds_lanes.h"
#include "geometry/bvh_build.h"
#include "geometry/surface_leaves.h"

pt_result pt_check_coordinates(const float *values, size_t count, uint32_t per_item, const char *name, pt_error *error)
{
    for (size_t i = 0; i < count * per_item; ++i) {
        if (!(fabsf(values[i]) <= PT_MAX_SURFACE_COORDINATE)) {
            return pt_fail(error, PT_ERROR_ARGUMENT, "%s[%zu] must be finite and within %g of 0, not %g", name,
                           i / per_item, PT_MAX_SURFACE_COORDINATE, values[i]);
        }
    }
    return PT_OK;
}

pt_surface *pt_surface_create(const pt_allocator *allocator, const pt_surface *plan, size_t size, pt_bvh_entry *entries,
                              uint32_t count, uint32_t group)
{
    const size_t room = pt_bvh_most_nodes(count, group) * sizeof(pt_bvh_node);
    pt_bvh_node *nodes = pt_allocate(allocator, room);
    if (!nodes) {
        return NULL;
    }
    const uint32_t node_count = pt_bvh_build(nodes, entries, count, group);
    const size_t offset = pt_asset_plan(&size, node_count, sizeof *nodes);
    pt_surface *surface = pt_asset_create(allocator, plan->asset.kind, size);
    if (surface) {
        memcpy(&surface->bounds, &plan->bounds, sizeof *plan - offsetof(pt_surface, bounds));
        surface->nodes = offset;
        surface->bounds = count ? pt_bvh_node_bounds(nodes) : (pt_bounds){PT_VEC3_ZERO, PT_VEC3_ZERO};
        memcpy(pt_asset_at(surface, offset), nodes, node_count * sizeof *nodes);
    }
    pt_release(allocator, nodes, room);
    return surface;
}

PT_INLINE uint32_t unpack(const pt_surface *surface, uint32_t leaf, pt_packet *packets)
{
    return surface->columns ? pt_height_field_unpack(surface, leaf, packets) : pt_mesh_unpack(surface, leaf, packets);
}

uint32_t pt_surface_wings(const pt_surface *surface, vec3s scale, uint32_t triangle, vec3s *wings)
{
    const uint32_t edges =
        surface->columns ? pt_height_field_wings(surface, triangle, wings) : pt_mesh_wings(surface, triangle, wings);
    for (int edge = 0; edge < 3; ++edge) {
        wings[edge] = glms_vec3_mul(wings[edge], scale);
    }
    return edges;
}

PT_INLINE pt_wide_bounds packet_bounds(const pt_packet *packet)
{
    const wvec3 *c = packet->corners;
    return (pt_wide_bounds){w3_min(w3_min(c[0], c[1]), c[2]), w3_max(w3_max(c[0], c[1]), c[2])};
}

PT_INLINE pt_facet facet_of(const pt_packet *packet, int lane, vec3s scale)
{
    const wvec3 *c = packet->corners;
    return (pt_facet){{glms_vec3_mul(w3_lane(c[0], lane), scale), glms_vec3_mul(w3_lane(c[1], lane), scale),
                       glms_vec3_mul(w3_lane(c[2], lane), scale)},
                      packet->indices[lane]};
}

typedef struct overlap_search {
    wvec3 lower, upper;
    const pt_surface *surface;
    vec3s scale;
    pt_facet_visitor *visit;
    void *user;
} overlap_search;

static void visit_overlapping(void *user, const uint32_t *leaves, uint32_t count)
{
    const overlap_search *search = user;
    pt_packet packets[PT_LEAF_PACKETS];
    for (uint32_t i = 0; i < count; ++i) {
        const pt_packet *end = packets + unpack(search->surface, leaves[i], packets);
        for (const pt_packet *packet = packets; packet < end; ++packet) {
            const wint overlap = pt_wide_overlap(packet_bounds(packet), search->lower, search->upper);
            for (uint32_t lanes = w_bits(overlap) & packet->present; lanes; lanes &= lanes - 1) {
                const pt_facet facet = facet_of(packet, __builtin_ctz(lanes), search->scale);
                search->visit(search->user, &facet);
            }
        }
    }
}

void pt_surface_overlaps(const pt_surface *surface, vec3s scale, const pt_bounds *bounds, pt_facet_visitor *visit,
                         void *user)
{
    const pt_bounds unscaled = {glms_vec3_div(bounds->lower, scale), glms_vec3_div(bounds->upper, scale)};
    overlap_search search = {w3_splat(unscaled.lower), w3_splat(unscaled.upper), surface, scale, visit, user};
    pt_bvh_overlaps(pt_asset_at(surface, surface->nodes), 0, &unscaled, visit_overlapping, &search);
}

PT_INLINE pt_probe unscale(const pt_probe *probe, vec3s scale)
{
    const vec3s shrink = glms_vec3_div(pt_vec3(1, 1, 1), scale);
    return (pt_probe){glms_vec3_mul(probe->center, shrink), glms_vec3_mul(probe->half, shrink),
                      glms_vec3_mul(probe->travel, shrink), probe->moving, probe->rounding * glms_vec3_min(shrink)};
}

typedef struct probe_search {
    pt_wide_probe wide[PT_BVH_BATCH];
    pt_probe probes[PT_BVH_BATCH]; /* Unscaled. */
    float stretch;                 /* The least that scaling multiplies a limit by. */
    float *limits;                 /* Scaled. */
    const pt_surface *surface;
    vec3s scale;
    pt_facet_probe_visitor *visit;
    void *const *users;
} probe_search;

/* A little before the fraction of its travel at which a probe first reaches each triangle's plane. */
PT_INLINE wfloat reach_planes(const pt_probe *probe, const pt_packet *packet)
{
    const wvec3 *c = packet->corners, normals = w3_cross(w3_sub(c[1], c[0]), w3_sub(c[2], c[0]));
    const wvec3 offsets = w3_sub(w3_splat(probe->center), c[0]);
    const wvec3 slack =
        w3_add_scaled(w3_splat(glms_vec3_subs(probe->half, probe->rounding)), w3_abs(offsets), w_splat(1e-3F));
    const wfloat height = w3_dot(normals, offsets), rate = w3_dot(normals, w3_splat(probe->travel));
    const wfloat gap = w_abs(height) - (w3_dot(w3_abs(normals), slack) + w3_length(normals) * probe->rounding);
    return w_where(gap > 0, gap / w_max(w_select(height > 0, -rate, rate), w_splat(1e-30F)));
}

PT_INLINE const void *leaf_lines(const pt_surface *surface)
{
    return surface->columns ? NULL : pt_asset_at(surface, surface->leaves);
}

PT_INLINE void prefetch(const pt_surface *surface, const pt_bvh_find *leaves, uint32_t count)
{
    if (!surface->columns && count > 1) {
        pt_mesh_prefetch(surface, leaves, count);
    }
}

PT_INLINE void probe_packet(probe_search *search, uint32_t i, const pt_packet *packet, float *limit)
{
    const pt_probe *probe = &search->probes[i];
    const pt_wide_bounds bounds = packet_bounds(packet);
    wfloat keys = pt_probe_keys(&search->wide[i], probe->moving, (const wfloat *)&bounds, 1);
    if (probe->moving) {
        keys = w_max(keys, reach_planes(probe, packet));
    }
    for (uint32_t lanes = w_bits(keys <= *limit) & packet->present; lanes; lanes &= lanes - 1) {
        const int lane = __builtin_ctz(lanes);
        if (keys[lane] <= *limit) {
            const pt_facet facet = facet_of(packet, lane, search->scale);
            search->limits[i] = search->visit(search->users[i], &facet, search->limits[i]);
            *limit = pt_min(search->limits[i] / search->stretch, FLT_MAX);
        }
    }
}

static void probe_leaves(void *user, const pt_bvh_find *finds, uint32_t count, float *limits)
{
    probe_search *search = user;
    prefetch(search->surface, finds, count);
    pt_packet packets[PT_LEAF_PACKETS];
    for (const pt_bvh_find *find = finds; find < finds + count; ++find) {
        for (uint32_t i = 0, end = unpack(search->surface, find->item, packets); i < end; ++i) {
            probe_packet(search, find->probe, &packets[i], &limits[find->probe]);
        }
    }
}

void pt_surface_search(const pt_surface *surface, vec3s scale, const pt_probe *probes, uint32_t count, float *limits,
                       pt_facet_probe_visitor *visit, void *const *users)
{
    probe_search search;
    search.stretch = probes->moving ? 1 : glms_vec3_min(scale);
    search.limits = limits;
    search.surface = surface;
    search.scale = scale;
    search.visit = visit;
    search.users = users;
    float unscaled[PT_BVH_BATCH];
    for (uint32_t i = 0; i < count; ++i) {
        search.probes[i] = unscale(&probes[i], scale);
        search.wide[i] = pt_probe_widen(&search.probes[i]);
        unscaled[i] = pt_min(limits[i] / search.stretch, FLT_MAX);
    }
    pt_bvh_search_many(pt_asset_at(surface, surface->nodes), 0, leaf_lines(surface), search.probes, count, unscaled,
                       probe_leaves, &search);
}

/* Corners are projected along the ray one by one, so neighbours agree on which side of their edge it passes. */
typedef struct ray_frame {
    wvec3 origin, across, up, along;
} ray_frame;

typedef struct ray_search {
    ray_frame frames[PT_BVH_BATCH];
    pt_facet facets[PT_BVH_BATCH]; /* Unscaled. */
    uint32_t hits;                 /* A bit for each ray. */
    const pt_surface *surface;
    bool back_faces;
} ray_search;

static ray_frame frame_of(const pt_probe *ray)
{
    const float inverse_length = 1 / pt_max(glms_vec3_norm(ray->travel), 1e-30F);
    const vec3s along = glms_vec3_scale(ray->travel, inverse_length);
    /* A perpendicular without a branch. The three need not be of one length. */
    const float sign = pt_sign(along.z), skew = along.x / (sign + along.z);
    const vec3s across = pt_vec3(sign - along.x * skew, -along.y * skew, -along.x);
    return (ray_frame){w3_splat(ray->center), w3_splat(across), w3_splat(glms_vec3_cross(along, across)),
                       w3_splat(glms_vec3_scale(along, inverse_length))};
}

PT_INLINE wvec3 project(const ray_frame *frame, wvec3 corner)
{
    const wvec3 offset = w3_sub(corner, frame->origin);
    return (wvec3){w3_dot(offset, frame->across), w3_dot(offset, frame->up), w3_dot(offset, frame->along)};
}

PT_INLINE void intersect(ray_search *search, uint32_t ray, const pt_packet *packet, float *limit)
{
    const ray_frame *frame = &search->frames[ray];
    const wvec3 a = project(frame, packet->corners[0]), b = project(frame, packet->corners[1]);
    const wvec3 c = project(frame, packet->corners[2]);
    const wfloat u = c.x * b.y - c.y * b.x, v = a.x * c.y - a.y * c.x, w = b.x * a.y - b.y * a.x;
    const uint32_t front = w_bits(w_min(w_min(u, v), w) >= 0), back = w_bits(w_max(w_max(u, v), w) <= 0);
    /* Both at once is a triangle seen edge on. */
    uint32_t lanes = (search->back_faces ? front ^ back : front & ~back) & packet->present;
    for (; lanes; lanes &= lanes - 1) {
        const int lane = __builtin_ctz(lanes);
        const float fraction = (u * a.z + v * b.z + w * c.z)[lane] / (u + v + w)[lane];
        if (fraction >= 0 && fraction <= *limit) {
            *limit = fraction;
            search->hits |= 1U << ray;
            search->facets[ray] = facet_of(packet, lane, pt_vec3(1, 1, 1));
        }
    }
}

static void intersect_leaves(void *user, const pt_bvh_find *finds, uint32_t count, float *limits)
{
    ray_search *search = user;
    prefetch(search->surface, finds, count);
    pt_packet packets[PT_LEAF_PACKETS];
    for (const pt_bvh_find *find = finds; find < finds + count; ++find) {
        const pt_packet *end = packets + unpack(search->surface, find->item, packets);
        for (const pt_packet *packet = packets; packet < end; ++packet) {
            intersect(search, find->probe, packet, &limits[find->probe]);
        }
    }
}

static pt_surface_hit describe_hit(const pt_probe *ray, const pt_facet *facet, vec3s scale, float fraction, float limit)
{
    const vec3s normal = pt_facet_normal(facet->corners);
    const float approach = glms_vec3_dot(normal, ray->travel);
    if (approach * approach > 1e-4F * glms_vec3_norm2(ray->travel)) {
        /* The plane is more exact than a blend of corners that may be far off. */
        fraction = pt_clamp(glms_vec3_dot(normal, glms_vec3_sub(facet->corners[0], ray->center)) / approach, 0, limit);
    }
    const vec3s scaled = pt_unit_or(glms_vec3_div(normal, scale), normal);
    return (pt_surface_hit){fraction, glms_vec3_scale(scaled, -pt_sign(approach)), facet->index};
}

uint32_t pt_surface_rays(const pt_surface *surface, vec3s scale, const pt_probe *rays, uint32_t count, bool back_faces,
                         pt_surface_hit *hits)
{
    ray_search search;
    search.hits = 0;
    search.surface = surface;
    search.back_faces = back_faces || surface->two_sided;
    pt_probe unscaled[PT_BVH_BATCH];
    float limits[PT_BVH_BATCH];
    for (uint32_t i = 0; i < count; ++i) {
        unscaled[i] = unscale(&rays[i], scale);
        search.frames[i] = frame_of(&unscaled[i]);
        limits[i] = hits[i].fraction;
    }
    pt_bvh_search_many(pt_asset_at(surface, surface->nodes), 0, leaf_lines(surface), unscaled, count, limits,
                       intersect_leaves, &search);
    for (uint32_t bits = search.hits; bits; bits &= bits - 1) {
        const int i = __builtin_ctz(bits);
        hits[i] = describe_hit(&unscaled[i], &search.facets[i], scale, limits[i], hits[i].fraction);
    }
    return search.hits;
}
