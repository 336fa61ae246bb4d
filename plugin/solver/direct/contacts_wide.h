/* Between the lanes of prepared contact batches and the direct path's rows. A contact's rows are its
 * points, two that slide and, with several points, one that twists. */
#ifndef PT_SOLVER_DIRECT_CONTACTS_WIDE_H
#define PT_SOLVER_DIRECT_CONTACTS_WIDE_H

#include "solver/contact_batch_wide.h"
#include "solver/direct/system.h"

PT_INLINE vec3s w3_lane(const wvec3 *v, uint32_t lane)
{
    return pt_vec3(v->x[lane], v->y[lane], v->z[lane]);
}

static inline contact_batch *pt_direct_contact_batch(const pt_run *run, uint32_t contact)
{
    const pt_batch *batch = &run->solver->batches.items[run->group->direct_batches.first + contact / PT_LANES];
    return (contact_batch *)(run->memory + batch->offset);
}

static inline pt_direct_row *pt_add_contact_row(pt_direct *direct, pt_direct_link *link, uint32_t flags, vec3s linear,
                                                vec3s angular_a, vec3s angular_b, float impulse)
{
    pt_direct_row *row =
        pt_direct_add_row(direct, link, (pt_row_plan){.upper = PT_UNBOUNDED, .flags = PT_ROW_CONTACT | flags});
    row->jacobian[0] = (pt_slot_row){{-linear.x, -linear.y, -linear.z, 0, -angular_a.x, -angular_a.y, -angular_a.z}};
    row->jacobian[1] = (pt_slot_row){{linear.x, linear.y, linear.z, 0, angular_b.x, angular_b.y, angular_b.z}};
    row->impulse = impulse;
    return row;
}

static inline void pt_add_contact(pt_direct *direct, pt_direct_link *link, const contact_batch *c, uint32_t lane,
                                  uint32_t features)
{
    const uint32_t count = features >> PT_POINT_COUNT_SHIFT, sliding = PT_ROW_FRICTION | PT_ROW_EQUAL;
    const vec3s normal = w3_lane(&c->normal, lane);
    for (const contact_point *point = c->points; point < c->points + count; ++point) {
        pt_direct_row *row = pt_add_contact_row(direct, link, 0, normal, w3_lane(&point->lever[0], lane),
                                                w3_lane(&point->lever[1], lane), point->impulse[lane]);
        row->value = point->separation[lane];
        row->spread = count > 1 ? point->spread[lane] : 0;
        row->arrival_speed = -point->approach_speed[lane];
        row->plan.restitution = c->restitution[lane];
    }
    const vec3s tangents[2] = {w3_lane(&c->tangent, lane), glms_vec3_cross(normal, w3_lane(&c->tangent, lane))};
    for (int i = 0; i < 2; ++i) {
        pt_direct_row *row = pt_add_contact_row(
            direct, link, sliding, tangents[i], glms_vec3_cross(w3_lane(&c->arm[0], lane), tangents[i]),
            glms_vec3_cross(w3_lane(&c->arm[1], lane), tangents[i]), c->slide[i][lane]);
        row->bundle_size = i ? 0 : 2;
        row->target_speed = features & PT_CONTACT_CONVEYS ? c->surface_speed[i][lane] : 0;
    }
    if (count > 1) {
        pt_direct_row *row =
            pt_add_contact_row(direct, link, sliding | PT_ROW_ANGULAR, PT_VEC3_ZERO, normal, normal, c->twist[lane]);
        row->bundle_size = 1;
        row->target_speed = features & PT_CONTACT_CONVEYS ? c->surface_spin[lane] : 0;
    }
    for (int side = 0; side < 2; ++side) {
        link->share[side][0] = link->share[side][1] = features & PT_CONTACT_SPARES_A << side ? 0 : 1;
    }
    link->friction = c->friction[lane];
    link->scaled = features & (PT_CONTACT_SPARES_A | PT_CONTACT_SPARES_B);
    direct->bouncy |= c->restitution[lane] > 0;
    direct->driven |= link->scaled || features & PT_CONTACT_CONVEYS;
}

static inline void pt_return_contact(const pt_direct *direct, const pt_direct_link *link, contact_batch *c,
                                     uint32_t lane, uint32_t features)
{
    const uint32_t count = features >> PT_POINT_COUNT_SHIFT;
    const pt_direct_row *row = direct->rows + link->first_row;
    for (contact_point *point = c->points; point < c->points + count; ++point, ++row) {
        point->separation[lane] = row->value;
        point->impulse[lane] = row->kept_impulse;
        point->total[lane] = row->total;
        point->approach_speed[lane] = -row->arrival_speed;
    }
    for (int i = 0; i < 2; ++i, ++row) {
        c->slide[i][lane] = row->kept_impulse;
        c->slide_total[i][lane] = row->total;
    }
    c->twist[lane] = count > 1 ? row->kept_impulse : 0;
}

#endif
