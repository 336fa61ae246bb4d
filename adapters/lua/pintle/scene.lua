-- Scenes: named objects over one world, with files, prefabs and messages.
local import = ...
local calls, fields, objects, values = import "calls", import "fields", import "objects", import "values"
local json, native, world = import "json", import "native", import "world"
local call, merge, take = calls.call, objects.merge, objects.take

local Scene = objects.closable(objects.class("Scene", "pt_scene"))
local Object = objects.class("Object", "pt_object")
Object.scoped = "Scene"

local MESSAGE = values.slot("message", "pt_scene_message")

-- The scene, and the object unless it is the root.
local function place(node)
  local state = objects.state(node)
  if state.class == Scene then
    return node, nil
  end
  return objects.state(node, Object).owner, node
end

local function ask(node, name, ...)
  local scene, object = place(node)
  return call(scene, "pt_scene_" .. name, scene, object, ...)
end

local function read_messages(scene, address, count)
  local messages = values.list(scene, MESSAGE, address, count)
  for _, message in ipairs(messages) do
    message.event = message.type ~= "disconnect" and world.with_source(scene, message.event) or nil
  end
  return messages
end

local function placement(node, options)
  local rest = merge(options)
  return merge(rest, {parent = select(2, place(node)), pose = take(rest, "position", "rotation")})
end

-- What a scene, as the root, shares with its objects.
local shared = {}

function shared:add_object(options)
  local scene = place(self)
  return call(scene, "pt_scene_add_object", scene, placement(self, options))
end

function shared:spawn(prefab, options)
  local scene, rest = place(self), merge(options)
  local overrides = take(rest, "overrides").overrides
  return call(scene, "pt_scene_spawn", scene, prefab, placement(self, rest), overrides and json(overrides))
end

function shared:use_profile(name)
  ask(self, "use_profile", name)
end

function shared:replicate(replicator, first_id, kind)
  local scene, object = place(self)
  local next_id = values.array(scene, "uint32_t", {first_id or 1}, "first_id")
  call(scene, "pt_scene_replicate", scene, replicator, object, kind or 0, next_id)
  return values.read(scene, next_id)
end

function shared:disconnect()
  ask(self, "disconnect")
end

function shared:listen(types, listener)
  local scene, object = place(self)
  local user = listener and objects.need("listener", listener, "function") and calls.callback(scene, function(address)
    listener(read_messages(scene, address, 1)[1])
  end)
  ask(self, "listen", types, user and values.at(native.on_message), user)
  objects.state(scene).callbacks[object and objects.state(object).handle or 0] = user
end

for name, method in pairs(shared) do
  Scene.methods[name], Object.methods[name] = method, method
end

function Object.get:pose()
  return ask(self, "pose")
end

for _, name in ipairs({"name", "parent", "body", "joint"}) do
  Object.get[name] = function(object)
    local found = ask(object, name)
    if not found then
      ask(object, "pose") -- Look-ups give nothing for a removed object, where this says why.
    end
    return found
  end
end

for _, name in ipairs({"teleport", "move_to"}) do
  Object.methods[name] = function(object, position, rotation)
    ask(object, name, merge(ask(object, "pose"), {position = position, rotation = rotation}))
  end
end

local function build(object, name, rows)
  return fields.build(object, name, rows, place(object).world.units_per_metre)
end

function Object.methods:add_actor(options)
  local settings = merge(options)
  local shapes = build(self, "shape", take(settings, "shapes").shapes or {})
  ask(self, "add_actor", build(self, "body", {settings}), shapes, shapes.count)
  return self.body
end

function Object.methods:add_shape(shape)
  ask(self, "add_shape", build(self, "shape", {shape or {}}))
end

function Object.methods:add_joint(options)
  local profile = merge(options)
  local link = take(profile, "type", "child_actor", "parent_actor", "child_anchor")
  ask(self, "add_joint", link, import("joints").new_profile(place(self).world, link.type, profile))
  return self.joint
end

function Object.methods:remove()
  ask(self, "remove")
  objects.state((place(self))).callbacks[objects.state(self).handle] = nil
end

Scene.get.world = calls.forward("pt_scene_world")
Scene.methods.load_prefab = calls.forward("pt_scene_load_prefab", 2)
Scene.methods.find = calls.forward("pt_scene_find", 1)
Scene.methods.owner = calls.forward("pt_scene_owner", 1)

function Scene.methods:load(source)
  if type(source) == "table" then
    local text = json(source)
    call(self, "pt_scene_load_text", self, "scene", text, #text)
  else
    call(self, "pt_scene_load", self, source)
  end
end

function Scene.methods:deserialize(bytes)
  call(self, "pt_scene_deserialize", self, values.bytes(objects.need("bytes", bytes, "string")), #bytes)
end

function Scene.get:objects()
  local list = {}
  repeat
    local following = call(self, "pt_scene_next", self, list[#list])
    list[#list + 1] = following
  until not following
  return list
end

function Scene.methods:set_clock(options)
  local state, clock = objects.state(self, Scene), merge(options)
  local before_step = clock.before_step and objects.need("before_step", clock.before_step, "function")
  clock.user = before_step and calls.callback(self, function() before_step() end)
  clock.before_step = before_step and values.at(native.on_step)
  call(self, "pt_scene_set_clock", self, clock)
  state.callbacks.clock = clock.user
end

-- `poses` is a flat list with seven numbers for each of `moved`.
function Scene.methods:advance(seconds)
  local frame, poses = call(self, "pt_scene_advance", self, seconds), {}
  native.copy_floats(frame.poses, 1, 0, 7 * frame.moved_count, poses)
  return {
    steps = frame.steps, blend = frame.blend, poses = poses,
    moved = values.list(self, values.slot("moved", "pt_object"), frame.moved, frame.moved_count),
    messages = read_messages(self, frame.messages, frame.message_count),
  }
end

function Scene.methods:step()
  local frame = call(self, "pt_scene_step", self)
  return read_messages(self, frame.messages, frame.message_count)
end

-- The options are `plugin` and the world's settings.
return function(source, options)
  local settings, plugin = calls.with_plugin(options)
  local scene = calls.create(Scene, plugin, "pt_scene_create", "pt_scene_destroy", world.settings(plugin, settings))
  if source then
    scene:load(source)
    take(settings, "units_per_metre")
    scene.world:set(settings)
  end
  return scene
end
