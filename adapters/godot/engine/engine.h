/* Godot's interface, its variants and its log, and the loaded plugin. */
#ifndef GD_ENGINE_ENGINE_H
#define GD_ENGINE_ENGINE_H

#include "base/containers.h"
#include "pintle/loader.h"

#include <bindings.h>
#include <string.h>

#define GD_EACH_FUNCTION(X) \
    X(callable_custom_create2, CallableCustomCreate2) \
    X(classdb_construct_object2, ClassdbConstructObject2) \
    X(classdb_get_method_bind, ClassdbGetMethodBind) \
    X(classdb_register_extension_class5, ClassdbRegisterExtensionClass5) \
    X(classdb_register_extension_class_method, ClassdbRegisterExtensionClassMethod) \
    X(classdb_register_extension_class_property_group, ClassdbRegisterExtensionClassPropertyGroup) \
    X(classdb_register_extension_class_property_indexed, ClassdbRegisterExtensionClassPropertyIndexed) \
    X(classdb_register_extension_class_signal, ClassdbRegisterExtensionClassSignal) \
    X(classdb_unregister_extension_class, ClassdbUnregisterExtensionClass) \
    X(get_variant_from_type_constructor, GetVariantFromTypeConstructor) \
    X(get_variant_to_type_constructor, GetVariantToTypeConstructor) \
    X(global_get_singleton, GlobalGetSingleton) \
    X(object_destroy, ObjectDestroy) \
    X(object_get_instance_binding, ObjectGetInstanceBinding) \
    X(object_get_instance_from_id, ObjectGetInstanceFromId) \
    X(object_get_instance_id, ObjectGetInstanceId) \
    X(object_method_bind_ptrcall, ObjectMethodBindPtrcall) \
    X(object_set_instance, ObjectSetInstance) \
    X(object_set_instance_binding, ObjectSetInstanceBinding) \
    X(packed_byte_array_operator_index, PackedByteArrayOperatorIndex) \
    X(packed_byte_array_operator_index_const, PackedByteArrayOperatorIndexConst) \
    X(packed_float32_array_operator_index_const, PackedFloat32ArrayOperatorIndexConst) \
    X(packed_vector3_array_operator_index_const, PackedVector3ArrayOperatorIndexConst) \
    X(print_error, PrintError) \
    X(register_main_loop_callbacks, RegisterMainLoopCallbacks) \
    X(string_name_new_with_utf8_chars, StringNameNewWithUtf8Chars) \
    X(string_new_with_utf8_chars, StringNewWithUtf8Chars) \
    X(string_to_utf8_chars, StringToUtf8Chars) \
    X(variant_booleanize, VariantBooleanize) \
    X(variant_call, VariantCall) \
    X(variant_can_convert_strict, VariantCanConvertStrict) \
    X(variant_construct, VariantConstruct) \
    X(variant_destroy, VariantDestroy) \
    X(variant_get_ptr_destructor, VariantGetPtrDestructor) \
    X(variant_get_ptr_utility_function, VariantGetPtrUtilityFunction) \
    X(variant_get_type, VariantGetType) \
    X(variant_get_type_name, VariantGetTypeName) \
    X(variant_new_copy, VariantNewCopy)

typedef struct gd_interface {
#define GD_DECLARE_FUNCTION(name, Type) GDExtensionInterface##Type name;
    GD_EACH_FUNCTION(GD_DECLARE_FUNCTION)
#undef GD_DECLARE_FUNCTION
    GDExtensionInterfaceGetProcAddress find;
    GDExtensionClassLibraryPtr library;
} gd_interface;

/* Godot has one of each for the whole process, and its callbacks bring no pointer to them. */
extern gd_interface gd;
extern pt_library *gd_plugin;

void gd_engine_open(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr library);
void gd_engine_close(void);

__attribute__((format(printf, 1, 2))) void gd_error(const char *format, ...);
/* Logs the plugin's message unless the result is PT_OK. */
bool gd_succeeded(pt_result result, const char *call);
/* PT(world.step, world, dt) is true if that call of the plugin succeeds. */
#define PT(call, ...) gd_succeeded(gd_plugin->call(gd_plugin->context, __VA_ARGS__), #call)

/* Like Godot itself, these end the process when memory runs out. */
void gd_need_memory(bool got);
void *gd_allocate(size_t count, size_t size);
#define GD_APPEND(list, ...) gd_need_memory(PT_LIST_APPEND(list, (__VA_ARGS__)))
#define GD_RESERVE(list, total) gd_need_memory(PT_LIST_RESERVE(list, total))
#define GD_EACH(item, list) for (__auto_type item = (list).items; item != (list).items + (list).count; ++item)
/* Removes one item that equals `value`; the last takes its place. */
#define GD_REMOVE(list, value) \
    for (uint32_t at = (list).count; at-- > 0;) { \
        if ((list).items[at] == (value)) { \
            (list).items[at] = (list).items[--(list).count]; \
            break; \
        } \
    }
/* Fills a list by one of the plugin's calls that end in items, capacity and count. */
#define GD_FETCH(list, call, ...) \
    for ((list).count = 0; \
         PT(call, __VA_ARGS__, (list).items, (list).capacity, &(list).count) && (list).count > (list).capacity;) { \
        GD_RESERVE(list, (list).count); \
    }
#define GD_COUNT_OF(array) (sizeof(array) / sizeof *(array))

/* These last until the engine closes. */
const gd_name *gd_name_of(const char *text);
const gd_string *gd_string_of(const char *text);

gd_object *gd_singleton(const char *name);
GDExtensionMethodBindPtr gd_bind(_Atomic(GDExtensionMethodBindPtr) *cache, const char *class_name, const char *method,
                                 int64_t hash);
/* False for NULL. */
bool gd_is(gd_object *object, const char *class_name);

/* A variant that a function returns is the caller's. One declared GD_LOCAL is released with its scope. */
#define GD_LOCAL __attribute__((cleanup(gd_release)))
#define GD_NIL ((gd_variant){{0}})
void gd_release(gd_variant *variant);
gd_variant gd_copy(const gd_variant *variant);
void gd_assign(gd_variant *target, const gd_variant *value);
gd_variant gd_wrap(GDExtensionVariantType type, const void *value);
/* As gd_wrap, and destroys `value`. */
gd_variant gd_take(GDExtensionVariantType type, void *value);
void gd_unwrap(GDExtensionVariantType type, const gd_variant *variant, void *value);
void gd_destroy(GDExtensionVariantType type, void *value);
/* The type's empty value, or `from` converted to it. */
gd_variant gd_construct(GDExtensionVariantType type, const gd_variant *from);

#define GD_CONVERSIONS(name, c_type, encoded_type, TYPE) \
    static inline gd_variant gd_from_##name(c_type value) \
    { \
        return gd_wrap(GD_TYPE(TYPE), (encoded_type[]){value}); \
    } \
    static inline c_type gd_to_##name(const gd_variant *variant) \
    { \
        encoded_type value; \
        gd_unwrap(GD_TYPE(TYPE), variant, &value); \
        return value; \
    }
GD_CONVERSIONS(bool, bool, uint8_t, BOOL)
GD_CONVERSIONS(int, int64_t, int64_t, INT)
GD_CONVERSIONS(float, double, double, FLOAT)
GD_CONVERSIONS(rid, gd_rid, gd_rid, RID)
GD_CONVERSIONS(vec3, vec3s, vec3s, VECTOR3)
GD_CONVERSIONS(quat, versors, versors, QUATERNION)
GD_CONVERSIONS(transform, gd_transform, gd_transform, TRANSFORM3D)
GD_CONVERSIONS(object, gd_object *, gd_object *, OBJECT)
#undef GD_CONVERSIONS

gd_variant gd_from_text(const char *text);
/* For free(). */
char *gd_to_text(const gd_variant *variant);
gd_variant gd_from_bytes(const uint8_t *bytes, uint32_t size);
/* Copies up to `capacity` bytes, and gives how many it did. */
uint32_t gd_to_bytes(const gd_variant *variant, uint8_t *bytes, uint32_t capacity);
/* Nil for a null callable. */
void gd_keep_callable(gd_variant *kept, const gd_callable *callable);
static inline bool gd_is_nil(const gd_variant *variant)
{
    return gd.variant_get_type(variant) == GD_TYPE(NIL);
}

/* Calls a method of any value by name. Its arguments are pointers to variants. */
#define GD_ARGUMENTS(...) \
    (const gd_variant *[]){__VA_ARGS__}, (uint32_t)GD_COUNT_OF(((const gd_variant *[]){__VA_ARGS__}))
gd_variant gd_ask(const gd_variant *self, const char *method, const gd_variant *const *args, uint32_t count);
/* The same, dropping the result. */
void gd_tell(const gd_variant *self, const char *method, const gd_variant *const *args, uint32_t count);
void gd_tell_object(gd_object *self, const char *method, const gd_variant *const *args, uint32_t count);
/* Does nothing for nil. The callee may release `callable`. */
void gd_call_back(const gd_variant *callable, const gd_variant *const *args, uint32_t count);
/* Adds to an array or a packed array of that type, and releases `item`. */
void gd_push_back(GDExtensionVariantType type, void *array, gd_variant item);
/* The dictionary's value under `key`, or nil. */
gd_variant gd_entry(const gd_variant *dictionary, const char *key);
uint32_t gd_size(const gd_variant *container);

#endif
