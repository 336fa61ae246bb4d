/* Only the heights are stored. A leaf is a block of cells, whose triangles are made on demand. */
#include "base/hash.h"
#include "geometry/surface_leaves.h"

#define BLOCK 4U

typedef struct block {
    uint16_t column, row; /* Of its first cell. */
} block;

/* Steps in column and row from a cell's first sample. The diagonal runs from (1, 0) to (0, 1). */
static const uint8_t corner_steps[2][3][2] = {{{0, 0}, {0, 1}, {1, 0}}, {{1, 1}, {1, 0}, {0, 1}}};
/* For each edge: the step to its neighbour's cell, and that to the wing. */
static const int8_t edge_steps[2][3][4] = {{{-1, 0, -1, 1}, {0, 0, 1, 1}, {0, -1, 1, -1}},
                                           {{1, 0, 2, 0}, {0, 0, 0, 0}, {0, 1, 0, 2}}};

pt_height_field_data pt_height_field_data_of(const pt_surface *field)
{
    return (pt_height_field_data){sizeof(pt_height_field_data),
                                  field->columns,
                                  field->rows,
                                  field->two_sided,
                                  pt_asset_at(field, field->heights),
                                  field->holes ? pt_asset_at(field, field->holes) : NULL};
}

PT_INLINE bool has_cell(const pt_height_field_data *grid, uint32_t column, uint32_t row)
{
    return column < grid->columns - 1 && row < grid->rows - 1 &&
           !(grid->holes && grid->holes[row * (grid->columns - 1) + column]);
}

PT_INLINE vec3s sample(const pt_height_field_data *grid, uint32_t column, uint32_t row)
{
    return pt_vec3((float)column - 0.5F * (float)(grid->columns - 1), grid->heights[row * grid->columns + column],
                   (float)row - 0.5F * (float)(grid->rows - 1));
}

/* Four samples along a row. Those past the
 * edge repeat the last. */
PT_INLINE wvec3 sample_row(const pt_height_field_data *grid, uint32_t column, uint32_t row)
{
    const vec3s first = sample(grid, column, row);
    const float *heights = grid->heights + row * grid->columns;
    const uint32_t last = grid->columns - 1;
    return (wvec3){first.x + (wfloat){0, 1, 2, 3},
                   {first.y, heights[pt_min_u32(column + 1, last)], heights[pt_min_u32(column + 2, last)],
                    heights[pt_min_u32(column + 3, last)]},
                   w_splat(first.z)};
}

uint32_t pt_height_field_unpack(const pt_surface *field, uint32_t leaf, pt_packet *packets)
{
    const pt_height_field_data grid = pt_height_field_data_of(field);
    const block first = ((const block *)pt_asset_at(field, field->leaves))[leaf];
    uint32_t count = 0;
    for (uint32_t row = first.row; row < pt_min_u32(first.row + BLOCK, grid.rows - 1); ++row) {
        const wvec3 samples[2][2] = {
            {sample_row(&grid, first.column, row), sample_row(&grid, first.column, row + 1)},
            {sample_row(&grid, first.column + 1, row), sample_row(&grid, first.column + 1, row + 1)}};
        uint32_t present = 0;
        for (uint32_t lane = 0; lane < BLOCK; ++lane) {
            present |= (uint32_t)has_cell(&grid, first.column + lane, row) << lane;
        }
        PT_UNROLL
        for (uint32_t half = 0; half < 2; ++half) {
            pt_packet *packet = &packets[count++];
            PT_UNROLL
            for (int corner = 0; corner < 3; ++corner) {
                packet->corners[corner] = samples[corner_steps[half][corner][0]][corner_steps[half][corner][1]];
            }
            const wint indices = (wint){0, 2, 4, 6} + (int32_t)(2 * (row * (grid.columns - 1) + first.column) + half);
            memcpy(packet->indices, &indices, sizeof indices);
            packet->present = present;
        }
    }
    return count;
}

uint32_t pt_height_field_wings(const pt_surface *field, uint32_t triangle, vec3s *wings)
{
    const pt_height_field_data grid = pt_height_field_data_of(field);
    const uint32_t column = triangle / 2 % (grid.columns - 1), row = triangle / 2 / (grid.columns - 1);
    uint32_t edges = 0;
    for (uint32_t edge = 0; edge < 3; ++edge) {
        const int8_t *steps = edge_steps[triangle % 2][edge];
        const bool shared = has_cell(&grid, column + steps[0], row + steps[1]);
        wings[edge] = shared ? sample(&grid, column + steps[2], row + steps[3]) : PT_VEC3_ZERO;
        edges |= (uint32_t)shared << edge;
    }
    return edges;
}

static bool has_any_cell(const pt_height_field_data *grid)
{
    return !grid->holes || memchr(grid->holes, 0, (size_t)(grid->columns - 1) * (grid->rows - 1));
}

static pt_result check_grid(const pt_height_field_data *grid, pt_error *error)
{
    if (grid->columns > PT_MAX_HEIGHT_FIELD_SIDE || grid->rows > PT_MAX_HEIGHT_FIELD_SIDE) {
        return pt_fail(error, PT_ERROR_LIMIT, "a height field has at most %u columns and rows, not %u and %u",
                       PT_MAX_HEIGHT_FIELD_SIDE, grid->columns, grid->rows);
    }
    if (!grid->heights || grid->columns < 2 || grid->rows < 2) {
        return pt_fail(error, PT_ERROR_ARGUMENT, "a height field needs heights, in at least 2 columns and 2 rows");
    }
    if (!has_any_cell(grid)) {
        return pt_fail(error, PT_ERROR_ARGUMENT, "every cell of the height field is a hole");
    }
    return pt_check_coordinates(grid->heights, grid->columns * grid->rows, 1, "heights", error);
}

/* Inside out for a block of holes. */
static pt_bounds block_bounds(const pt_height_field_data *grid, block first)
{
    pt_bounds bounds = PT_BOUNDS_EMPTY;
    for (uint32_t cell = 0; cell < BLOCK * BLOCK; ++cell) {
        const uint32_t column = first.column + cell % BLOCK, row = first.row + cell / BLOCK;
        for (uint32_t corner = 0; corner < 4 && has_cell(grid, column, row); ++corner) {
            const vec3s point = sample(grid, column + corner % 2, row + corner / 2);
            bounds = pt_bounds_union(bounds, (pt_bounds){point, point});
        }
    }
    return bounds;
}

static uint32_t list_blocks(const pt_height_field_data *grid, pt_bvh_entry *entries)
{
    uint32_t count = 0;
    for (uint32_t row = 0; row < grid->rows - 1; row += BLOCK) {
        for (uint32_t column = 0; column < grid->columns - 1; column += BLOCK) {
            const pt_bounds bounds = block_bounds(grid, (block){(uint16_t)column, (uint16_t)row});
            if (bounds.lower.x <= bounds.upper.x) {
                entries[count++] = pt_bvh_entry_of(&bounds, row << 16U | column, false);
            }
        }
    }
    return count;
}

static pt_surface *build(const pt_allocator *allocator, const pt_height_field_data *grid, pt_bvh_entry *entries)
{
    const uint32_t count = list_blocks(grid, entries);
    const size_t samples = grid->columns * grid->rows, cells = (grid->columns - 1) * (grid->rows - 1);
    pt_surface plan = {.asset.kind = PT_SHAPE_HEIGHT_FIELD,
                       .two_sided = grid->two_sided,
                       .columns = grid->columns,
                       .rows = grid->rows};
    size_t size = sizeof plan;
    plan.heights = pt_asset_plan(&size, samples, sizeof(float));
    plan.holes = grid->holes ? pt_asset_plan(&size, cells, 1) : 0;
    plan.leaves = pt_asset_plan(&size, count, sizeof(block));
    pt_surface *field = pt_surface_create(allocator, &plan, size, entries, count, 1);
    if (!field) {
        return NULL;
    }
    memcpy(pt_asset_at(field, plan.heights), grid->heights, samples * sizeof(float));
    field->asset.fingerprint =
        pt_hash_words(2 * grid->columns + grid->two_sided, grid->heights, samples * sizeof(float));
    if (grid->holes) {
        const void *holes = memcpy(pt_asset_at(field, plan.holes), grid->holes, cells);
        /* Zeros pad the last word. */
        field->asset.fingerprint = pt_hash_words(field->asset.fingerprint, holes, cells);
    }
    block *blocks = pt_asset_at(field, plan.leaves);
    for (uint32_t i = 0; i < count; ++i) {
        blocks[i] = (block){(uint16_t)entries[i].child, (uint16_t)(entries[i].child >> 16U)};
    }
    return field;
}

pt_result pt_height_field_create(const pt_allocator *allocator, const pt_height_field_data *source,
                                 pt_surface **surface, pt_error *error)
{
    PT_TRY(check_grid(source, error));
    const size_t room = (source->columns / BLOCK + 1) * (source->rows / BLOCK + 1) * sizeof(pt_bvh_entry);
    pt_bvh_entry *entries = pt_allocate(allocator, room);
    *surface = entries ? build(allocator, source, entries) : NULL;
    pt_release(allocator, entries, room);
    return *surface ? PT_OK : pt_fail_memory(error);
}
