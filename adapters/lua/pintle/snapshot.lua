-- Saving a world and going back to it.
local import = ...
local calls, objects = import "calls", import "objects"

local Snapshot = objects.closable(objects.class("Snapshot", "pt_snapshot"))
Snapshot.get.info = calls.forward("snapshot.info")
Snapshot.methods.save = calls.forward("snapshot.save", 1)
Snapshot.methods.restore = calls.forward("snapshot.restore", 1)

return function(world)
  local plugin = objects.state(world, import("world").World, "world").plugin.owner
  local snapshot = calls.create(Snapshot, plugin, "snapshot.create", "snapshot.destroy")
  snapshot:save(world)
  return snapshot
end
