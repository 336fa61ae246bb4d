#include "base/spelling.h"

#include <stdio.h>
#include <string.h>

enum { LONGEST = 128 };

/* Not tolower, which follows the locale. */
static int fold(char letter)
{
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

static size_t least(size_t a, size_t b)
{
    return a < b ? a : b;
}

/* Letters added, dropped, changed or swapped with a neighbour. */
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length)
{
    size_t rows[3][LONGEST + 1] = {{0}};
    for (size_t i = 0; i <= a_length; ++i) {
        size_t *row = rows[i % 3];
        const size_t *above = rows[(i + 2) % 3];
        for (size_t j = 0; j <= b_length; ++j) {
            if (!i || !j) {
                row[j] = i + j;
                continue;
            }
            row[j] = least(least(above[j], row[j - 1]) + 1, above[j - 1] + (fold(a[i - 1]) != fold(b[j - 1])));
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                row[j] = least(row[j], rows[(i + 1) % 3][j - 2] + 1);
            }
        }
    }
    return rows[a_length % 3][b_length];
}

bool pt_spelling_wanted(pt_report *report)
{
    const bool wanted = report->names_tried < 1000000;
    report->names_tried += wanted;
    return wanted;
}

pt_spelling pt_spelling_start(const char *word)
{
    return (pt_spelling){word, SIZE_MAX, ""};
}

void pt_spelling_offer(pt_spelling *spelling, const char *name, size_t length)
{
    const size_t word_length = strlen(spelling->word);
    if (word_length > LONGEST || length > LONGEST) {
        return;
    }
    const size_t shorter = least(word_length, length);
    const size_t longer = word_length + length - shorter;
    const size_t distance = edit_distance(spelling->word, word_length, name, length);
    const bool contained = shorter >= 3 && distance == longer - shorter;
    if (distance < spelling->distance && (contained || distance <= (longer + 2) / 3)) {
        spelling->distance = distance;
        (void)snprintf(spelling->remedy, sizeof spelling->remedy, "did you mean \"%.*s\"?", (int)length, name);
    }
}

const char *pt_spelling_remedy(const pt_spelling *spelling, const char *otherwise)
{
    return spelling->remedy[0] ? spelling->remedy : otherwise;
}

bool pt_same_word(const char *word, const char *name, size_t length)
{
    for (size_t i = 0; i < length; ++i) {
        if (fold(word[i]) != fold(name[i])) {
            return false;
        }
    }
    return word[length] == '\0';
}
