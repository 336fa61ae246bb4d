#include "geometry/asset_archive.h"

#include "geometry/hull.h"
#include "geometry/surface.h"

typedef struct asset_input {
    pt_geometry handle;
    bool claimed, two_sided;
    uint32_t type, columns, rows;
    PT_ARRAY(float) numbers; /* Points, vertices or heights. */
    pt_indices indices;
    PT_ARRAY(uint8_t) holes;
} asset_input;

#define PT_LAYOUT_OF asset_input
static const pt_layout layout =
    PT_LAYOUT(PT_SAVED(handle), PT_SAVED(claimed), PT_SAVED(two_sided), PT_SAVED(type), PT_SAVED(columns),
              PT_SAVED(rows), PT_SAVED_ARRAY(numbers, PT_ITEMS(pt_float_layout)),
              PT_SAVED_ARRAY(indices, PT_ITEMS(pt_index_layout)), PT_SAVED_ARRAY(holes, PT_ITEMS(pt_byte_layout)));
#undef PT_LAYOUT_OF

static pt_array view(const void *items, uint32_t count)
{
    return (pt_array){(void *)items, items ? count : 0, 0};
}

void pt_asset_write(pt_writer *writer, const pt_asset *asset)
{
    asset_input input = {.handle = asset->listing.handle, .claimed = asset->listing.claimed, .type = asset->kind};
    if (asset->kind == PT_SHAPE_HULL) {
        const pt_hull *hull = (const pt_hull *)asset;
        input.numbers.any = view(hull->points, 3 * hull->polytope.vertex_count);
    } else if (asset->kind == PT_SHAPE_MESH) {
        const pt_mesh_data mesh = pt_mesh_data_of((const pt_surface *)asset);
        input.two_sided = mesh.two_sided;
        input.numbers.any = view(mesh.vertices, 3 * mesh.vertex_count);
        input.indices.any = view(mesh.indices, 3 * mesh.triangle_count);
    } else {
        const pt_height_field_data field = pt_height_field_data_of((const pt_surface *)asset);
        input.two_sided = field.two_sided;
        input.columns = field.columns;
        input.rows = field.rows;
        input.numbers.any = view(field.heights, field.columns * field.rows);
        input.holes.any = view(field.holes, (field.columns - 1) * (field.rows - 1));
    }
    pt_write_struct(writer, &layout, &input);
}

static pt_result build(const pt_reader *reader, const asset_input *input, pt_asset **asset)
{
    const uint32_t count = input->numbers.count;
    if (input->type == PT_SHAPE_HULL) {
        const pt_asset *hull = NULL;
        PT_TRY(pt_hull_create(reader->allocator, input->numbers.items, count / 3, &hull, reader->error));
        *asset = (pt_asset *)hull;
        return PT_OK;
    }
    pt_surface *surface = NULL;
    if (input->type == PT_SHAPE_MESH) {
        const pt_mesh_data mesh = {
            sizeof mesh,          count / 3,           input->indices.count / 3, input->two_sided,
            input->numbers.items, input->indices.items};
        PT_TRY(pt_mesh_create(reader->allocator, &mesh, &surface, reader->error));
    } else {
        PT_REQUIRE(reader, input->type == PT_SHAPE_HEIGHT_FIELD, "it has geometry of type %u", input->type);
        PT_REQUIRE(reader,
                   count == (uint64_t)input->columns * input->rows &&
                       (!input->holes.count || input->holes.count == (input->columns - 1) * (input->rows - 1)),
                   "a height field's heights or holes do not match its size");
        const pt_height_field_data field = {sizeof field,     input->columns,       input->rows,
                                            input->two_sided, input->numbers.items, input->holes.items};
        PT_TRY(pt_height_field_create(reader->allocator, &field, &surface, reader->error));
    }
    *asset = &surface->asset;
    return PT_OK;
}

pt_result pt_asset_read(const pt_reader *reader, pt_chunk group, pt_asset **asset)
{
    asset_input input = {0};
    pt_result result = pt_read_struct(reader, group, &layout, &input);
    result = result == PT_OK ? build(reader, &input, asset) : result;
    if (result == PT_OK) {
        (*asset)->listing.handle = input.handle;
        (*asset)->listing.claimed = input.claimed;
    }
    pt_layout_release(&layout, reader->allocator, &input);
    return result;
}
