-- Rigid bodies, and their contacts.
local import = ...
local calls, fields, objects, values = import "calls", import "fields", import "objects", import "values"
local native, queries = import "native", import "queries"
local call = calls.call

local Body = objects.class("Body", "pt_body")
local Bodies = import("batch").class("Bodies", "pt_body")

objects.class("Pair", "pt_pair").get.info = calls.forward("contact.get_pair")
objects.class("Contact", "pt_contact").get.info = function(contact)
  local info = call(contact, "contact.get", contact)
  info.points = values.trim(info.points, info.point_count)
  return info
end

fields.expose(Body, {"body", "body_state"})
Body.get.info = calls.forward("body.info")
Body.get.joints = import("joints").list
Body.set.sleeping = calls.forward("body.set_sleeping", 1)
Body.methods.destroy = calls.forward("body.destroy")

function Body.get:sleeping()
  return self.info.sleeping
end

function Body.get:shapes()
  local shapes = {}
  for i = 1, self.info.shape_count do
    local record = values.array(self, "pt_shape_settings", {{}})
    call(self, "body.get_shape", self, i - 1, record)
    shapes[i] = objects.merge(fields.read(self, "shape", record), {geometry = values.read(self, record).geometry})
  end
  return shapes
end

function Body.set:shapes(shapes)
  local records = fields.build(self, "shape", shapes, self.info.world.units_per_metre)
  call(self, "body.set_shapes", self, records, records.count)
end

function Body.get:contacts()
  return calls.list(self, "contact.list_of_body", self)
end

function Body.get:sensed()
  return Bodies.wrap(self, calls.gather(self, "body.list_sensed", self))
end

function Body.methods:move_to(position, rotation)
  Bodies.new({self}):move_to({{position = position, rotation = rotation or self.rotation}})
end

function Body.methods:set_exception(other, excepted)
  call(self, "body.set_exception", self, other, excepted ~= false)
end

for method, impulse in pairs({apply_force = false, apply_impulse = true}) do
  local function push(body, linear, angular, point)
    local flags = {impulse = impulse, at_point = point ~= nil}
    return {body = body, flags = flags, linear = linear, angular = angular, point = point}
  end
  Body.methods[method] = function(body, linear, angular, point)
    call(body, "body.push", push(body, linear, angular, point), 1)
  end
  -- Each argument is nil or a list with a vector for each body.
  Bodies.methods[method] = function(bodies, linear, angular, points)
    local pushes = {}
    for i, body in ipairs(bodies) do
      local function entry(list)
        return list and objects.need("each entry", list[i], "table")
      end
      pushes[i] = push(body, entry(linear), entry(angular), entry(points))
    end
    call(bodies, "body.push", values.array(bodies, "pt_push", pushes), #pushes)
  end
end

for _, method in ipairs({"test_motion", "move_and_slide"}) do
  Body.methods[method] = function(body, travel, options)
    local settings, rest = fields.split(body, "move", options)
    local move = fields.build(body, "move", {settings}, body.info.world.units_per_metre)
    local motion = {from = {position = body.position, rotation = body.rotation}, travel = travel}
    local result = call(body, "query." .. method, body, motion, move, queries.filter(body, rest))
    result.hits = values.trim(result.hits, result.hit_count)
    return result
  end
end

local function get_states(bodies)
  local state = objects.state(bodies, Bodies)
  state.states = state.states or values.allocate("pt_body_state", state.handles.count)
  return Bodies.call(bodies, "body.get_states", state.states)
end

function Bodies.methods:states()
  return values.read_all(self, get_states(self))
end

-- Seven numbers for each body, position and then rotation, in one flat list. Reusing `into` makes no garbage.
function Bodies.methods:poses(into)
  local states = get_states(self)
  into = objects.need("into", into or {}, "table")
  native.copy_floats(states.address, states.count, states.stride, 7, into)
  return into
end

function Bodies.methods:set_states(states)
  Bodies.call(self, "body.set_states", Bodies.records(self, "pt_body_state", states))
end

function Bodies.methods:move_to(poses)
  Bodies.call(self, "body.move_to", Bodies.records(self, "pt_pose", poses))
end

return {Bodies = Bodies}
