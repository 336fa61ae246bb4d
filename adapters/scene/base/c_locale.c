#include "base/c_locale.h"

#include <locale.h>
#include <stddef.h>

/* Only POSIX has a locale for each thread. Elsewhere cJSON's own care for a decimal comma serves. */
void *pt_c_locale_enter(void)
{
#ifdef LC_ALL_MASK
    locale_t plain = newlocale(LC_ALL_MASK, "C", NULL);
    return plain ? uselocale(plain) : NULL;
#else
    return NULL;
#endif
}

void pt_c_locale_leave(void *previous)
{
#ifdef LC_ALL_MASK
    if (previous) {
        freelocale(uselocale(previous));
    }
#else
    (void)previous;
#endif
}
