#include "geometry/collider.h"

#include "geometry/bvh_build.h"

#include <string.h>

typedef struct compound {
    pt_asset asset;
    size_t parts, nodes, part_of_item; /* Offsets. */
} compound;

static pt_asset *create_compound(const pt_allocator *allocator, const pt_part *parts, uint32_t count,
                                 pt_bvh_entry *entries)
{
    compound plan;
    size_t size = sizeof plan;
    plan.parts = pt_asset_plan(&size, count, sizeof *parts);
    plan.part_of_item = pt_asset_plan(&size, count, sizeof(uint32_t));
    plan.nodes = pt_asset_plan(&size, pt_bvh_most_nodes(count, 1), sizeof(pt_bvh_node));
    compound *whole = pt_asset_create(allocator, PT_NONE, size);
    if (!whole) {
        return NULL;
    }
    memcpy(&whole->parts, &plan.parts, sizeof plan - offsetof(compound, parts));
    memcpy(pt_asset_at(whole, plan.parts), parts, count * sizeof *parts);
    for (uint32_t i = 0; i < count; ++i) {
        const pt_bounds bounds = pt_shape_bounds(&parts[i].shape, &parts[i].pose);
        entries[i] = pt_bvh_entry_of(&bounds, i, false);
    }
    pt_bvh_build(pt_asset_at(whole, plan.nodes), entries, count, 1);
    uint32_t *part_of_item = pt_asset_at(whole, plan.part_of_item);
    for (uint32_t i = 0; i < count; ++i) {
        part_of_item[i] = entries[i].child;
    }
    return &whole->asset;
}

bool pt_collider_create(pt_collider *collider, const pt_allocator *allocator, const pt_part *parts, uint32_t count)
{
    *collider = (pt_collider){.part_count = count};
    if (count == 1) {
        collider->only_part = parts[0];
    } else if (count > 1) {
        pt_bvh_entry *entries = pt_allocate(allocator, count * sizeof *entries);
        collider->compound = entries ? create_compound(allocator, parts, count, entries) : NULL;
        pt_release(allocator, entries, count * sizeof *entries);
        if (!collider->compound) {
            return false;
        }
    }
    for (uint32_t i = 0; i < count; ++i) {
        pt_asset_retain(parts[i].shape.asset);
    }
    return true;
}

void pt_collider_retain(const pt_collider *collider)
{
    for (uint32_t i = 0; i < collider->part_count; ++i) {
        pt_asset_retain(pt_collider_parts(collider)[i].shape.asset);
    }
    pt_asset_retain(collider->compound);
}

void pt_collider_release(pt_collider *collider)
{
    for (uint32_t i = 0; i < collider->part_count; ++i) {
        pt_asset_release(pt_collider_parts(collider)[i].shape.asset);
    }
    pt_asset_release(collider->compound);
    *collider = (pt_collider){0};
}

const pt_part *pt_collider_parts(const pt_collider *collider)
{
    const compound *whole = (const compound *)collider->compound;
    return whole ? pt_asset_at(whole, whole->parts) : &collider->only_part;
}

typedef struct part_search {
    const compound *whole;
    const pt_transform *pose;
    pt_leaf_visitor *visit;
    void *user;
} part_search;

static float visit_part(void *user, uint32_t item, float limit)
{
    const part_search *search = user;
    const uint32_t index = ((const uint32_t *)pt_asset_at(search->whole, search->whole->part_of_item))[item];
    const pt_part *part = (const pt_part *)pt_asset_at(search->whole, search->whole->parts) + index;
    return search->visit(search->user, &(pt_leaf){part, index, pt_transform_mul(*search->pose, part->pose)}, limit);
}

float pt_collider_search(const pt_collider *collider, const pt_transform *pose, const pt_probe *probe, float limit,
                         pt_leaf_visitor *visit, void *user)
{
    const compound *whole = (const compound *)collider->compound;
    if (!whole) {
        const pt_leaf only = {&collider->only_part, 0, pt_transform_mul(*pose, collider->only_part.pose)};
        return collider->part_count ? visit(user, &only, limit) : limit;
    }
    const mat3s axes = pt_quat_matrix(pose->rotation);
    pt_probe local = {pt_untransform_point(*pose, probe->center), PT_VEC3_ZERO,
                      pt_unrotate(pose->rotation, probe->travel), probe->moving, 0};
    for (int axis = 0; axis < 3; ++axis) {
        local.half.raw[axis] = glms_vec3_dot(pt_vec3_abs(axes.col[axis]), probe->half);
    }
    return pt_bvh_search(pt_asset_at(whole, whole->nodes), 0, &local, limit, visit_part,
                         &(part_search){whole, pose, visit, user});
}

static pt_probe probe_around(const pt_collider *collider, const pt_transform *pose)
{
    const compound *whole = (const compound *)collider->compound;
    const pt_transform only = pt_transform_mul(*pose, collider->only_part.pose);
    return pt_probe_of(whole ? pt_bounds_transform(pt_bvh_node_bounds(pt_asset_at(whole, whole->nodes)), *pose)
                             : pt_shape_bounds(&collider->only_part.shape, &only),
                       PT_VEC3_ZERO, false);
}

/* The outer collider's parts that are near the inner one each search the inner one. */
typedef struct pair_search {
    const pt_collider *inner;
    const pt_transform *inner_pose;
    const pt_leaf *outer;
    bool swapped;
    pt_leaf_pair_visitor *visit;
    void *user;
} pair_search;

static float visit_inner(void *user, const pt_leaf *leaf, float reach)
{
    const pair_search *search = user;
    search->visit(search->user, search->swapped ? leaf : search->outer, search->swapped ? search->outer : leaf);
    return reach;
}

static float visit_outer(void *user, const pt_leaf *leaf, float reach)
{
    pair_search search = *(const pair_search *)user;
    search.outer = leaf;
    const pt_probe probe = pt_probe_of(pt_shape_bounds(&leaf->part->shape, &leaf->pose), PT_VEC3_ZERO, false);
    return pt_collider_search(search.inner, search.inner_pose, &probe, reach, visit_inner, &search);
}

void pt_colliders_visit(const pt_collider *a, const pt_transform *pose_a, const pt_collider *b,
                        const pt_transform *pose_b, float reach, pt_leaf_pair_visitor *visit, void *user)
{
    const bool swapped = b->part_count < a->part_count;
    pair_search search = {swapped ? a : b, swapped ? pose_a : pose_b, NULL, swapped, visit, user};
    const pt_probe probe = probe_around(search.inner, search.inner_pose);
    pt_collider_search(swapped ? b : a, swapped ? pose_b : pose_a, &probe, reach, visit_outer, &search);
}
