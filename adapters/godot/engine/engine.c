#include "engine/engine.h"

#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>

gd_interface gd;
pt_library *gd_plugin;

typedef struct word {
    gd_name name;
    gd_string string;
    char text[];
} word;

static PT_LIST(word *) words;
static pt_index word_index;
static pthread_mutex_t word_lock = PTHREAD_MUTEX_INITIALIZER;
static GDExtensionVariantFromTypeConstructorFunc wrappers[GD_TYPE(VARIANT_MAX)];
static GDExtensionTypeFromVariantConstructorFunc unwrappers[GD_TYPE(VARIANT_MAX)];
static const gd_name *call_name;

void gd_engine_open(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr library)
{
    gd.find = find;
    gd.library = library;
#define FIND_FUNCTION(name, Type) gd.name = (GDExtensionInterface##Type)(void (*)(void))find(#name);
    GD_EACH_FUNCTION(FIND_FUNCTION)
#undef FIND_FUNCTION
    for (GDExtensionVariantType type = GD_TYPE(BOOL); type < GD_TYPE(VARIANT_MAX); ++type) {
        wrappers[type] = gd.get_variant_from_type_constructor(type);
        unwrappers[type] = gd.get_variant_to_type_constructor(type);
    }
    call_name = gd_name_of("call");
}

void gd_engine_close(void)
{
    GD_EACH (each, words) {
        gd_destroy(GD_TYPE(STRING_NAME), &(*each)->name);
        gd_destroy(GD_TYPE(STRING), &(*each)->string);
        free(*each);
    }
    free(words.items);
    memset(&words, 0, sizeof words);
    pt_index_free(&word_index);
}

void gd_error(const char *format, ...)
{
    char text[1024] = "Pintle: ";
    const size_t start = strlen(text);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text + start, sizeof text - start, format, arguments);
    va_end(arguments);
    gd.print_error(text, "Pintle", "addons/pintle", 0, false);
}

bool gd_succeeded(pt_result result, const char *call)
{
    if (result != PT_OK) {
        gd_error("%s: %s", call, gd_plugin->core.last_error(gd_plugin->context));
    }
    return result == PT_OK;
}

void gd_need_memory(bool got)
{
    if (!got) {
        gd_error("out of memory");
        abort();
    }
}

void *gd_allocate(size_t count, size_t size)
{
    void *memory = calloc(count ? count : 1, size);
    gd_need_memory(memory);
    return memory;
}

static const word *intern(const char *text)
{
    const uint32_t hash = pt_hash_text(text);
    uint32_t cursor = 0, found = 0;
    pthread_mutex_lock(&word_lock);
    do {
        found = pt_index_next(&word_index, hash, &cursor);
    } while (found && strcmp(words.items[found - 1]->text, text) != 0);
    if (!found) {
        word *added = gd_allocate(1, sizeof *added + strlen(text) + 1);
        memcpy(added->text, text, strlen(text) + 1);
        gd.string_name_new_with_utf8_chars(&added->name, text);
        gd.string_new_with_utf8_chars(&added->string, text);
        GD_APPEND(words, added);
        found = words.count;
        gd_need_memory(pt_index_add(&word_index, hash, found));
    }
    const word *result = words.items[found - 1];
    pthread_mutex_unlock(&word_lock);
    return result;
}

const gd_name *gd_name_of(const char *text)
{
    return &intern(text)->name;
}

const gd_string *gd_string_of(const char *text)
{
    return &intern(text)->string;
}

gd_object *gd_singleton(const char *name)
{
    return gd.global_get_singleton(gd_name_of(name));
}

/* On first use, because the scene's classes do not exist yet when the server starts. */
GDExtensionMethodBindPtr gd_bind(_Atomic(GDExtensionMethodBindPtr) *cache, const char *class_name, const char *method,
                                 int64_t hash)
{
    if (!*cache) {
        *cache = gd.classdb_get_method_bind(gd_name_of(class_name), gd_name_of(method), hash);
    }
    return *cache;
}

bool gd_is(gd_object *object, const char *class_name)
{
    return object && gd_Object_is_class(object, *gd_string_of(class_name));
}

void gd_release(gd_variant *variant)
{
    gd.variant_destroy(variant);
    *variant = GD_NIL;
}

gd_variant gd_copy(const gd_variant *variant)
{
    gd_variant copy;
    gd.variant_new_copy(&copy, variant);
    return copy;
}

void gd_assign(gd_variant *target, const gd_variant *value)
{
    gd_variant old = *target;
    *target = gd_copy(value);
    gd_release(&old);
}

gd_variant gd_wrap(GDExtensionVariantType type, const void *value)
{
    gd_variant variant;
    wrappers[type](&variant, (void *)value);
    return variant;
}

gd_variant gd_take(GDExtensionVariantType type, void *value)
{
    const gd_variant variant = gd_wrap(type, value);
    gd_destroy(type, value);
    return variant;
}

/* Godot's own conversion reads the bits whatever the variant holds. */
void gd_unwrap(GDExtensionVariantType type, const gd_variant *variant, void *value)
{
    if (gd.variant_get_type(variant) == type) {
        unwrappers[type](value, (void *)variant);
    } else {
        gd_variant converted GD_LOCAL = gd_construct(type, variant);
        unwrappers[type](value, &converted);
    }
}

void gd_destroy(GDExtensionVariantType type, void *value)
{
    const GDExtensionPtrDestructor destroy = gd.variant_get_ptr_destructor(type);
    if (destroy) {
        destroy(value);
    }
}

gd_variant gd_construct(GDExtensionVariantType type, const gd_variant *from)
{
    gd_variant result;
    GDExtensionCallError error = {0};
    gd.variant_construct(type, &result, (const void *[]){from}, from != NULL, &error);
    return error.error == GDEXTENSION_CALL_OK || !from ? result : gd_construct(type, NULL);
}

gd_variant gd_from_text(const char *text)
{
    gd_string string;
    gd.string_new_with_utf8_chars(&string, text);
    return gd_take(GD_TYPE(STRING), &string);
}

char *gd_to_text(const gd_variant *variant)
{
    gd_string string;
    gd_unwrap(GD_TYPE(STRING), variant, &string);
    const int64_t length = gd.string_to_utf8_chars(&string, NULL, 0);
    char *text = gd_allocate(length + 1, 1);
    gd.string_to_utf8_chars(&string, text, length);
    gd_destroy(GD_TYPE(STRING), &string);
    return text;
}

gd_variant gd_from_bytes(const uint8_t *bytes, uint32_t size)
{
    gd_variant sized = gd_construct(GD_TYPE(PACKED_BYTE_ARRAY), NULL), count = gd_from_int(size);
    gd_tell(&sized, "resize", GD_ARGUMENTS(&count));
    gd_packed packed;
    gd_unwrap(GD_TYPE(PACKED_BYTE_ARRAY), &sized, &packed);
    gd_release(&sized);
    if (size) {
        memcpy(gd.packed_byte_array_operator_index(&packed, 0), bytes, size);
    }
    return gd_take(GD_TYPE(PACKED_BYTE_ARRAY), &packed);
}

uint32_t gd_to_bytes(const gd_variant *variant, uint8_t *bytes, uint32_t capacity)
{
    gd_variant typed GD_LOCAL = gd_construct(GD_TYPE(PACKED_BYTE_ARRAY), variant);
    const uint32_t size = gd_size(&typed) < capacity ? gd_size(&typed) : capacity;
    gd_packed packed;
    gd_unwrap(GD_TYPE(PACKED_BYTE_ARRAY), &typed, &packed);
    if (size) {
        memcpy(bytes, gd.packed_byte_array_operator_index_const(&packed, 0), size);
    }
    gd_destroy(GD_TYPE(PACKED_BYTE_ARRAY), &packed);
    return size;
}

void gd_keep_callable(gd_variant *kept, const gd_callable *callable)
{
    gd_variant wrapped GD_LOCAL = gd_wrap(GD_TYPE(CALLABLE), callable);
    gd_assign(kept, gd.variant_booleanize(&wrapped) ? &wrapped : &GD_NIL);
}

static gd_variant invoke(const gd_variant *self, const gd_name *method, const gd_variant *const *args, uint32_t count)
{
    gd_variant result;
    GDExtensionCallError error;
    gd.variant_call((void *)self, method, (const void *const *)args, count, &result, &error);
    return result;
}

gd_variant gd_ask(const gd_variant *self, const char *method, const gd_variant *const *args, uint32_t count)
{
    return invoke(self, gd_name_of(method), args, count);
}

void gd_tell(const gd_variant *self, const char *method, const gd_variant *const *args, uint32_t count)
{
    gd_variant result = gd_ask(self, method, args, count);
    gd_release(&result);
}

void gd_tell_object(gd_object *self, const char *method, const gd_variant *const *args, uint32_t count)
{
    gd_variant wrapped GD_LOCAL = gd_from_object(self);
    gd_tell(&wrapped, method, args, count);
}

void gd_call_back(const gd_variant *callable, const gd_variant *const *args, uint32_t count)
{
    if (!gd_is_nil(callable)) {
        gd_variant held GD_LOCAL = gd_copy(callable);
        gd_variant result = invoke(&held, call_name, args, count);
        gd_release(&result);
    }
}

void gd_push_back(GDExtensionVariantType type, void *array, gd_variant item)
{
    gd_variant wrapped GD_LOCAL = gd_take(type, array);
    gd_tell(&wrapped, "push_back", GD_ARGUMENTS(&item));
    gd_release(&item);
    gd_unwrap(type, &wrapped, array);
}

gd_variant gd_entry(const gd_variant *dictionary, const char *key)
{
    gd_variant wrapped GD_LOCAL = gd_from_text(key);
    return gd_ask(dictionary, "get", GD_ARGUMENTS(&wrapped));
}

uint32_t gd_size(const gd_variant *container)
{
    const gd_variant size = gd_ask(container, "size", NULL, 0);
    return (uint32_t)gd_to_int(&size);
}
