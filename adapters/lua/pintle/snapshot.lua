-- Saving a world or a scene, and going back to it.
local import = ...
local calls, objects, values = import "calls", import "objects", import "values"
local call = calls.call
local snapshots = {}

local Snapshot = objects.closable(objects.class("Snapshot", "pt_snapshot"))
Snapshot.get.info = calls.forward("snapshot.info")
Snapshot.methods.save = calls.forward("snapshot.save", 1)
Snapshot.methods.restore = calls.forward("snapshot.restore", 1)

function snapshots.Snapshot(world)
  local plugin = objects.state(world, import("world").World, "world").plugin.owner
  local snapshot = calls.create(Snapshot, plugin, "snapshot.create", "snapshot.destroy")
  snapshot:save(world)
  return snapshot
end

local SceneSnapshot = objects.closable(objects.class("SceneSnapshot", "pt_scene_snapshot"))

function snapshots.SceneSnapshot(scene)
  local state = objects.state(scene, objects.classes.pt_scene, "scene")
  local snapshot = calls.create(SceneSnapshot, state.plugin.owner, "pt_scene_save", "pt_scene_snapshot_destroy", scene)
  objects.state(snapshot).scene, objects.state(snapshot).callbacks = scene, objects.merge(state.callbacks)
  return snapshot
end

function SceneSnapshot.get:info()
  return call(self, "snapshot.info", call(self, "pt_scene_snapshot_handle", self))
end

function SceneSnapshot.methods:save()
  local state = objects.state(self, SceneSnapshot)
  call(self, "pt_scene_save", state.scene, values.array(self, "pt_scene_snapshot", {self}))
  state.callbacks = objects.merge(objects.state(state.scene).callbacks)
end

function SceneSnapshot.methods:restore()
  local state = objects.state(self, SceneSnapshot)
  call(self, "pt_scene_restore", state.scene, self)
  -- Listeners are kept under their objects' numbers; the other callbacks are not restored.
  for key, user in pairs(state.callbacks) do
    if math.type(key) then
      objects.state(state.scene).callbacks[key] = user
    end
  end
end

return snapshots
