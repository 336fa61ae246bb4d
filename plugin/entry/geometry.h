/* Assets under the handles that hosts know them by. */
#ifndef PT_ENTRY_GEOMETRY_H
#define PT_ENTRY_GEOMETRY_H

#include "entry/context.h"
#include "geometry/asset.h"

/* Gives a new asset a handle, and the caller's share in it to the host. On failure it is released. */
pt_result pt_add_geometry(pt_call *call, const pt_asset *asset, pt_geometry *geometry);
/* Gives up the host's share, and says whether it had one. */
bool pt_disclaim_geometry(pt_asset *asset);
/* Refuses geometry that is not for this type of shape. */
pt_result pt_find_geometry(pt_call *call, pt_geometry geometry, uint32_t type, const pt_asset **asset);

#endif
