/* What this machine can run. */
#ifndef PT_BASE_PROCESSOR_H
#define PT_BASE_PROCESSOR_H

#include <stdint.h>

uint32_t pt_widest_lanes(void);
uint32_t pt_processor_count(void);

/* Declare and choose among the builds of a wide file's symbol; see lanes.h. */
#if defined(__x86_64__)
#define PT_DECLARE_WIDE(type, name) extern type name##_4, name##_8, name##_16
#define PT_CHOOSE_WIDE(name, lanes) ((lanes) == 16 ? &name##_16 : (lanes) == 8 ? &name##_8 : &name##_4)
#else
#define PT_DECLARE_WIDE(type, name) extern type name##_4
#define PT_CHOOSE_WIDE(name, lanes) ((void)(lanes), &name##_4)
#endif

#endif
