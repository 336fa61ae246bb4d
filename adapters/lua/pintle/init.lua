-- What `require "pintle"` gives.
local import = ...
local calls = import "calls"

return import("objects").merge(import "animation", {
  Plugin = calls.load_plugin,
  default_plugin = calls.default_plugin,
  World = import("world").new,
  Bodies = import("bodies").Bodies.new,
  Joints = import("joints").Joints.new,
  Geometry = import "geometry",
  Replicator = import "replication",
  Scene = import "scene",
  Snapshot = import("snapshot").Snapshot,
  SceneSnapshot = import("snapshot").SceneSnapshot,
})
