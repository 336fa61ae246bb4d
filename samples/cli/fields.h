/* A field's numbers and unit as a file has them. */
#ifndef PINTLE_CLI_FIELDS_H
#define PINTLE_CLI_FIELDS_H

#include "pintle/fields.h"

enum { FIELD_UNIT_SIZE = sizeof((pt_field_info){0}).unit, FIELD_DEFAULT_SIZE = 160 };

/* In degrees where the field takes them, and without the noise of a float's last digits. */
double field_as_written(const pt_field_info *info, double number);
/* Each fills `text` and gives it back. The default is JSON. */
const char *field_unit(const pt_field_info *info, char text[FIELD_UNIT_SIZE]);
const char *field_default(const pt_field_info *info, char text[FIELD_DEFAULT_SIZE]);

#endif
