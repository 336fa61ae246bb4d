#include "geometry/collider.h"

#include <string.h>

static size_t plan_parts(uint32_t count, size_t *size)
{
    *size = sizeof(pt_asset);
    return pt_asset_plan(size, count, sizeof(pt_part));
}

bool pt_collider_create(pt_collider *collider, const pt_allocator *allocator, const pt_part *parts, uint32_t count)
{
    *collider = (pt_collider){.part_count = count};
    if (count == 1) {
        collider->only_part = parts[0];
    } else if (count > 1) {
        size_t size = 0;
        const size_t offset = plan_parts(count, &size);
        collider->compound = pt_asset_create(allocator, PT_NONE, size);
        if (!collider->compound) {
            return false;
        }
        memcpy(pt_asset_at(collider->compound, offset), parts, count * sizeof *parts);
    }
    for (uint32_t i = 0; i < count; ++i) {
        pt_asset_retain(parts[i].shape.asset);
    }
    return true;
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
    size_t size = 0;
    return collider->compound ? pt_asset_at(collider->compound, plan_parts(0, &size)) : &collider->only_part;
}

static pt_leaf place(const pt_collider *collider, const pt_transform *pose, uint32_t index)
{
    const pt_part *part = &pt_collider_parts(collider)[index];
    return (pt_leaf){part, index, pt_transform_mul(*pose, part->pose)};
}

void pt_colliders_visit(const pt_collider *a, const pt_transform *pose_a, const pt_collider *b,
                        const pt_transform *pose_b, float reach, pt_leaf_pair_visitor *visit, void *user)
{
    for (uint32_t i = 0; i < a->part_count; ++i) {
        const pt_leaf leaf_a = place(a, pose_a, i);
        const pt_bounds near_a = pt_bounds_grow(pt_shape_bounds(&leaf_a.part->shape, &leaf_a.pose), reach);
        for (uint32_t k = 0; k < b->part_count; ++k) {
            const pt_leaf leaf_b = place(b, pose_b, k);
            const pt_bounds bounds_b = pt_shape_bounds(&leaf_b.part->shape, &leaf_b.pose);
            if (pt_bounds_overlap(&near_a, &bounds_b)) {
                visit(user, &leaf_a, &leaf_b);
            }
        }
    }
}
