/* Keeps bodies in their trees, and finds the new pairs of those whose bounds changed. */
#include "collision/bounds.h"
#include "collision/records.h"

enum { REFIT_GRAIN = 256, SEARCH_GRAIN = 64 };

bool pt_collision_pushes(const pt_collision *collision, uint32_t a, uint32_t b)
{
    const pt_body_record *records = collision->bodies->records.items;
    const bool a_sees_b = records[a].settings.collision_mask & records[b].settings.collision_layer;
    const bool b_sees_a = records[b].settings.collision_mask & records[a].settings.collision_layer;
    return pt_body_is(collision->bodies, a, PT_MARK_DYNAMIC) && a_sees_b &&
           (b_sees_a || collision->settings->mask_rule == PT_MASKS_ONE_WAY);
}

static bool may_pair(const pt_collision *collision, uint32_t a, uint32_t b)
{
    return pt_collision_pushes(collision, a, b) || pt_collision_pushes(collision, b, a);
}

void pt_collision_search_again(pt_collision *collision, uint32_t body)
{
    collision->bodies->marks.items[body] |= PT_MARK_REFITTED;
    if (!collision->in_refitted.items[body]) {
        collision->in_refitted.items[body] = true;
        pt_append(&collision->refitted) = body;
    }
}

static uint8_t tree_for(const pt_collision *collision, uint32_t body)
{
    const pt_bodies *bodies = collision->bodies;
    if (!bodies->records.items[body].settings.enabled || bodies->colliders.items[body].part_count == 0) {
        return PT_TREE_NONE;
    }
    const pt_body_settings *settings = &bodies->records.items[body].settings;
    const bool solid = collision->settings->mask_rule == PT_MASKS_ONE_WAY
                           ? settings->collision_layer || settings->collision_mask
                           : settings->collision_layer && settings->collision_mask;
    return !solid || settings->sensor                ? PT_TREE_GHOSTS
           : pt_body_is(bodies, body, PT_MARK_AWAKE) ? PT_TREE_MOVING
                                                     : PT_TREE_RESTING;
}

static void move_to_tree(pt_collision *collision, uint32_t body, uint8_t tree)
{
    uint16_t *marks = &collision->bodies->marks.items[body];
    const uint8_t old = collision->tree_of.items[body];
    if (old != tree && old != PT_TREE_NONE) {
        pt_tree_remove(&collision->trees[old], body);
    }
    if (old != tree && tree != PT_TREE_NONE) {
        pt_tree_insert(&collision->trees[tree], body, &collision->bounds.items[body]);
    } else if (tree != PT_TREE_NONE && *marks & PT_MARK_OUTGROWN) {
        pt_tree_move(&collision->trees[tree], &body, 1, collision->bounds.items);
    }
    collision->tree_of.items[body] = tree;
    const bool solid = tree < PT_TREE_GHOSTS;
    if (solid && *marks & PT_MARK_OUTGROWN) {
        pt_collision_search_again(collision, body);
    }
    *marks = (*marks & ~(PT_MARK_SOLID | PT_MARK_OUTGROWN)) | (solid ? PT_MARK_SOLID : 0);
}

void pt_collision_copy_place(pt_collision *to, const pt_collision *from, uint32_t body)
{
    to->bounds.items[body] = from->bounds.items[body];
    to->bodies->marks.items[body] |= PT_MARK_OUTGROWN;
    move_to_tree(to, body, from->tree_of.items[body]);
}

static void place(pt_collision *collision, uint32_t body, bool always_refit)
{
    const uint8_t tree = tree_for(collision, body);
    if (tree != PT_TREE_NONE) {
        pt_bounds_kernel_4.refit(collision, &body, 1, always_refit);
    }
    move_to_tree(collision, body, tree);
}

typedef struct search {
    pt_collision *collision;
    pt_collision_worker *worker;
    uint32_t body;
} search;

static void list_sleepers(void *user, const uint32_t *items, uint32_t count)
{
    const search *around = user;
    for (uint32_t i = 0; i < count; ++i) {
        if (pt_collision_pushes(around->collision, items[i], around->body)) {
            pt_append(&around->collision->outgrown) = items[i];
        }
    }
}

/* In order of slot, for the order of events follows it, and a loaded world's trees are laid out anew. The sort is
 * Shell's, which needs no memory. */
static void wake_neighbours(pt_collision *collision, uint32_t body)
{
    pt_indices *found = &collision->outgrown;
    pt_tree_overlaps(&collision->trees[PT_TREE_RESTING], &collision->bounds.items[body], list_sleepers,
                     &(search){collision, NULL, body});
    for (uint32_t gap = found->count; gap > 1;) {
        gap = gap / 3 + 1;
        for (uint32_t i = gap; i < found->count; ++i) {
            const uint32_t item = found->items[i];
            uint32_t at = i;
            for (; at >= gap && found->items[at - gap] > item; at -= gap) {
                found->items[at] = found->items[at - gap];
            }
            found->items[at] = item;
        }
    }
    for (uint32_t i = 0; i < found->count; ++i) {
        pt_bodies_wake(collision->bodies, found->items[i]);
    }
    found->count = 0;
}

void pt_collision_update_body(pt_collision *collision, uint32_t body)
{
    pt_bodies *bodies = collision->bodies;
    place(collision, body, true);
    const bool solid = pt_body_is(bodies, body, PT_MARK_SOLID), awake = pt_body_is(bodies, body, PT_MARK_AWAKE);
    for (uint32_t end = collision->pairs.first_end.items[body], next = 0; end != PT_NONE; end = next) {
        next = pt_graph_next(&collision->pairs, end);
        const uint32_t other = pt_graph_other(&collision->pairs, end);
        if (other == PT_NONE || pt_pair_at(collision, end / 2)->hosted) {
            continue;
        }
        if (!solid || !may_pair(collision, body, other)) {
            pt_pair_detach(collision, end, true);
            continue;
        }
        if (pt_pair_at(collision, end / 2)->first_contact != PT_NONE && pt_body_is(bodies, other, PT_MARK_DYNAMIC)) {
            pt_bodies_wake(bodies, other);
        }
        if (awake || pt_body_is(bodies, other, PT_MARK_AWAKE)) {
            pt_pair_disturb(collision, end / 2);
        }
    }
    /* Nothing else would make a sleeper notice a static body that has moved into it. */
    if (solid && !awake && !pt_body_is(bodies, body, PT_MARK_DYNAMIC)) {
        wake_neighbours(collision, body);
    }
}

void pt_collision_remove_body(pt_collision *collision, uint32_t body)
{
    while (collision->pairs.first_end.items[body] != PT_NONE) {
        pt_pair_detach(collision, collision->pairs.first_end.items[body], false);
    }
    move_to_tree(collision, body, PT_TREE_NONE);
}

void pt_collision_wake_body(pt_collision *collision, uint32_t body)
{
    if (collision->tree_of.items[body] == PT_TREE_RESTING) {
        place(collision, body, false);
    }
    pt_pairs_wake(collision, body);
}

void pt_collision_rest_body(pt_collision *collision, uint32_t body)
{
    /* A ghost's bounds must not depend on whether a query refreshed them. */
    place(collision, body, collision->tree_of.items[body] == PT_TREE_GHOSTS);
    pt_pairs_rest(collision, body);
}

/* Lists, in `outgrown`, the awake bodies of one tree. */
static void list_awake(pt_collision *collision, uint8_t tree)
{
    const pt_indices *awake = &collision->bodies->awake;
    uint32_t count = 0;
    for (uint32_t i = 0; i < awake->count; ++i) {
        collision->outgrown.items[count] = awake->items[i];
        count += collision->tree_of.items[awake->items[i]] == tree;
    }
    collision->outgrown.count = count;
}

static void refit_listed(void *data, uint32_t begin, uint32_t end, uint32_t worker)
{
    (void)worker;
    pt_collision *collision = data;
    PT_CHOOSE_WIDE(pt_bounds_kernel, collision->runtime->lanes)
        ->refit(collision, collision->outgrown.items + begin, end - begin, false);
}

static void refit_tree(pt_collision *collision, pt_team *team, uint8_t tree)
{
    list_awake(collision, tree);
    pt_team_for(team, collision->outgrown.count, REFIT_GRAIN, refit_listed, collision);
    uint16_t *marks = collision->bodies->marks.items;
    uint32_t *listed = collision->outgrown.items, count = 0;
    for (uint32_t i = 0; i < collision->outgrown.count; ++i) {
        const uint32_t body = listed[count] = listed[i];
        count += (marks[body] & PT_MARK_OUTGROWN) != 0;
        marks[body] &= ~PT_MARK_OUTGROWN;
    }
    for (uint32_t i = 0; i < count && tree != PT_TREE_GHOSTS; ++i) {
        pt_collision_search_again(collision, listed[i]);
    }
    pt_tree_move(&collision->trees[tree], listed, count, collision->bounds.items);
    collision->outgrown.count = 0;
}

void pt_collision_look_ahead(pt_collision *collision, pt_team *team, float dt)
{
    collision->look_ahead = dt;
    collision->bodies->velocities_changed = false;
    collision->ghosts_stale = true;
    if (collision->trees[PT_TREE_MOVING].item_count) {
        refit_tree(collision, team, PT_TREE_MOVING);
    }
}

void pt_collision_refresh_ghosts(pt_collision *collision)
{
    if (collision->ghosts_stale && collision->trees[PT_TREE_GHOSTS].item_count) {
        refit_tree(collision, NULL, PT_TREE_GHOSTS);
    }
    pt_tree_maintain(&collision->trees[PT_TREE_GHOSTS]);
    collision->ghosts_stale = false;
}

void pt_collision_shift_bounds(pt_collision *collision, vec3s origin)
{
    for (int tree = 0; tree < PT_TREE_COUNT; ++tree) {
        uint32_t count = 0;
        for (uint32_t body = 0; body < collision->tree_of.count; ++body) {
            if (collision->tree_of.items[body] == tree) {
                pt_bounds *bounds = &collision->bounds.items[body];
                *bounds = (pt_bounds){glms_vec3_sub(bounds->lower, origin), glms_vec3_sub(bounds->upper, origin)};
                collision->outgrown.items[count++] = body;
            }
        }
        pt_tree_move(&collision->trees[tree], collision->outgrown.items, count, collision->bounds.items);
    }
}

static void note_new_pairs(void *user, const uint32_t *items, uint32_t count)
{
    const search *from = user;
    const pt_collision *collision = from->collision;
    const uint16_t *marks = collision->bodies->marks.items;
    for (uint32_t i = 0; i < count; ++i) {
        const uint32_t other = items[i];
        /* Two refitted bodies find each other; the one in the lower slot notes it. */
        if (other <= from->body && marks[other] & PT_MARK_REFITTED) {
            continue;
        }
        const uint64_t key = pt_pair_key(from->body, other);
        if (!pt_map_get(&collision->known, key) && may_pair(collision, from->body, other)) {
            pt_worker_note(collision, from->worker, key, 0);
        }
    }
}

static void search_refitted(void *data, uint32_t begin, uint32_t end, uint32_t worker)
{
    pt_collision *collision = data;
    for (uint32_t i = begin; i < end; ++i) {
        search from = {collision, &collision->workers[worker], collision->refitted.items[i]};
        for (int tree = 0; tree < PT_TREE_GHOSTS && pt_body_is(collision->bodies, from.body, PT_MARK_SOLID); ++tree) {
            pt_tree_overlaps(&collision->trees[tree], &collision->bounds.items[from.body], note_new_pairs, &from);
        }
    }
}

bool pt_collision_find_pairs(pt_collision *collision, pt_team *team)
{
    if (collision->refitted.count == 0) {
        return true;
    }
    pt_tree_maintain(&collision->trees[PT_TREE_RESTING]);
    pt_tree_maintain(&collision->trees[PT_TREE_MOVING]);
    pt_team_for(team, collision->refitted.count, SEARCH_GRAIN, search_refitted, collision);
    const pt_keyed_list *found = &collision->sorted;
    if (!pt_collect_notes(collision) || !pt_pairs_reserve(collision, found->count)) {
        return false;
    }
    for (uint32_t i = 0; i < found->count; ++i) {
        pt_pair_create(collision, (uint32_t)(found->items[i].key >> 32U), (uint32_t)found->items[i].key);
    }
    return true;
}
