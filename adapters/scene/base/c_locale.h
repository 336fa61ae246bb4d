/* Numbers are read and written with a decimal point, whatever the host's locale. */
#ifndef PT_SCENE_C_LOCALE_H
#define PT_SCENE_C_LOCALE_H

/* For the calling thread, until it passes the result to pt_c_locale_leave. */
void *pt_c_locale_enter(void);
void pt_c_locale_leave(void *previous);

#endif
