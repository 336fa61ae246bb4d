/* An asset in the portable form is the input that builds it again. */
#ifndef PT_GEOMETRY_ASSET_ARCHIVE_H
#define PT_GEOMETRY_ASSET_ARCHIVE_H

#include "base/archive.h"
#include "geometry/asset.h"

/* A hull, mesh or height field, into the open group. */
void pt_asset_write(pt_writer *writer, const pt_asset *asset);
/* The asset has one owner. Its listing has the handle and the claim that it had when it was written. */
pt_result pt_asset_read(const pt_reader *reader, pt_chunk group, pt_asset **asset);

#endif
