#include "bodies/settings.h"
#include "entry/context.h"
#include "ik/settings.h"
#include "joints/profile.h"
#include "joints/shorthand.h"
#include "ragdoll/settings.h"
#include "world/character.h"

#include <stdio.h>
#include <string.h>

static const pt_field_table *const tables[] = {
    &pt_world_fields,
    &pt_body_fields,
    &pt_body_state_fields,
    &pt_shape_fields,
    &pt_move_fields,
    &pt_joint_fields,
    &pt_joint_profile_fields,
    &pt_joint_shorthand_fields[PT_JOINT_FIXED],
    &pt_joint_shorthand_fields[PT_JOINT_POINT],
    &pt_joint_shorthand_fields[PT_JOINT_HINGE],
    &pt_joint_shorthand_fields[PT_JOINT_SLIDER],
    &pt_joint_shorthand_fields[PT_JOINT_CONE],
    &pt_joint_shorthand_fields[PT_JOINT_SWING_TWIST],
    &pt_joint_shorthand_fields[PT_JOINT_DISTANCE],
    &pt_joint_shorthand_fields[PT_JOINT_GENERIC],
    &pt_ik_solver_fields,
    &pt_ik_bone_fields,
    &pt_ik_effector_fields,
    &pt_ragdoll_fields,
    &pt_ragdoll_bone_fields,
};

static const pt_live_fields *const live_fields[16] = {
    [PT_KIND_WORLD] = &pt_world_live_fields,
    [PT_KIND_BODY] = &pt_body_live_fields,
    [PT_KIND_JOINT] = &pt_joint_live_fields,
};

static const char *table_name(pt_context *context, uint32_t index)
{
    (void)context;
    return index < PT_COUNT_OF(tables) ? tables[index]->name : NULL;
}

static pt_result find_table(pt_call *call, const char *table, const pt_field_table **found)
{
    PT_NEED(table);
    for (uint32_t i = 0; i < PT_COUNT_OF(tables); ++i) {
        if (strcmp(tables[i]->name, table) == 0) {
            *found = tables[i];
            return PT_OK;
        }
    }
    return pt_fail(&call->error, PT_ERROR_ARGUMENT, "there is no field table \"%.80s\"", table);
}

static pt_result count_fields(pt_context *context, const char *name, uint32_t *count)
{
    PT_CALL(context);
    const pt_field_table *table = NULL;
    PT_TRY(find_table(call, name, &table));
    PT_NEED(count);
    *count = table->count;
    return PT_OK;
}

static pt_result describe(pt_context *context, const char *name, uint32_t index, pt_field_info *info)
{
    PT_CALL(context);
    const pt_field_table *table = NULL;
    PT_TRY(find_table(call, name, &table));
    if (index >= table->count) {
        return pt_fail(&call->error, PT_ERROR_ARGUMENT, "index is %u, but %s has %u fields", index, name, table->count);
    }
    const pt_field *field = &table->fields[index];
    pt_field_info ours = {sizeof ours,
                          field->type,
                          field->flags,
                          pt_field_width(field),
                          field->length_power,
                          .minimum = field->minimum,
                          .maximum = field->maximum};
    memcpy(ours.default_value, field->default_value, sizeof ours.default_value);
#define COPY_TEXT(member) (void)snprintf(ours.member, sizeof ours.member, "%s", field->member ? field->member : "")
    COPY_TEXT(name);
    COPY_TEXT(unit);
    COPY_TEXT(choices);
    COPY_TEXT(help);
#undef COPY_TEXT
    return pt_struct_export("info", info, &ours, sizeof ours, &call->error);
}

pt_result pt_export_defaults(pt_call *call, const pt_field_table *table, float units_per_metre, void *host,
                             uint32_t size)
{
    pt_world_settings unit;
    PT_TRY(
        pt_fields_write(&pt_world_fields, &unit, &(pt_setting){"units_per_metre", {units_per_metre}}, 1, &call->error));
    if (!table->versioned) {
        if (!host || size != table->size) {
            return pt_fail(&call->error, PT_ERROR_ARGUMENT, "%s needs a struct of %u bytes", table->name, table->size);
        }
        pt_fields_defaults(table, units_per_metre, host);
        return PT_OK;
    }
    uint64_t ours[table->size / sizeof(uint64_t) + 1];
    pt_fields_defaults(table, units_per_metre, ours);
    if (table == &pt_world_fields) {
        memcpy((char *)ours + offsetof(pt_world_settings, units_per_metre), &units_per_metre, sizeof units_per_metre);
    }
    return pt_export_sized(call, table->name, host, size, ours, table->size);
}

static pt_result defaults(pt_context *context, const char *name, float units_per_metre, void *settings, uint32_t size)
{
    PT_CALL(context);
    const pt_field_table *table = NULL;
    PT_TRY(find_table(call, name, &table));
    return pt_export_defaults(call, table, units_per_metre, settings, size);
}

/* The named field, which must lie within the host's struct. */
static pt_result find_field(pt_call *call, const char *name, const void *settings, const pt_setting *setting,
                            const pt_field **field)
{
    const pt_field_table *table = NULL;
    PT_TRY(find_table(call, name, &table));
    PT_NEED(settings);
    PT_NEED(setting);
    PT_TRY(pt_field_find(table, setting->name, field, &call->error));
    if (!table->versioned) {
        return PT_OK;
    }
    PT_TRY(pt_struct_check(name, settings, table->size, &call->error));
    if (pt_max_u32((*field)->offset, (*field)->mirror_offset) + pt_field_size(*field) > *(const uint32_t *)settings) {
        return pt_fail(&call->error, PT_ERROR_VERSION, "%s lies past this struct's struct_size", setting->name);
    }
    return PT_OK;
}

static pt_result write_field(pt_context *context, const char *name, void *settings, const pt_setting *setting)
{
    PT_CALL(context);
    const pt_field *field = NULL;
    PT_TRY(find_field(call, name, settings, setting, &field));
    return pt_field_write(field, settings, setting->value, &call->error);
}

static pt_result read_field(pt_context *context, const char *name, const void *settings, pt_setting *setting)
{
    PT_CALL(context);
    const pt_field *field = NULL;
    PT_TRY(find_field(call, name, settings, setting, &field));
    pt_field_read(field, settings, setting->value);
    return PT_OK;
}

static pt_result find_live_fields(pt_call *call, pt_handle object, const pt_live_fields **live)
{
    *live = live_fields[pt_handle_kind(object)];
    return *live ? PT_OK
                 : pt_fail(&call->error, PT_ERROR_HANDLE, "the handle is %s",
                           object ? "of no object with fields" : "null");
}

static pt_result set_live(pt_context *context, pt_handle object, const pt_setting *settings, uint32_t count)
{
    PT_CALL(context);
    const pt_live_fields *live = NULL;
    PT_TRY(find_live_fields(call, object, &live));
    if (count) {
        PT_NEED(settings);
    }
    return live->set(call, object, settings, count);
}

static pt_result get_live(pt_context *context, pt_handle object, pt_setting *setting)
{
    PT_CALL(context);
    const pt_live_fields *live = NULL;
    PT_TRY(find_live_fields(call, object, &live));
    PT_NEED(setting);
    return live->get(call, object, setting);
}

const pt_fields_api pt_fields_table = {
    sizeof pt_fields_table, table_name, count_fields, describe, defaults, write_field, read_field, set_live, get_live};
