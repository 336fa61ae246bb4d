-- Questions about a world's bodies. The options of each may have `flags`, `ignored_layers` and `ignored_bodies`.
local import = ...
local calls, fields, objects, values = import "calls", import "fields", import "objects", import "values"
local call, merge, take = calls.call, objects.merge, objects.take
local queries = {methods = {}}
local methods = queries.methods

function queries.filter(user, options)
  local filter, ignored = merge(options), {}
  for i, body in ipairs(filter.ignored_bodies or {}) do
    ignored[i] = body
  end
  filter.ignored_bodies, filter.ignored_body_count = values.array(user, "pt_body", ignored, "ignored_bodies"), #ignored
  return filter
end

local function shape_of(world, shape)
  return shape and fields.build(world, "shape", {shape}, world.units_per_metre)
end

-- A hit or false for each question.
local function nearest(world, name, count, options, ...)
  local hits, arguments = values.allocate("pt_hit", count), table.pack(...)
  arguments[arguments.n + 1], arguments[arguments.n + 2] = queries.filter(world, options), hits
  call(world, name, world, table.unpack(arguments, 1, arguments.n + 2))
  local list = values.read_all(world, hits)
  for i, hit in ipairs(list) do
    list[i] = hit.body ~= nil and hit
  end
  return list
end

local function all(world, name, options, ...)
  local arguments, found = table.pack(...), 16
  local last, hits = arguments.n
  arguments[last + 1] = queries.filter(world, options)
  repeat
    hits = values.allocate("pt_hit", found)
    arguments[last + 2], arguments[last + 3] = hits, hits.count
    found = call(world, name, world, table.unpack(arguments, 1, last + 3))
  until found <= hits.count
  return values.read_all(world, hits, found)
end

-- Each ray has `origin` and `travel`.
function methods:rays(list, options)
  local rays = values.array(self, "pt_ray", list)
  return nearest(self, "query.rays", rays.count, options, rays, rays.count)
end

function methods:ray(origin, travel, options)
  return methods.rays(self, {{origin = origin, travel = objects.need("travel", travel, "table")}}, options)[1] or nil
end

-- Each cast has `from`, a pose, and `travel`.
function methods:casts(shape, list, options)
  local casts = values.array(self, "pt_cast", list)
  return nearest(self, "query.casts", casts.count, options, shape_of(self, shape), casts, casts.count)
end

local function posed(position, options)
  local rest = merge(options)
  return merge(take(rest, "rotation"), {position = objects.need("position", position, "table")}), rest
end

function methods:cast(shape, position, travel, options)
  local pose, rest = posed(position, options)
  return methods.casts(self, shape, {{from = pose, travel = travel}}, rest)[1] or nil
end

function methods:closest(position, max_distance, options)
  local pose, rest = posed(position, options)
  local shape = shape_of(self, take(rest, "shape").shape)
  return nearest(self, "query.closest", 1, rest, shape, pose, 1, max_distance)[1] or nil
end

function methods:ray_all(origin, travel, options)
  return all(self, "query.rays_all", options, {origin = origin, travel = travel}, 1)
end

function methods:overlaps(shape, position, options)
  local pose, rest = posed(position, options)
  return all(self, "query.overlaps", rest, shape_of(self, shape), pose, 1, take(rest, "margin").margin or 0)
end

function methods:holding(point, options)
  return all(self, "query.points", options, values.vector(self, "point", point), 1)
end

return queries
