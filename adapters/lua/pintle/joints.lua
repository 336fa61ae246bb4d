-- Joints and their profiles.
local import = ...
local calls, fields, objects, values = import "calls", import "fields", import "objects", import "values"
local call = calls.call

local Joint = objects.class("Joint", "pt_joint")
local Joints = import("batch").class("Joints", "pt_joint")
local joints = {Joints = Joints}

-- The type's shorthand wins over the profile's own fields, as in a file.
local function change_profile(user, profile, joint_type, settings)
  local shorthand, rest = fields.split(user, "joint." .. joint_type, settings)
  local list, count = fields.settings(user, {"joint." .. joint_type}, shorthand)
  fields.write(user, "joint_profile", profile, rest)
  call(user, "joint.apply_shorthand", joint_type, list, count, profile)
  return profile
end

function joints.new_profile(world, joint_type, settings)
  local profile = values.allocate("pt_joint_profile", 1)
  call(world, "joint.defaults", world, joint_type, profile, profile.stride)
  return change_profile(world, profile, joint_type, settings)
end

function joints.define_profile(owner, name, settings)
  call(owner, "joint.define_profile", owner, name, fields.settings(owner, {"joint_profile"}, settings))
end

function joints.list(owner)
  return Joints.wrap(owner, calls.gather(owner, "joint.list", owner))
end

fields.expose(Joint, {"joint_profile"})
local set_fields = Joint.methods.set

function Joint.methods:set(settings)
  local joint_type = call(self, "joint.get_settings", self).type
  if not next((fields.split(self, "joint." .. joint_type, settings))) then
    return set_fields(self, settings)
  end
  local profile = values.array(self, "pt_joint_profile", {{}})
  call(self, "joint.get_profile", self, profile)
  Joints.call(Joints.new({self}), "joint.set_profile", change_profile(self, profile, joint_type, settings))
end

Joint.get.info = calls.forward("joint.get_settings")
Joint.methods.disconnect = calls.forward("joint.disconnect")
Joint.methods.destroy = calls.forward("joint.destroy")
Joint.methods.define_profile = joints.define_profile

function Joint.get:state()
  return Joints.new({self}):states()[1]
end

function Joint.methods:use_profile(name)
  Joints.new({self}):use_profile(name)
end

function Joints.methods:states()
  local _, count = Joints.handles(self)
  return values.read_all(self, Joints.call(self, "joint.get_states", values.allocate("pt_joint_state", count)))
end

function Joints.methods:set_targets(targets)
  Joints.call(self, "joint.set_targets", Joints.records(self, "pt_joint_targets", targets))
end

function Joints.methods:use_profile(name)
  Joints.call(self, "joint.use_profile", name)
end

return joints
