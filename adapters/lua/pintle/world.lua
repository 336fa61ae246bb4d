-- Worlds and their step.
local import = ...
local calls, fields, objects, values = import "calls", import "fields", import "objects", import "values"
local Bodies, joints, native = import("bodies").Bodies, import "joints", import "native"
local call, merge, take = calls.call, objects.merge, objects.take

local World = objects.closable(objects.class("World", "pt_world"))
local world = {World = World}

function world.settings(plugin, settings)
  return fields.build(plugin, "world", {settings}, settings.units_per_metre or 1)
end

function world.new(options)
  local settings, plugin = calls.with_plugin(options)
  return calls.create(World, plugin, "world.create", "world.destroy", world.settings(plugin, settings))
end

-- The header has only pt_handle for an event's source.
function world.with_source(user, event)
  local ctype = event.type == "joint_broke" and "pt_joint" or "pt_contact"
  event.source = event.source ~= 0 and objects.wrap(user, ctype, event.source) or nil
  return event
end

fields.expose(World, {"world"})
for name, method in pairs(import("queries").methods) do
  World.methods[name] = method
end
World.get.statistics = calls.forward("world.statistics")
World.get.state_hash = calls.forward("world.state_hash")
World.get.joints = joints.list
World.methods.define_profile = joints.define_profile
World.methods.clear_contacts = calls.forward("contact.clear")

function World.methods:step(dt)
  call(self, "world.step", self, dt or 1 / 60)
end

function World.methods:add_body(options)
  objects.state(self, World)
  local rest, unit = merge(options), self.units_per_metre
  local shapes = fields.build(self, "shape", take(rest, "shapes").shapes or {}, unit)
  local state, settings = fields.split(self, "body_state", rest)
  return call(self, "body.create", self, fields.build(self, "body", {settings}, unit),
    fields.build(self, "body_state", {state}, unit), shapes, shapes.count)
end

function World.methods:add_joint(options)
  local profile = merge(options)
  local settings = take(profile, "type", "child", "parent", "child_anchor", "local_frames", "user_data")
  settings.frame, settings.has_child_anchor = take(profile, "position", "rotation"), settings.child_anchor ~= nil
  return call(self, "joint.create", settings, joints.new_profile(self, settings.type, profile))
end

function World.get:bodies()
  return Bodies.wrap(self, calls.gather(self, "body.list", self))
end

function World.methods:moved()
  local handles = values.allocate("pt_body", call(self, "body.moved", self, nil, nil, 0))
  call(self, "body.moved", self, handles, nil, handles.count)
  return Bodies.wrap(self, handles)
end

function World.get:events()
  local events = calls.list(self, "world.events", self)
  for _, event in ipairs(events) do
    world.with_source(self, event)
  end
  return events
end

function World.methods:serialize()
  local bytes = values.allocate("char", call(self, "snapshot.serialize", self, nil, 0))
  local size = call(self, "snapshot.serialize", self, bytes, bytes.count)
  return (native.peek(bytes.address, size))
end

function World.methods:deserialize(bytes)
  call(self, "snapshot.deserialize", self, values.bytes(objects.need("bytes", bytes, "string")), #bytes)
end

function World.methods:shift_origin(origin)
  call(self, "world.shift_origin", self, values.vector(self, "origin", origin))
end

function World.methods:contacts(which)
  return calls.list(self, "contact.list", self, which or "all")
end

function World.get:pairs()
  return calls.list(self, "contact.list_pairs", self)
end

function World.methods:supply_contacts(list)
  local contacts = values.array(self, "pt_host_contact", list)
  call(self, "contact.supply", self, contacts, contacts.count)
end

function World.get:supplied_impulses()
  return calls.list(self, "contact.supplied_impulses", self)
end

function World.methods:draw(drawing)
  return calls.list(self, "debug.draw", self, merge({subjects = "all"}, drawing))
end

return world
