/* The registry owns no share of an asset: the last owner to let go takes it off. */
#include "entry/geometry.h"

#include "entry/transfer.h"
#include "geometry/asset_archive.h"
#include "geometry/hull.h"
#include "geometry/surface.h"

static void unlist(const pt_asset *asset)
{
    pt_call call = {.context = asset->listing.context};
    pt_destroy_object(&call, asset->listing.handle);
}

bool pt_disclaim_geometry(pt_asset *asset)
{
    const bool claimed = atomic_exchange(&asset->listing.claimed, false);
    if (claimed) {
        pt_asset_release(asset);
    }
    return claimed;
}

static void list(pt_call *call, pt_asset *asset, pt_geometry handle)
{
    asset->listing.handle = handle;
    asset->listing.context = call->context;
    asset->listing.unlist = unlist;
}

/* The asset has left the registry, or the context is closing and worlds may still hold it. */
static void detach(const pt_allocator *allocator, void *object)
{
    (void)allocator;
    pt_asset *asset = object;
    asset->listing.unlist = NULL;
    pt_disclaim_geometry(asset);
}

pt_result pt_add_geometry(pt_call *call, const pt_asset *asset, pt_geometry *geometry)
{
    pt_asset *listed = (pt_asset *)asset;
    atomic_store(&listed->listing.claimed, true);
    PT_TRY(pt_add_object(call, PT_KIND_GEOMETRY, listed, detach, geometry));
    list(call, listed, *geometry);
    return PT_OK;
}

pt_result pt_find_geometry(pt_call *call, pt_geometry geometry, uint32_t type, const pt_asset **asset)
{
    void *object = NULL;
    PT_TRY(pt_find_object(call, PT_KIND_GEOMETRY, geometry, &object));
    *asset = object;
    return (*asset)->kind == type
               ? PT_OK
               : pt_fail(&call->error, PT_ERROR_ARGUMENT, "the geometry was made for another type of shape");
}

static pt_result release(pt_context *context, pt_geometry geometry)
{
    PT_CALL(context);
    void *object = NULL;
    PT_TRY(pt_find_object(call, PT_KIND_GEOMETRY, geometry, &object));
    return pt_disclaim_geometry(object)
               ? PT_OK
               : pt_fail(&call->error, PT_ERROR_HANDLE, "the geometry has been released already");
}

static pt_result create_hull(pt_context *context, const float *points, uint32_t count, pt_geometry *geometry)
{
    PT_CALL(context);
    PT_NEED(geometry);
    const pt_asset *hull = NULL;
    PT_TRY(pt_hull_create(&call->context->runtime.allocator, points, count, &hull, &call->error));
    return pt_add_geometry(call, hull, geometry);
}

static pt_result get_hull(pt_context *context, pt_geometry geometry, float *points, uint32_t capacity, uint32_t *count)
{
    PT_CALL(context);
    PT_NEED(count);
    const pt_asset *asset = NULL;
    PT_TRY(pt_find_geometry(call, geometry, PT_SHAPE_HULL, &asset));
    const pt_hull *hull = (const pt_hull *)asset;
    *count = hull->polytope.vertex_count;
    if (points) {
        memcpy(points, hull->points, 3 * sizeof *points * pt_min_u32(capacity, *count));
    }
    return PT_OK;
}

static pt_result create_mesh(pt_context *context, const pt_mesh_data *mesh, pt_geometry *geometry)
{
    PT_CALL(context);
    PT_NEED(geometry);
    pt_mesh_data data = {0};
    PT_TRY(pt_struct_import("mesh", mesh, &data, sizeof data, &call->error));
    pt_surface *surface = NULL;
    PT_TRY(pt_mesh_create(&call->context->runtime.allocator, &data, &surface, &call->error));
    return pt_add_geometry(call, &surface->asset, geometry);
}

static pt_result create_height_field(pt_context *context, const pt_height_field_data *field, pt_geometry *geometry)
{
    PT_CALL(context);
    PT_NEED(geometry);
    pt_height_field_data data = {0};
    PT_TRY(pt_struct_import("field", field, &data, sizeof data, &call->error));
    pt_surface *surface = NULL;
    PT_TRY(pt_height_field_create(&call->context->runtime.allocator, &data, &surface, &call->error));
    return pt_add_geometry(call, &surface->asset, geometry);
}

static pt_result get_mesh(pt_context *context, pt_geometry geometry, pt_mesh_data *mesh)
{
    PT_CALL(context);
    const pt_asset *asset = NULL;
    PT_TRY(pt_find_geometry(call, geometry, PT_SHAPE_MESH, &asset));
    const pt_mesh_data data = pt_mesh_data_of((const pt_surface *)asset);
    return pt_struct_export("mesh", mesh, &data, sizeof data, &call->error);
}

static pt_result get_height_field(pt_context *context, pt_geometry geometry, pt_height_field_data *field)
{
    PT_CALL(context);
    const pt_asset *asset = NULL;
    PT_TRY(pt_find_geometry(call, geometry, PT_SHAPE_HEIGHT_FIELD, &asset));
    const pt_height_field_data data = pt_height_field_data_of((const pt_surface *)asset);
    return pt_struct_export("field", field, &data, sizeof data, &call->error);
}

const pt_geometry_api pt_geometry_table = {
    .struct_size = sizeof pt_geometry_table,
    .release = release,
    .create_hull = create_hull,
    .get_hull = get_hull,
    .create_mesh = create_mesh,
    .create_height_field = create_height_field,
    .get_mesh = get_mesh,
    .get_height_field = get_height_field,
};

static pt_result save_geometry(pt_call *call, pt_writer *writer, const void *asset)
{
    (void)call;
    pt_asset_write(writer, asset);
    return PT_OK;
}

/* Until its users are loaded, the host's claim keeps it, whether or not the host had one. */
static pt_result load_geometry(pt_call *call, const pt_reader *reader, pt_chunk group, pt_handle handle, void **object)
{
    pt_asset *asset = NULL;
    PT_TRY(pt_asset_read(reader, group, &asset));
    asset->listing.claim_lent = !atomic_exchange(&asset->listing.claimed, true);
    list(call, asset, handle);
    *object = asset;
    return PT_OK;
}

static void finish_geometry(void *object)
{
    pt_asset *asset = object;
    if (asset->listing.claim_lent) {
        pt_disclaim_geometry(asset);
    }
}

const pt_transfer pt_geometry_transfer = {save_geometry, load_geometry, detach, finish_geometry};
