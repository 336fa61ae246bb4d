-- Skeletons, IK rigs and ragdolls. A bone is its name, or its place in the skeleton counted from 1.
local import = ...
local calls, fields, objects, values = import "calls", import "fields", import "objects", import "values"
local call, fail, merge, take = calls.call, objects.fail, objects.merge, objects.take
local animation = {}

local NO_BONE = 0xffffffff
local Skeleton = objects.class("Skeleton")

-- The index that C takes.
local function index_of(skeleton, bone)
  return objects.state(skeleton, Skeleton, "skeleton").indices[bone]
    or fail("argument", "there is no bone %s", objects.describe(bone))
end

local function skeleton_record(skeleton)
  return objects.state(skeleton, Skeleton, "skeleton").record
end

function animation.Skeleton(bones, options)
  local indices, parents, poses = {}, {}, {}
  for i, bone in ipairs(objects.need("bones", bones, "table")) do
    poses[i] = merge(bone)
    local name = take(poses[i], "name", "parent").name
    if name and indices[objects.need("name", name, "string")] then
      fail("argument", "two bones are called %q", name)
    end
    indices[i], indices[name or i] = i - 1, i - 1
  end
  local skeleton = objects.new(Skeleton, {indices = indices})
  for i in ipairs(poses) do
    parents[i] = bones[i].parent and index_of(skeleton, bones[i].parent) or NO_BONE
  end
  objects.state(skeleton).record = merge(options, {
    bone_count = #poses,
    parents = values.array(skeleton, "uint32_t", parents),
    reference = values.array(skeleton, "pt_bone_pose", poses),
  })
  return skeleton
end

function Skeleton.methods:index(bone)
  return index_of(self, bone) + 1
end

function Skeleton.methods:pose()
  return values.read_all(self, skeleton_record(self).reference)
end

local function need_count(records, count, name, things)
  if records.count ~= count then
    fail("argument", "%s has %d entries, but there are %d %s", name, records.count, count, things)
  end
  return records
end

local function pose_records(user, pose, bones)
  return need_count(values.array(user, "pt_bone_pose", pose, "pose"), bones, "pose", "bones")
end

local Rig = objects.closable(objects.class("Rig", "pt_rig"))
fields.expose(Rig, {"ik_solver"}, "ik", function(rig) return rig, "solver", 0 end)

local function part_maker(name, part)
  local class = objects.class(name)
  fields.expose(class, {"ik_" .. part}, "ik", function(object)
    local state = objects.state(object, class)
    return state.rig, part, state.index
  end)
  return function(rig, index)
    local state = objects.state(rig, Rig)
    return objects.new(class, {plugin = state.plugin, owner = state.owner, rig = rig, index = index})
  end
end
local new_bone, new_effector = part_maker("Bone", "bone"), part_maker("Effector", "effector")

function animation.Rig(options)
  local settings, plugin = calls.with_plugin(options)
  local own = take(settings, "skeleton", "root", "effectors")
  local rig = calls.create(Rig, plugin, "ik.create", "ik.destroy", skeleton_record(own.skeleton),
    index_of(own.skeleton, own.root))
  objects.state(rig).skeleton = own.skeleton
  rig:set_effectors(own.effectors or {})
  rig:set(settings)
  return rig
end

function Rig.get:skeleton()
  return objects.state(self, Rig).skeleton
end

function Rig.methods:set_effectors(bones)
  local indices = {}
  for i, bone in ipairs(objects.need("effectors", bones, "table")) do
    indices[i] = index_of(Rig.get.skeleton(self), bone)
  end
  call(self, "ik.set_effectors", self, values.array(self, "uint32_t", indices), #indices)
end

function Rig.methods:bone(bone)
  return new_bone(self, index_of(Rig.get.skeleton(self), bone))
end

function Rig.get:effectors()
  local list = {}
  for i = 1, call(self, "ik.count", self, "effector") do
    list[i] = new_effector(self, i - 1)
  end
  return list
end

local function chunks(list, count, size)
  local parts = {}
  for i = 1, count do
    parts[i] = table.move(list, (i - 1) * size + 1, i * size, 1, {})
  end
  return parts
end

-- Each character has a `pose`, `targets` or both; either all of them have targets, or none.
function Rig.methods:solve_batch(characters)
  local bones, count, all_poses, all_targets = call(self, "ik.count", self, "bone"), 0, {}, nil
  for _, character in ipairs(objects.need("characters", characters, "table")) do
    local pose = objects.need("pose", character.pose or Rig.get.skeleton(self):pose(), "table")
    need_count({count = #pose}, bones, "pose", "bones")
    table.move(pose, 1, bones, count * bones + 1, all_poses)
    count, all_targets = count + 1, all_targets or character.targets and {}
    for _, target in ipairs(objects.need("targets", character.targets or {}, "table")) do
      local full = merge(target)
      local weights = {position_weight = full.position and 1, rotation_weight = full.rotation and 1}
      all_targets[#all_targets + 1] = merge(weights, full)
    end
  end
  local poses = pose_records(self, all_poses, count * bones)
  local targets = all_targets and values.array(self, "pt_ik_target", all_targets, "targets")
  local effectors = call(self, "ik.count", self, "effector")
  local errors = values.allocate("float", count * effectors)
  if targets then
    need_count(targets, errors.count, "targets", "effectors")
  end
  call(self, "ik.solve_batch", self, count, poses, targets, poses, errors)
  return chunks(values.read_all(self, poses), count, bones), chunks(values.read_all(self, errors), count, effectors)
end

function Rig.methods:solve(pose, targets)
  local poses, errors = Rig.methods.solve_batch(self, {{pose = pose, targets = targets}})
  return poses[1], errors[1]
end

local IkJob = objects.closable(objects.class("IkJob", "pt_ik_job"))

local function job_skeleton(job, info)
  local count = info.skeleton.bone_count
  local bones = values.list(job, values.slot("", "pt_bone_pose"), info.skeleton.reference, count)
  local parents = values.list(job, values.slot("", "uint32_t"), info.skeleton.parents, count)
  for i, name in ipairs(values.list(job, values.slot("", "char", 1), info.bone_names, count)) do
    bones[i].name, bones[i].parent = name, parents[i] ~= NO_BONE and parents[i] + 1 or nil
  end
  return animation.Skeleton(bones, {units_per_metre = info.skeleton.units_per_metre})
end

function animation.IkJob(path, options)
  local _, plugin = calls.with_plugin(options)
  local job = calls.create(IkJob, plugin, "pt_ik_job_load", "pt_ik_job_destroy", path)
  local info = values.list(job, values.slot("", "pt_ik_job_info"), call(job, "pt_ik_job_describe", job), 1)[1]
  objects.state(job).info, objects.state(info.rig).skeleton = info, job_skeleton(job, info)
  return job
end

function IkJob.get:rig()
  return objects.state(self).info.rig
end

function IkJob.get:frame_count()
  return objects.state(self).info.frame_count
end

-- The input pose and the targets of a frame.
function IkJob.methods:frame(index)
  local info = objects.state(self, IkJob).info
  if not (objects.need("frame", index, "number") >= 1 and index <= info.frame_count) then
    fail("argument", "frame is %s; it must be from 1 to %d", index, info.frame_count)
  end
  local pose = values.allocate("pt_bone_pose", info.skeleton.bone_count)
  local targets = values.allocate("pt_ik_target", info.effector_count)
  call(self, "pt_ik_job_frame", self, index - 1, pose, targets)
  return values.read_all(self, pose), values.read_all(self, targets)
end

local Ragdoll = objects.class("Ragdoll", "pt_ragdoll")
Ragdoll.methods.destroy = calls.forward("ragdoll.destroy")
local count_bones = calls.forward("ragdoll.count_bones")

local function frame_record(user, frame, bones)
  local record = merge(frame)
  record.pose = record.pose and pose_records(user, record.pose, bones)
  record.previous_pose = record.previous_pose and pose_records(user, record.previous_pose, bones)
  return record
end

function animation.Ragdoll(options)
  local settings, rows = merge(options), {}
  local own = take(settings, "world", "skeleton", "root", "frame", "bones")
  objects.state(own.world, import("world").World, "world")
  local world, skeleton = own.world, skeleton_record(own.skeleton)
  for bone, row in pairs(merge(own.bones)) do
    rows[#rows + 1] = merge(row, {bone = index_of(own.skeleton, bone)})
  end
  local ragdoll = call(world, "ragdoll.create", world, {
    root = index_of(own.skeleton, own.root), skeleton = skeleton, bone_count = #rows,
    settings = fields.build(world, "ragdoll", {settings}, world.units_per_metre),
    bones = fields.build(world, "ragdoll_bone", rows, world.units_per_metre),
  }, frame_record(world, own.frame, skeleton.bone_count))
  objects.state(ragdoll).skeleton = own.skeleton
  return ragdoll
end

for place, part in ipairs({"body", "joint"}) do
  Ragdoll.methods[part] = function(ragdoll, bone)
    local count, index = count_bones(ragdoll), index_of(objects.state(ragdoll).skeleton, bone)
    local parts = {values.allocate("pt_body", count), values.allocate("pt_joint", count)}
    call(ragdoll, "ragdoll.get_bones", ragdoll, parts[1], parts[2])
    return index < count and values.read(ragdoll, parts[place], index + 1) or nil
  end
end

function Ragdoll.methods:place(frame)
  call(self, "ragdoll.place", self, frame_record(self, frame, count_bones(self)))
end

function Ragdoll.methods:drive(frame, strength, balance)
  call(self, "ragdoll.drive", self, frame_record(self, frame, count_bones(self)), strength or 1, balance or 0)
end

function Ragdoll.methods:read_pose(pose, placement)
  local records = pose_records(self, pose or objects.state(self, Ragdoll).skeleton:pose(), count_bones(self))
  call(self, "ragdoll.read_pose", self, placement, records)
  return values.read_all(self, records)
end

return animation
