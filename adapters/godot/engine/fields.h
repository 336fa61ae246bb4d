/* Properties that come from the plugin's field tables. A field's dots become underscores. */
#ifndef GD_ENGINE_FIELDS_H
#define GD_ENGINE_FIELDS_H

#include "engine/classes.h"

/* More than any table has. */
enum { GD_MAX_FIELDS = 128 };

/* Adds those whose names start with `prefix`, but for any that the class has already or that are in `skipped`, a list
 * like "|root|bone|". */
void gd_add_fields(gd_class *class, const char *table, const char *prefix, const char *skipped);
bool gd_find_field(const char *table, const char *name, pt_field_info *field);
/* The inspector's hint for a field, whose text goes in `text`. */
uint32_t gd_field_hint(const pt_field_info *field, char *text, size_t size);
/* Logs why not. */
bool gd_field_accepts(const gd_property *property, const gd_variant *value);
pt_setting gd_setting_of(const gd_property *property, const gd_variant *value);
/* Gives how many of the instance's fields are in `table` and differ from their defaults. */
uint32_t gd_stated_settings(const gd_instance *self, const char *table, pt_setting settings[GD_MAX_FIELDS]);

#endif
