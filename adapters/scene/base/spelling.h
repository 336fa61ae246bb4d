/* Finds the name that a misspelt one was meant to be. */
#ifndef PT_SCENE_SPELLING_H
#define PT_SCENE_SPELLING_H

#include "base/report.h"

typedef struct pt_spelling {
    const char *word;
    size_t distance; /* Of the nearest so far. */
    char remedy[160];
} pt_spelling;

/* Asked before each offer from a long list. False once a report has spent its time on hints. */
bool pt_spelling_wanted(pt_report *report);

pt_spelling pt_spelling_start(const char *word);
void pt_spelling_offer(pt_spelling *spelling, const char *name, size_t length);
/* `did you mean "NAME"?`, or `otherwise` if nothing was near. */
const char *pt_spelling_remedy(const pt_spelling *spelling, const char *otherwise);

/* Whether `word` is those `length` bytes, in any case of the letters A to Z. */
bool pt_same_word(const char *word, const char *name, size_t length);

#endif
