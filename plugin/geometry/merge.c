#include "geometry/merge.h"

#include "geometry/pair.h"
#include "geometry/patch.h"

/* Three degrees. A ball touches two such planes at what is then the same place, as a share of its size. */
#define SAME_DIRECTION 0.9986F
#define SAME_PLACE 0.055F

static void reduce(pt_cluster *cluster, float size)
{
    if (cluster->count <= PT_MAX_CONTACT_POINTS) {
        return;
    }
    const float tolerance = PT_TOUCH_TOLERANCE * size;
    const vec3s across = pt_perpendicular(cluster->normal), along = glms_vec3_cross(cluster->normal, across);
    pt_patch patch;
    patch.count = cluster->count;
    uint32_t corner = 0;
    float furthest = -FLT_MAX;
    for (uint32_t i = 0; i < patch.count; ++i) {
        const pt_manifold_point *point = &cluster->points[i];
        const vec3s place =
            pt_vec3(glms_vec3_dot(across, point->on_b), glms_vec3_dot(along, point->on_b), point->separation);
        patch.places[i] = place;
        patch.features[i] = i;
        /* The choice starts from a corner of the outline, not from a place where a seam crosses it. */
        const float outward = place.x + 0.4F * place.y;
        if (place.z <= cluster->deepest + tolerance && outward > furthest) {
            furthest = outward;
            corner = i;
        }
    }
    const vec3s first = patch.places[corner];
    patch.places[corner] = patch.places[0];
    patch.features[corner] = 0;
    patch.places[0] = first;
    patch.features[0] = corner;
    pt_patch_reduce(&patch, tolerance);
    pt_manifold_point kept[PT_MAX_CONTACT_POINTS];
    for (uint32_t i = 0; i < patch.count; ++i) {
        kept[i] = cluster->points[patch.features[i]];
    }
    cluster->count = patch.count;
    memcpy(cluster->points, kept, patch.count * sizeof *kept);
}

/* Each of the manifold's points is new, or stands in for an earlier manifold's that is no deeper. */
static void add_points(pt_cluster *cluster, const pt_manifold *manifold, float size)
{
    const uint32_t earlier = cluster->count;
    const float near = SAME_PLACE * size;
    for (const pt_manifold_point *point = manifold->points; point < manifold->points + manifold->count; ++point) {
        uint32_t i = 0;
        while (i < earlier && glms_vec3_distance2(cluster->points[i].on_b, point->on_b) > near * near) {
            ++i;
        }
        if (i == earlier) {
            cluster->points[cluster->count++] = *point;
        } else if (point->separation < cluster->points[i].separation - 1e-5F * size) {
            cluster->points[i] = *point;
        }
    }
}

static pt_cluster *cluster_for(pt_merge *merge, vec3s normal, float separation)
{
    pt_cluster *furthest = merge->clusters;
    for (pt_cluster *cluster = merge->clusters; cluster < merge->clusters + merge->count; ++cluster) {
        if (glms_vec3_dot(cluster->normal, normal) > SAME_DIRECTION) {
            return cluster;
        }
        furthest = cluster->deepest > furthest->deepest ? cluster : furthest;
    }
    if (merge->count == PT_MAX_MERGED && furthest->deepest <= separation) {
        return NULL;
    }
    pt_cluster *fresh = merge->count < PT_MAX_MERGED ? &merge->clusters[merge->count++] : furthest;
    fresh->normal = normal;
    fresh->normal_sum = PT_VEC3_ZERO;
    fresh->deepest = FLT_MAX;
    fresh->count = 0;
    return fresh;
}

void pt_merge_add(pt_merge *merge, const pt_manifold *manifold, pt_provenance provenance)
{
    const float separation = pt_least_separation(manifold);
    merge->deepest = pt_min(merge->deepest, separation);
    pt_cluster *cluster = cluster_for(merge, manifold->normal, separation);
    if (!cluster) {
        return;
    }
    if (cluster->count + manifold->count > PT_MERGE_POINTS) {
        reduce(cluster, merge->size);
    }
    add_points(cluster, manifold, merge->size);
    const float remoteness = 1 + pt_max(separation, 0) / (PT_TOUCH_TOLERANCE * merge->size);
    cluster->normal_sum = pt_add_scaled(cluster->normal_sum, manifold->normal, 1 / remoteness);
    if (separation < cluster->deepest) {
        cluster->deepest = separation;
        cluster->provenance = provenance;
    }
}

bool pt_merge_take(pt_merge *merge, pt_manifold *manifold, pt_provenance *provenance)
{
    pt_cluster *next = NULL;
    for (pt_cluster *cluster = merge->clusters; cluster < merge->clusters + merge->count; ++cluster) {
        next = cluster->count && (!next || cluster->deepest < next->deepest) ? cluster : next;
    }
    if (!next) {
        return false;
    }
    reduce(next, merge->size);
    manifold->normal = pt_unit_or(next->normal_sum, next->normal);
    manifold->distance = next->deepest;
    manifold->count = next->count;
    memcpy(manifold->points, next->points, sizeof manifold->points);
    *provenance = next->provenance;
    next->count = 0;
    return true;
}
