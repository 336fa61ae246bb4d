#include "ik/solve.h"

#include "base/team.h"
#include "ik/kernel.h"

/* Less work than this, in solved bones, is done before another thread would have woken. */
#define PARALLEL_NODES 4096U
/* Fewer characters are quicker one by one. */
#define SMALLEST_CROWD 4U

typedef struct crowd {
    const pt_ik_rig *rig;
    const pt_ik_batch *batch;
    const pt_ik_kernel *kernel;
    size_t scratch_size; /* Of one worker. */
} crowd;

static const char *find_fault(const pt_ik_target *target)
{
    if (!(target->position_weight >= 0 && target->position_weight <= 1)) {
        return "position_weight must be from 0 to 1";
    }
    if (!(target->rotation_weight >= 0 && target->rotation_weight <= 1)) {
        return "rotation_weight must be from 0 to 1";
    }
    for (int axis = 0; axis < 3 && target->position_weight > 0; ++axis) {
        if (!(fabsf(target->position[axis]) <= PT_MAX_BONE_POSITION)) {
            return "position must be finite and within 1e9";
        }
    }
    const versors rotation = target->rotation_weight > 0 ? pt_quat_load(target->rotation) : PT_QUAT_IDENTITY;
    const float length_squared = pt_quat_dot(rotation, rotation);
    return length_squared >= 1e-6F && length_squared <= FLT_MAX ? NULL : "rotation must be finite and not zero";
}

static pt_result check_batch(const pt_ik_rig *rig, const pt_ik_batch *batch, pt_error *error)
{
    if (batch->count && !batch->outputs) {
        return pt_fail(error, PT_ERROR_ARGUMENT, "output is null");
    }
    for (size_t i = 0; batch->targets && i < (size_t)batch->count * rig->effectors.count; ++i) {
        const char *fault = find_fault(&batch->targets[i]);
        if (fault) {
            return pt_fail(error, PT_ERROR_ARGUMENT, "targets[%zu].%s", i, fault);
        }
    }
    const size_t poses = batch->inputs ? (size_t)batch->count * rig->bones.count : 0;
    return pt_bone_poses_check("input", batch->inputs, poses, error);
}

static void solve_range(void *data, uint32_t begin, uint32_t end, uint32_t worker)
{
    const crowd *all = data;
    void *scratch = (char *)all->rig->scratch + worker * all->scratch_size;
    for (uint32_t count = 0; begin < end; begin += count) {
        count = pt_min_u32(end - begin, all->kernel->characters);
        all->kernel->solve(all->rig, all->batch, begin, count, scratch);
    }
}

static void lead(pt_team *team, void *data)
{
    const crowd *all = data;
    pt_team_for(team, all->batch->count, all->kernel->characters, solve_range, data);
}

pt_result pt_ik_solve(pt_ik_rig *rig, const pt_ik_batch *batch, pt_error *error)
{
    PT_TRY(check_batch(rig, batch, error));
    const pt_runtime *runtime = rig->runtime;
    const pt_ik_plan *plan = &rig->plan;
    if (!rig->planned) {
        pt_ik_plan_make(&rig->plan, rig);
        rig->planned = true;
    }
    crowd all = {.rig = rig, .batch = batch, .kernel = pt_ik_single_kernel(runtime)};
    if (batch->count >= SMALLEST_CROWD) {
        all.kernel = PT_CHOOSE_WIDE(pt_ik_crowd, runtime->lanes);
    }
    all.scratch_size = all.kernel->scratch_size(plan->nodes.count, plan->trunk_end, plan->pulls.count);
    const bool parallel =
        batch->count > all.kernel->characters && (uint64_t)batch->count * plan->nodes.count >= PARALLEL_NODES;
    if (!pt_ik_rig_reserve_scratch(rig, all.scratch_size * (parallel ? runtime->threads : 1))) {
        return pt_fail_memory(error);
    }
    pt_team_run(runtime, parallel, lead, &all);
    return PT_OK;
}
