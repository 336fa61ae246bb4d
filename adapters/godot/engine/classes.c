#include "engine/classes.h"

#include "engine/fields.h"

#include <stdio.h>

static const GDExtensionInstanceBindingCallbacks no_callbacks;

static GDExtensionObjectPtr create(void *user, GDExtensionBool notify)
{
    const gd_class *class = user;
    gd_instance *self = gd_allocate(1, sizeof *self);
    self->class = class;
    self->data = class->data_size ? gd_allocate(1, class->data_size) : NULL;
    self->values = gd_allocate(class->properties.count, sizeof *self->values);
    for (uint32_t i = 0; i < class->properties.count; ++i) {
        self->values[i] = gd_copy(&class->properties.items[i].initial);
    }
    self->object = gd.classdb_construct_object2(gd_name_of(class->parent));
    gd.object_set_instance(self->object, gd_name_of(class->name), self);
    gd.object_set_instance_binding(self->object, gd.library, self, &no_callbacks);
    if (notify) {
        gd_Object_notification(self->object, GD_NOTIFICATION_POSTINITIALIZE, false);
    }
    return self->object;
}

static void destroy(void *user, void *instance)
{
    const gd_class *class = user;
    gd_instance *self = instance;
    if (class->finish) {
        class->finish(self);
    }
    for (uint32_t i = 0; i < class->properties.count; ++i) {
        gd_release(&self->values[i]);
    }
    free(class->data_size ? self->data : NULL);
    free(self->values);
    free(self);
}

gd_instance *gd_instantiate(const gd_class *class)
{
    return gd_instance_of(create((void *)class, true), class);
}

gd_instance *gd_instance_of(gd_object *object, const gd_class *class)
{
    gd_instance *self = object ? gd.object_get_instance_binding(object, gd.library, NULL) : NULL;
    return self && self->class == class ? self : NULL;
}

static void list_warnings(void *instance, const void *const *args, void *result)
{
    (void)args;
    gd_instance *self = instance;
    const char *warning = self->class->warning ? self->class->warning(self) : NULL;
    if (warning) {
        gd_push_back(GD_TYPE(PACKED_STRING_ARRAY), result, gd_from_text(warning));
    }
}

static void *find_virtual(void *user, GDExtensionConstStringNamePtr name, uint32_t hash)
{
    static const gd_virtual common[] = {{"_get_configuration_warnings", 0, list_warnings}, {0}};
    const gd_virtual *tables[] = {((const gd_class *)user)->virtuals, common};
    for (size_t i = 0; i < GD_COUNT_OF(tables); ++i) {
        for (const gd_virtual *row = tables[i]; row && row->name; ++row) {
            if (*gd_name_of(row->name) == *(const gd_name *)name && (!row->hash || row->hash == hash)) {
                return (void *)row;
            }
        }
    }
    return NULL;
}

static void call_virtual(void *self, GDExtensionConstStringNamePtr name, void *row, const void *const *args,
                         void *result)
{
    (void)name;
    ((const gd_virtual *)row)->call(self, args, result);
}

static void notify(void *instance, int32_t what, GDExtensionBool reversed)
{
    (void)reversed;
    gd_instance *self = instance;
    self->class->notify(self, what);
}

static GDExtensionBool present(void *instance, GDExtensionPropertyInfo *info)
{
    gd_instance *self = instance;
    GD_EACH (property, self->class->properties) {
        if (*gd_name_of(property->name) == *(const gd_name *)info->name) {
            self->class->present(self, property, info);
            return true;
        }
    }
    return false;
}

void gd_set_hint(GDExtensionPropertyInfo *info, uint32_t hint, const char *text)
{
    info->hint = hint;
    gd_destroy(GD_TYPE(STRING), info->hint_string);
    gd.string_new_with_utf8_chars(info->hint_string, text);
}

static uint32_t count_arguments(const gd_method *method)
{
    uint32_t count = 0;
    while (method->arguments[count].name) {
        ++count;
    }
    return count;
}

static gd_variant run(const gd_method *method, gd_instance *self, gd_variant *args)
{
    const gd_variant result = method->call(self, args);
    for (uint32_t i = 0; i < GD_MAX_ARGUMENTS; ++i) {
        gd_release(&args[i]);
    }
    return result;
}

static void call_with_variants(void *user, void *self, const void *const *given, GDExtensionInt count, void *result,
                               GDExtensionCallError *error)
{
    const gd_method *method = user;
    const int32_t wanted = (int32_t)count_arguments(method);
    if (count != wanted) {
        *error = (GDExtensionCallError){count < wanted ? GDEXTENSION_CALL_ERROR_TOO_FEW_ARGUMENTS
                                                       : GDEXTENSION_CALL_ERROR_TOO_MANY_ARGUMENTS,
                                        0, wanted};
        return;
    }
    for (int32_t i = 0; i < wanted; ++i) {
        const GDExtensionVariantType type = method->arguments[i].type;
        if (type && !gd.variant_can_convert_strict(gd.variant_get_type(given[i]), type)) {
            *error = (GDExtensionCallError){GDEXTENSION_CALL_ERROR_INVALID_ARGUMENT, i, (int32_t)type};
            return;
        }
    }
    gd_variant args[GD_MAX_ARGUMENTS] = {0};
    for (int32_t i = 0; i < wanted; ++i) {
        args[i] = gd_copy(given[i]);
    }
    error->error = GDEXTENSION_CALL_OK;
    *(gd_variant *)result = run(method, self, args);
}

static void call_with_pointers(void *user, void *self, const void *const *given, void *result)
{
    const gd_method *method = user;
    gd_variant args[GD_MAX_ARGUMENTS] = {0};
    for (uint32_t i = 0; method->arguments[i].name; ++i) {
        const GDExtensionVariantType type = method->arguments[i].type;
        args[i] = type ? gd_wrap(type, given[i]) : gd_copy(given[i]);
    }
    gd_variant answer GD_LOCAL = run(method, self, args);
    if (method->result.type) {
        gd_destroy(method->result.type, result);
        gd_unwrap(method->result.type, &answer, result);
    } else if (method->result.name) {
        gd_assign(result, &answer);
    }
}

static GDExtensionPropertyInfo info_of(const gd_slot *slot)
{
    return (GDExtensionPropertyInfo){
        .type = slot->type,
        .name = (void *)gd_name_of(slot->name ? slot->name : ""),
        .class_name = (void *)gd_name_of(slot->class_name ? slot->class_name : ""),
        .hint_string = (void *)gd_string_of(""),
        .usage = GD_PROPERTY_USAGE_DEFAULT | (slot->type ? 0 : GD_PROPERTY_USAGE_NIL_IS_VARIANT),
    };
}

static void register_method(const gd_class *class, const gd_method *method)
{
    GDExtensionPropertyInfo result = info_of(&method->result), arguments[GD_MAX_ARGUMENTS];
    GDExtensionClassMethodArgumentMetadata metadata[GD_MAX_ARGUMENTS] = {0};
    const uint32_t count = count_arguments(method);
    for (uint32_t i = 0; i < count; ++i) {
        arguments[i] = info_of(&method->arguments[i]);
    }
    if (!method->call) {
        gd.classdb_register_extension_class_signal(gd.library, gd_name_of(class->name), gd_name_of(method->name),
                                                   arguments, count);
        return;
    }
    const GDExtensionClassMethodInfo info = {
        .name = (void *)gd_name_of(method->name),
        .method_userdata = (void *)method,
        .call_func = call_with_variants,
        .ptrcall_func = call_with_pointers,
        .method_flags = GDEXTENSION_METHOD_FLAGS_DEFAULT,
        .has_return_value = method->result.name != NULL,
        .return_value_info = &result,
        .argument_count = count,
        .arguments_info = arguments,
        .arguments_metadata = metadata,
    };
    gd.classdb_register_extension_class_method(gd.library, gd_name_of(class->name), &info);
}

static const gd_property *property_at(const gd_instance *self, const gd_variant *index)
{
    const uint64_t at = gd_to_int(index);
    return at < self->class->properties.count ? &self->class->properties.items[at] : NULL;
}

static gd_variant get_property(gd_instance *self, const gd_variant *args)
{
    return property_at(self, args) ? gd_copy(&self->values[gd_to_int(args)]) : GD_NIL;
}

static gd_variant set_property(gd_instance *self, const gd_variant *args)
{
    const gd_property *property = property_at(self, args);
    if (!property || !gd.variant_can_convert_strict(gd.variant_get_type(&args[1]), property->type)) {
        gd_error("%s cannot take a value of that type", property ? property->name : "that property");
        return GD_NIL;
    }
    gd_variant value GD_LOCAL = gd_construct(property->type, &args[1]);
    if (property->table && !gd_field_accepts(property, &value)) {
        return GD_NIL;
    }
    gd_assign(&self->values[gd_to_int(args)], &value);
    self->class->changed(self, gd_to_int(args));
    if (self->class->warning && gd_Node_is_inside_tree(self->object)) {
        gd_Node_update_configuration_warnings(self->object);
    }
    return GD_NIL;
}

/* GDScript takes a property's type from its getter. The first serves the types that have no other. */
#define GETTER(TYPE) \
    { \
        "_get_" #TYPE, get_property, GD_RETURNS(TYPE), {GD_SLOT(INT, "index")}, NULL \
    }
static const gd_method getters[] = {GETTER(NIL),    GETTER(BOOL),    GETTER(INT),        GETTER(FLOAT),
                                    GETTER(STRING), GETTER(VECTOR3), GETTER(QUATERNION), GETTER(NODE_PATH)};

static const char *getter_of(const gd_property *property)
{
    size_t i = GD_COUNT_OF(getters) - 1;
    while (i > 0 && getters[i].result.type != property->type) {
        --i;
    }
    return getters[i].name;
}

static void register_properties(const gd_class *class)
{
    static const gd_method setter = {"_set_field", set_property,
                                     .arguments = {GD_SLOT(INT, "index"), GD_SLOT(NIL, "value")}};
    register_method(class, &setter);
    for (size_t i = 0; i < GD_COUNT_OF(getters); ++i) {
        register_method(class, &getters[i]);
    }
    char group[sizeof class->properties.items->name] = "";
    GD_EACH (property, class->properties) {
        /* A field's name up to its first dot is its group in the inspector. */
        char prefix[sizeof group] = "";
        const char *dot = strchr(property->field.name, '.');
        memcpy(prefix, property->name, dot ? dot - property->field.name + 1 : 0);
        if (strcmp(prefix, group) != 0) {
            memcpy(group, prefix, sizeof group);
            gd_variant words GD_LOCAL = gd_from_text(group), title GD_LOCAL = gd_ask(&words, "capitalize", NULL, 0);
            char *text = gd_to_text(&title);
            gd.classdb_register_extension_class_property_group(gd.library, gd_name_of(class->name), gd_string_of(text),
                                                               gd_string_of(group));
            free(text);
        }
        GDExtensionPropertyInfo info = info_of(&(gd_slot){property->type, property->name, NULL});
        info.hint = property->hint;
        info.hint_string = (void *)gd_string_of(property->hint_text);
        gd.classdb_register_extension_class_property_indexed(gd.library, gd_name_of(class->name), &info,
                                                             gd_name_of(setter.name), gd_name_of(getter_of(property)),
                                                             property - class->properties.items);
    }
}

void gd_register_class(gd_class *class)
{
    const GDExtensionClassCreationInfo5 info = {
        .is_abstract = class->internal,
        .is_exposed = true,
        .validate_property_func = class->present ? present : NULL,
        .notification_func = class->notify ? notify : NULL,
        .create_instance_func = class->internal ? NULL : create,
        .free_instance_func = destroy,
        .get_virtual_call_data_func = find_virtual,
        .call_virtual_with_data_func = call_virtual,
        .class_userdata = class,
    };
    gd.classdb_register_extension_class5(gd.library, gd_name_of(class->name), gd_name_of(class->parent), &info);
    for (const gd_method *method = class->methods; method && method->name; ++method) {
        register_method(class, method);
    }
    if (class->describe) {
        class->describe(class);
        register_properties(class);
    }
}

void gd_unregister_class(gd_class *class)
{
    gd.classdb_unregister_extension_class(gd.library, gd_name_of(class->name));
    GD_EACH (property, class->properties) {
        gd_release(&property->initial);
    }
    free(class->properties.items);
    memset(&class->properties, 0, sizeof class->properties);
}

void gd_add_property(gd_class *class, const char *name, gd_variant initial, uint32_t hint, const char *hint_text,
                     const char *help)
{
    gd_property property = {.type = gd.variant_get_type(&initial), .hint = hint, .initial = initial};
    (void)snprintf(property.name, sizeof property.name, "%s", name);
    (void)snprintf(property.hint_text, sizeof property.hint_text, "%s", hint_text);
    (void)snprintf(property.help, sizeof property.help, "%s", help);
    GD_APPEND(class->properties, property);
}

gd_object *gd_follow(const gd_instance *self, uint32_t property)
{
    gd_path path;
    gd_unwrap(GD_TYPE(NODE_PATH), &self->values[property], &path);
    gd_object *node = gd_Node_get_node_or_null(self->object, path);
    gd_destroy(GD_TYPE(NODE_PATH), &path);
    return node;
}

void gd_emit(const gd_instance *self, const char *signal, const gd_variant *const *args, uint32_t count)
{
    gd_variant name GD_LOCAL = gd_wrap(GD_TYPE(STRING_NAME), gd_name_of(signal));
    const gd_variant *all[GD_MAX_ARGUMENTS + 1] = {&name};
    memcpy(all + 1, args, count * sizeof *args);
    gd_tell_object(self->object, "emit_signal", all, count + 1);
}
