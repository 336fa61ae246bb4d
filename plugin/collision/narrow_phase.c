/* Updates the contacts of awake pairs. Each pair keeps a slack: how far its bodies may move against
 * each other before its contacts, or their absence, are out of date. Most pairs in most steps only
 * have their slack reduced. */
#include "base/lanes_rows.h"
#include "collision/pair_test.h"

enum { PAIR_GRAIN = 256 };

/* The pairs of one stretch of the awake list that need a closer look. */
typedef struct due_pairs {
    pt_awake_pair *entries[PAIR_GRAIN];
    float closing[PAIR_GRAIN];
    uint32_t count;
} due_pairs;

/* Takes the last step's motion off each pair's slack. It has no branch that depends on a pair. */
static void spend_slack(const pt_collision *collision, pt_awake_pair *entries, uint32_t count, due_pairs *due)
{
    const pt_travel *travels = collision->bodies->travels.items;
    const float margin = collision->settings->contact_margin;
    uint32_t due_count = 0;
    for (uint32_t first = 0; first < count; first += PT_LANES) {
        const void *sides[2][PT_LANES];
        PT_UNROLL
        for (uint32_t lane = 0; lane < PT_LANES; ++lane) {
            const uint32_t *body = entries[pt_min_u32(first + lane, count - 1)].body;
            sides[0][lane] = &travels[body[0]];
            sides[1][lane] = &travels[body[1]];
        }
        const wrow a = w_load_rows(sides[0], 0), b = w_load_rows(sides[1], 0);
        const wfloat moved = w3_length(w3_sub(a.first, b.first)) + a.first_extra + b.first_extra;
        const wfloat closing = w3_length(w3_sub(a.second, b.second)) + a.second_extra + b.second_extra;
        const wfloat needed = w_max(closing - margin, w_splat(0));
        for (uint32_t lane = 0; lane < PT_LANES && first + lane < count; ++lane) {
            pt_awake_pair *entry = due->entries[due_count] = &entries[first + lane];
            due->closing[due_count] = closing[lane];
            entry->slack -= moved[lane];
            due_count += entry->slack <= needed[lane];
        }
    }
    due->count = due_count;
}

static bool has_parted(const pt_collision *collision, const pt_awake_pair *entry)
{
    const pt_bounds *bounds = collision->bounds.items;
    return entry->body[0] == PT_WORLD_BODY || !pt_bounds_overlap(&bounds[entry->body[0]], &bounds[entry->body[1]]);
}

/* A pair whose bounds have parted becomes due, and is lost instead of tested. */
static void find_parted(const pt_collision *collision, pt_awake_pair *entries, uint32_t count)
{
    const uint16_t *marks = collision->bodies->marks.items;
    for (pt_awake_pair *entry = entries; entry < entries + count; ++entry) {
        if ((marks[entry->body[0]] | marks[entry->body[1]]) & PT_MARK_REFITTED && has_parted(collision, entry)) {
            entry->slack = PT_NO_SLACK;
        }
    }
}

static void test_due(pt_collision *collision, pt_collision_worker *worker, const due_pairs *due)
{
    enum { AHEAD = 4 }; /* Records are scattered, so each is fetched some pairs before it is needed. */
    for (uint32_t i = 0; i < due->count; ++i) {
        __builtin_prefetch(pt_pair_at(collision, due->entries[pt_min_u32(i + 2 * AHEAD, due->count - 1)]->pair));
        const uint32_t contact =
            pt_pair_at(collision, due->entries[pt_min_u32(i + AHEAD, due->count - 1)]->pair)->first_contact;
        for (size_t line = 0; contact != PT_NONE && line < sizeof(pt_contact_record); line += PT_CACHE_LINE) {
            __builtin_prefetch((const char *)pt_contact_at(collision, contact) + line);
        }
        pt_awake_pair *entry = due->entries[i];
        if (!has_parted(collision, entry)) {
            entry->slack = pt_test_pair(collision, worker, entry, due->closing[i]);
        } else if (!pt_pair_at(collision, entry->pair)->hosted) {
            pt_worker_note(collision, worker, note_key(LOSE_PAIR, entry->pair), 0);
        }
    }
}

static void update_pairs(void *data, uint32_t begin, uint32_t end, uint32_t worker)
{
    pt_collision *collision = data;
    for (; begin < end; begin += PAIR_GRAIN) {
        pt_awake_pair *entries = collision->awake_pairs.items + begin;
        const uint32_t count = pt_min_u32(end - begin, PAIR_GRAIN);
        due_pairs due;
        if (collision->refitted.count) {
            find_parted(collision, entries, count);
        }
        spend_slack(collision, entries, count, &due);
        test_due(collision, &collision->workers[worker], &due);
    }
}

static void apply_notes(pt_collision *collision)
{
    for (uint32_t i = 0; i < collision->sorted.count; ++i) {
        const uint32_t kind = (uint32_t)(collision->sorted.items[i].key >> 32U);
        const uint32_t slot = (uint32_t)collision->sorted.items[i].key;
        if (kind == LOSE_CONTACT) {
            pt_contact_free(collision, slot);
        } else if (kind == LOSE_PAIR) {
            pt_pair_free(collision, slot);
        } else {
            pt_bodies_wake(collision->bodies, slot);
        }
    }
}

/* In order of the bodies' ages, which decides the colours. One pair's touches come from one worker,
 * and keep their order. */
static bool create_contacts(pt_collision *collision, uint32_t count)
{
    pt_keyed_list *sorted = &collision->sorted;
    if (!pt_sort_begin(&collision->runtime->allocator, sorted, count) || !pt_contacts_reserve(collision, count)) {
        return false;
    }
    const uint32_t *serials = collision->bodies->serials.items;
    for (uint32_t worker = 0; worker < collision->runtime->threads; ++worker) {
        for (uint32_t i = 0; i < collision->workers[worker].new_touches.count; ++i) {
            const uint32_t *body =
                collision->pairs.links.items[collision->workers[worker].new_touches.items[i].pair].node;
            pt_append(sorted) =
                (pt_keyed){(uint64_t)serials[body[0]] << 32U | serials[body[1]], (uint64_t)worker << 32U | i};
        }
    }
    pt_sort(sorted);
    for (uint32_t i = 0; i < count; ++i) {
        const uint64_t place = sorted->items[i].value;
        pt_contact_create(collision, &collision->workers[place >> 32U].new_touches.items[(uint32_t)place]);
    }
    return true;
}

static bool apply_changes(pt_collision *collision)
{
    pt_collision_worker *const first = collision->workers, *const last = first + collision->runtime->threads;
    uint32_t new_count = 0;
    for (pt_collision_worker *worker = first; worker < last; ++worker) {
        new_count += worker->new_touches.count;
        collision->active_changed |= worker->point_counts_changed;
        worker->point_counts_changed = false;
    }
    bool applied = pt_collect_notes(collision);
    if (applied) {
        apply_notes(collision);
        applied = new_count == 0 || create_contacts(collision, new_count);
    }
    for (pt_collision_worker *worker = first; worker < last; ++worker) {
        worker->new_touches.count = 0;
        applied = applied && pt_reserve(&collision->runtime->allocator, &worker->new_touches, new_count);
    }
    return applied;
}

bool pt_collision_update_contacts(pt_collision *collision, pt_team *team)
{
    pt_team_for(team, collision->awake_pairs.count, PAIR_GRAIN, update_pairs, collision);
    if (collision->awake_pairs.count && !apply_changes(collision)) {
        for (uint32_t i = 0; i < collision->awake_pairs.count; ++i) {
            collision->awake_pairs.items[i].slack = PT_NO_SLACK;
        }
        return false;
    }
    for (uint32_t i = 0; i < collision->refitted.count; ++i) {
        collision->bodies->marks.items[collision->refitted.items[i]] &= ~PT_MARK_REFITTED;
        collision->in_refitted.items[collision->refitted.items[i]] = false;
    }
    collision->refitted.count = 0;
    return true;
}
