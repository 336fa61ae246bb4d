#include "geometry/asset.h"
#include "geometry/tree.h"
#include "support/check.h"

#include <string.h>

enum { ITEMS = 3000 };

typedef struct model {
    pt_tree tree;
    pt_bounds bounds[ITEMS];
    bool present[ITEMS];
    uint8_t found[ITEMS];
} model;

static void release_tree(pt_tree *tree)
{
    pt_free_array(&pt_system_allocator, &tree->scratch);
    pt_free_array(&pt_system_allocator, &tree->nodes);
    pt_free_array(&pt_system_allocator, &tree->places);
}

static pt_bounds random_bounds(uint64_t *seed, float size)
{
    vec3s center, half;
    for (int axis = 0; axis < 3; ++axis) {
        center.raw[axis] = random_between(seed, -20, 20);
        half.raw[axis] = random_between(seed, 0, size);
    }
    return pt_bounds_around(center, half);
}

static void count_found(void *user, const uint32_t *items, uint32_t count)
{
    for (uint32_t i = 0; i < count; ++i) {
        ++((model *)user)->found[items[i]];
    }
}

static void check_query(model *m, pt_bounds query)
{
    uint8_t expected[ITEMS];
    for (uint32_t item = 0; item < ITEMS; ++item) {
        expected[item] = m->present[item] && pt_bounds_overlap(&query, &m->bounds[item]);
    }
    memset(m->found, 0, sizeof m->found);
    pt_tree_overlaps(&m->tree, &query, count_found, m);
    assert_memory_equal(m->found, expected, ITEMS);
}

static void insert(model *m, uint32_t item, pt_bounds bounds)
{
    assert_true(pt_tree_reserve(&m->tree, &pt_system_allocator, m->tree.item_count + 1, item + 1));
    m->bounds[item] = bounds;
    m->present[item] = true;
    pt_tree_insert(&m->tree, item, &bounds);
    assert_true(m->tree.nodes.count <= m->tree.nodes.capacity);
}

static void move_some(model *m, uint64_t *seed, uint32_t one_in)
{
    uint32_t moved[ITEMS], count = 0;
    for (uint32_t item = 0; item < ITEMS; ++item) {
        if (m->present[item] && random_below(seed, one_in) == 0) {
            m->bounds[item] = random_bounds(seed, 2);
            moved[count++] = item;
        }
    }
    pt_tree_move(&m->tree, moved, count, m->bounds);
}

static void come_and_go(model *m, uint64_t *seed, uint32_t limit, uint32_t percent_present)
{
    for (uint32_t change = 0; change < limit / 4; ++change) {
        const uint32_t item = random_below(seed, limit);
        if (m->present[item]) {
            pt_tree_remove(&m->tree, item);
            m->present[item] = false;
        }
        if (random_below(seed, 100) < percent_present) {
            insert(m, item, random_bounds(seed, item % 97 == 0 ? 1e15F : 2));
        }
    }
}

static void test_queries_match_brute_force_through_any_changes(void **state)
{
    (void)state;
    static const uint32_t limits[] = {5, 13, 70, 600, ITEMS};
    for (uint32_t run = 0; run < 2 * PT_COUNT_OF(limits); ++run) {
        uint64_t seed = run;
        model m = {0};
        for (uint32_t round = 0; round < 120; ++round) {
            come_and_go(&m, &seed, limits[run / 2], round / 30 % 2 ? 2 : 95);
            move_some(&m, &seed, round % 7 ? 50 : 1);
            if (run % 2) {
                pt_tree_maintain(&m.tree);
            }
            check_query(&m, random_bounds(&seed, 3));
            check_query(&m, random_bounds(&seed, round % 5 ? 30 : INFINITY));
        }
        release_tree(&m.tree);
    }
}

static void test_sorted_or_equal_items_leave_it_shallow(void **state)
{
    (void)state;
    for (int spacing = 0; spacing < 2; ++spacing) {
        model m = {0};
        for (uint32_t item = 0; item < ITEMS; ++item) {
            insert(&m, item, pt_bounds_around(pt_vec3((float)(item * spacing), 0, 0), pt_vec3(1, 1, 1)));
        }
        /* Nodes are at least half full: 4^6 > ITEMS. A rebuild fills them: 8^4 > ITEMS. */
        assert_in_range(m.tree.nodes.items[m.tree.root].height, 3, 5);
        pt_tree_maintain(&m.tree);
        assert_int_equal(m.tree.nodes.items[m.tree.root].height, 3);
        check_query(&m, m.bounds[7]);
        release_tree(&m.tree);
    }
}

static void test_an_asset_lives_until_its_last_owner_lets_go(void **state)
{
    (void)state;
    size_t size = sizeof(pt_asset);
    const size_t offset = pt_asset_plan(&size, 3, sizeof(float));
    pt_asset *asset = pt_asset_create(&pt_system_allocator, 0, size);
    pt_asset_retain(asset);
    pt_asset_release(asset);
    assert_int_equal(atomic_load(&asset->owners), 1);
    assert_near(((const float *)pt_asset_at(asset, offset))[2], 0, 0);
    pt_asset_release(asset);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_queries_match_brute_force_through_any_changes),
        cmocka_unit_test(test_sorted_or_equal_items_leave_it_shallow),
        cmocka_unit_test(test_an_asset_lives_until_its_last_owner_lets_go),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
