/* Registers classes from tables. An instance keeps its properties' values; its class says what they mean. */
#ifndef GD_ENGINE_CLASSES_H
#define GD_ENGINE_CLASSES_H

#include "engine/engine.h"

enum { GD_MAX_ARGUMENTS = 4 };

typedef struct gd_class gd_class;

typedef struct gd_instance {
    gd_object *object;
    const gd_class *class;
    gd_variant *values; /* One for each property. */
    void *data;         /* The class's own. */
} gd_instance;

typedef struct gd_slot {
    GDExtensionVariantType type;
    const char *name;       /* NULL ends a list. An unnamed result is none. */
    const char *class_name; /* Of an object. */
} gd_slot;

#define GD_SLOT(TYPE, name) \
    { \
        GD_TYPE(TYPE), name, NULL \
    }
#define GD_RETURNS(TYPE) GD_SLOT(TYPE, "result")

/* A signal has no `call`. The arguments that `call` gets are of the stated types. */
typedef struct gd_method {
    const char *name;
    gd_variant (*call)(gd_instance *self, const gd_variant *args);
    gd_slot result, arguments[GD_MAX_ARGUMENTS + 1];
    const char *help;
} gd_method;

typedef struct gd_property {
    char name[64];
    GDExtensionVariantType type;
    uint32_t hint;
    char hint_text[160];
    char help[240];
    gd_variant initial;
    const char *table; /* The field table that `field` is from, or NULL. */
    pt_field_info field;
} gd_property;

/* Every member after `help` may be left out. */
struct gd_class {
    const char *name, *parent, *help;
    bool internal; /* Scripts and the editor cannot make one. */
    const gd_virtual *virtuals;
    const gd_method *methods;
    size_t data_size;
    /* Adds the properties, with gd_add_property and gd_add_fields. */
    void (*describe)(gd_class *class);
    void (*finish)(gd_instance *self);
    void (*notify)(gd_instance *self, int32_t what);
    void (*changed)(gd_instance *self, uint32_t property);
    /* Adjusts how the inspector shows a property. */
    void (*present)(gd_instance *self, const gd_property *property, GDExtensionPropertyInfo *info);
    /* The reason why a node cannot work, or NULL. */
    const char *(*warning)(gd_instance *self);
    PT_LIST(gd_property) properties;
};

void gd_register_class(gd_class *class);
void gd_unregister_class(gd_class *class);
/* Gives the editor the class's page. */
void gd_publish_help(gd_class *class);

gd_instance *gd_instantiate(const gd_class *class);
/* NULL unless the object is of that class. */
gd_instance *gd_instance_of(gd_object *object, const gd_class *class);

void gd_add_property(gd_class *class, const char *name, gd_variant initial, uint32_t hint, const char *hint_text,
                     const char *help);
void gd_set_hint(GDExtensionPropertyInfo *info, uint32_t hint, const char *text);
/* The node that a path property leads to, or NULL. */
gd_object *gd_follow(const gd_instance *self, uint32_t property);
void gd_emit(const gd_instance *self, const char *signal, const gd_variant *const *args, uint32_t count);

#endif
