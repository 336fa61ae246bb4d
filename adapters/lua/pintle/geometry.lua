-- Hulls, meshes and height fields, for a shape's `geometry`.
local import = ...
local calls, objects, values = import "calls", import "objects", import "values"
local Geometry = objects.closable(objects.class("Geometry", "pt_geometry"))
local geometry = {}

local function create(plugin, kind, ...)
  return calls.create(Geometry, plugin, "geometry.create_" .. kind, "geometry.release", ...)
end

function geometry.hull(points, options)
  local _, plugin = calls.with_plugin(options)
  return create(plugin, "hull", values.rows(plugin, "float", "points", points, 3))
end

-- Triangles count their vertices from 1.
function geometry.mesh(vertices, triangles, options)
  local mesh, plugin = calls.with_plugin(options)
  local corners = values.read_all(plugin, (values.rows(plugin, "uint32_t", "triangles", triangles, 3)))
  mesh.vertices, mesh.vertex_count = values.rows(plugin, "float", "vertices", vertices, 3)
  for i, corner in ipairs(corners) do
    if corner < 1 or corner > mesh.vertex_count then
      objects.fail("argument", "triangles has vertex %d; it must be from 1 to %d", corner, mesh.vertex_count)
    end
    corners[i] = corner - 1
  end
  mesh.indices, mesh.triangle_count = values.rows(plugin, "uint32_t", "triangles", corners, 3)
  return create(plugin, "mesh", mesh)
end

-- `heights` has a row along X for each Z. The option `holes` has one row and one column fewer, of 0 or 1.
function geometry.height_field(heights, options)
  local field, plugin = calls.with_plugin(options)
  field.columns = math.max(#objects.need("heights[1]", objects.need("heights", heights, "table")[1], "table"), 2)
  field.heights, field.rows = values.rows(plugin, "float", "heights", heights, field.columns)
  if field.holes then
    local holes, rows = values.rows(plugin, "uint8_t", "holes", field.holes, field.columns - 1)
    field.holes = rows == field.rows - 1 and holes
      or objects.fail("argument", "holes has %d rows; it needs %d", rows, field.rows - 1)
  end
  return create(plugin, "height_field", field)
end

return geometry
