#include "base/hash.h"
#include "base/lanes_rows.h"
#include "base/map.h"
#include "geometry/surface_leaves.h"

#define LEAF_TRIANGLES 4U

/* One cache line. Unused lanes have triangle PT_NONE and vertex 0. */
typedef struct mesh_leaf {
    uint32_t vertices[3][LEAF_TRIANGLES];
    uint32_t triangles[LEAF_TRIANGLES];
} mesh_leaf;

pt_mesh_data pt_mesh_data_of(const pt_surface *mesh)
{
    return (pt_mesh_data){sizeof(pt_mesh_data),
                          mesh->vertex_count,
                          mesh->triangle_count,
                          mesh->two_sided,
                          pt_asset_at(mesh, mesh->vertices),
                          pt_asset_at(mesh, mesh->indices)};
}

uint32_t pt_mesh_unpack(const pt_surface *mesh, uint32_t leaf, pt_packet *packets)
{
    const mesh_leaf *packed = (const mesh_leaf *)pt_asset_at(mesh, mesh->leaves) + leaf;
    const float *vertices = pt_asset_at(mesh, mesh->vertices);
    PT_UNROLL
    for (int corner = 0; corner < 3; ++corner) {
        wfloat rows[LEAF_TRIANGLES];
        PT_UNROLL
        for (uint32_t lane = 0; lane < LEAF_TRIANGLES; ++lane) {
            /* This reads one float too many, which other arrays of the block follow. */
            memcpy(&rows[lane], vertices + 3 * packed->vertices[corner][lane], sizeof rows[lane]);
        }
        w_transpose_quads(rows);
        packets->corners[corner] = (wvec3){rows[0], rows[1], rows[2]};
    }
    wint triangles;
    memcpy(&triangles, packed->triangles, sizeof triangles);
    memcpy(packets->indices, &triangles, sizeof triangles);
    packets->present = w_bits(triangles >= 0);
    return 1;
}

void pt_mesh_prefetch(const pt_surface *mesh, const pt_bvh_find *leaves, uint32_t count)
{
    const mesh_leaf *packed = pt_asset_at(mesh, mesh->leaves);
    const float *vertices = pt_asset_at(mesh, mesh->vertices);
    for (uint32_t i = 0; i < count; ++i) {
        PT_UNROLL
        for (uint32_t j = 0; j < 3 * LEAF_TRIANGLES; ++j) {
            __builtin_prefetch(vertices + 3 * packed[leaves[i].item].vertices[j / LEAF_TRIANGLES][j % LEAF_TRIANGLES]);
        }
    }
}

uint32_t pt_mesh_wings(const pt_surface *mesh, uint32_t triangle, vec3s *wings)
{
    const uint32_t *far_corners = (const uint32_t *)pt_asset_at(mesh, mesh->wings) + 3 * triangle;
    const float *vertices = pt_asset_at(mesh, mesh->vertices);
    uint32_t edges = 0;
    for (uint32_t edge = 0; edge < 3; ++edge) {
        const bool shared = far_corners[edge] != PT_NONE;
        wings[edge] = pt_vec3_load(vertices + (shared ? 3 * far_corners[edge] : 0));
        edges |= (uint32_t)shared << edge;
    }
    return edges;
}

static pt_result check_source(const pt_mesh_data *source, pt_error *error)
{
    if (source->triangle_count > PT_MAX_MESH_TRIANGLES || source->vertex_count > PT_MAX_MESH_VERTICES) {
        return pt_fail(error, PT_ERROR_LIMIT, "a mesh has at most %u triangles and %u vertices, not %u and %u",
                       PT_MAX_MESH_TRIANGLES, PT_MAX_MESH_VERTICES, source->triangle_count, source->vertex_count);
    }
    if (!source->vertices || !source->indices || source->triangle_count == 0) {
        return pt_fail(error, PT_ERROR_ARGUMENT, "a mesh needs vertices and at least one triangle");
    }
    for (uint32_t i = 0; i < 3 * source->triangle_count; ++i) {
        if (source->indices[i] >= source->vertex_count) {
            return pt_fail(error, PT_ERROR_ARGUMENT, "triangles[%u] names vertex %u, but there are only %u vertices",
                           i / 3, source->indices[i], source->vertex_count);
        }
    }
    return pt_check_coordinates(source->vertices, source->vertex_count, 3, "vertices", error);
}

/* A triangle has no area when rounding would decide its normal. */
static bool has_area(const vec3s *corners)
{
    const float longest =
        pt_max(glms_vec3_distance2(corners[0], corners[1]), glms_vec3_distance2(corners[0], corners[2]));
    return glms_vec3_norm(pt_facet_cross(corners)) > pt_max(1e-6F * longest, 2e-15F);
}

static uint32_t list_triangles(const pt_mesh_data *source, pt_bvh_entry *entries)
{
    uint32_t count = 0;
    for (uint32_t triangle = 0; triangle < source->triangle_count; ++triangle) {
        vec3s corners[3];
        pt_bounds bounds = PT_BOUNDS_EMPTY;
        for (uint32_t i = 0; i < 3; ++i) {
            corners[i] = pt_vec3_load(source->vertices + 3 * source->indices[3 * triangle + i]);
            bounds = pt_bounds_union(bounds, (pt_bounds){corners[i], corners[i]});
        }
        if (has_area(corners)) {
            entries[count++] = pt_bvh_entry_of(&bounds, triangle, false);
        }
    }
    return count;
}

/* Gives every vertex the index of the first at its position. */
static void weld(const pt_mesh_data *source, pt_map *seen, uint32_t *welded)
{
    for (uint32_t vertex = 0; vertex < source->vertex_count; ++vertex) {
        const vec3s position = pt_vec3_load(source->vertices + 3 * vertex);
        /* Adding zero turns -0 into 0. */
        const uint64_t key = pt_hash_words(0, glms_vec3_adds(position, 0).raw, sizeof position) | 1U;
        const uint32_t first = pt_map_get(seen, key) - 1;
        if (first == PT_NONE) {
            pt_map_set(seen, key, vertex + 1);
        }
        const bool same = first != PT_NONE && glms_vec3_eqv(position, pt_vec3_load(source->vertices + 3 * first));
        welded[vertex] = same ? first : vertex;
    }
}

/* Edges are numbered as the corners that they start from. */
static uint32_t next_corner(uint32_t corner)
{
    return corner % 3 == 2 ? corner - 2 : corner + 1;
}

/* Pairs the edge with one that waits for it in `open`, or leaves it waiting there. */
static void pair_edge(const pt_mesh_data *source, const uint32_t *welded, uint32_t edge, pt_map *open, uint32_t *wings)
{
    const uint32_t *indices = source->indices;
    const uint64_t from = welded[indices[edge]], to = welded[indices[next_corner(edge)]];
    /* One-sided neighbours face the same way only if they run along their edge in opposite directions. */
    const bool either_way = source->two_sided;
    const uint64_t forward = from << 32U | to, backward = to << 32U | from;
    const uint64_t wanted = either_way && forward < backward ? forward : backward;
    const uint32_t other = pt_map_get(open, wanted) - 1;
    if (other == PT_NONE) {
        pt_map_set(open, either_way ? wanted : forward, edge + 1);
        return;
    }
    pt_map_set(open, wanted, 0);
    wings[edge] = indices[next_corner(next_corner(other))];
    wings[other] = indices[next_corner(next_corner(edge))];
}

/* The entries are in the hierarchy's order, so few edges wait at a time. */
static bool find_wings(const pt_allocator *allocator, pt_surface *mesh, const pt_bvh_entry *entries, uint32_t count)
{
    const pt_mesh_data source = pt_mesh_data_of(mesh);
    uint32_t *wings = memset(pt_asset_at(mesh, mesh->wings), 0xFF, 3 * sizeof *wings * source.triangle_count);
    uint32_t *welded = pt_allocate(allocator, source.vertex_count * sizeof *welded);
    pt_map seen = {0}, open = {0};
    bool enough = welded && pt_map_reserve(allocator, &seen, source.vertex_count);
    if (enough) {
        weld(&source, &seen, welded);
    }
    for (uint32_t i = 0; i < count && enough; ++i) {
        enough = pt_map_reserve(allocator, &open, 3);
        for (uint32_t edge = 0; edge < 3 && enough; ++edge) {
            pair_edge(&source, welded, 3 * entries[i].child + edge, &open, wings);
        }
    }
    pt_free_array(allocator, &seen.entries);
    pt_free_array(allocator, &open.entries);
    pt_release(allocator, welded, source.vertex_count * sizeof *welded);
    return enough;
}

static void fill_leaves(pt_surface *mesh, const uint32_t *indices, const pt_bvh_entry *entries, uint32_t count)
{
    mesh_leaf *leaves = pt_asset_at(mesh, mesh->leaves);
    for (uint32_t i = 0; i < pt_round_up(count, LEAF_TRIANGLES); ++i) {
        mesh_leaf *leaf = &leaves[i / LEAF_TRIANGLES];
        leaf->triangles[i % LEAF_TRIANGLES] = i < count ? entries[i].child : PT_NONE;
        for (uint32_t corner = 0; corner < 3 && i < count; ++corner) {
            leaf->vertices[corner][i % LEAF_TRIANGLES] = indices[3 * entries[i].child + corner];
        }
    }
}

static pt_result build(const pt_allocator *allocator, const pt_mesh_data *source, pt_bvh_entry *entries,
                       pt_surface **surface, pt_error *error)
{
    const uint32_t count = list_triangles(source, entries);
    if (count == 0) {
        return pt_fail(error, PT_ERROR_ARGUMENT, "none of the mesh's %u triangles has any area",
                       source->triangle_count);
    }
    pt_surface plan = {.asset.kind = PT_SHAPE_MESH,
                       .two_sided = source->two_sided,
                       .vertex_count = source->vertex_count,
                       .triangle_count = source->triangle_count};
    size_t size = sizeof plan;
    plan.vertices = pt_asset_plan(&size, source->vertex_count, 3 * sizeof(float));
    plan.indices = pt_asset_plan(&size, source->triangle_count, 3 * sizeof(uint32_t));
    plan.wings = pt_asset_plan(&size, source->triangle_count, 3 * sizeof(uint32_t));
    plan.leaves = pt_asset_plan(&size, count / LEAF_TRIANGLES + 1, sizeof(mesh_leaf));
    pt_surface *mesh = pt_surface_create(allocator, &plan, size, entries, count, LEAF_TRIANGLES);
    if (!mesh) {
        return pt_fail_memory(error);
    }
    memcpy(pt_asset_at(mesh, plan.vertices), source->vertices, 3 * sizeof(float) * source->vertex_count);
    memcpy(pt_asset_at(mesh, plan.indices), source->indices, 3 * sizeof(uint32_t) * source->triangle_count);
    const uint64_t of_vertices =
        pt_hash_words(source->two_sided, source->vertices, 3 * sizeof(float) * source->vertex_count);
    mesh->asset.fingerprint =
        pt_hash_words(of_vertices, source->indices, 3 * sizeof(uint32_t) * source->triangle_count);
    fill_leaves(mesh, source->indices, entries, count);
    if (!find_wings(allocator, mesh, entries, count)) {
        pt_asset_release(&mesh->asset);
        return pt_fail_memory(error);
    }
    *surface = mesh;
    return PT_OK;
}

pt_result pt_mesh_create(const pt_allocator *allocator, const pt_mesh_data *source, pt_surface **surface,
                         pt_error *error)
{
    PT_TRY(check_source(source, error));
    pt_bvh_entry *entries = pt_allocate(allocator, source->triangle_count * sizeof *entries);
    if (!entries) {
        return pt_fail_memory(error);
    }
    const pt_result result = build(allocator, source, entries, surface, error);
    pt_release(allocator, entries, source->triangle_count * sizeof *entries);
    return result;
}
