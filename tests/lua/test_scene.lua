-- Scenes, IK and ragdolls.
local pintle, check = require "pintle", require "check"
local same = check.same
local tests = {}

function tests.a_scene_gives_the_command_lines_hash()
  local path = "samples/scenes/crane.json"
  local output <close> = io.popen(("%s/bin/pintle run %s --steps 30 --json"):format(os.getenv "PINTLE_BUILD", path))
  local scene = pintle.Scene(path)
  check.run(scene, 30)
  assert(output:read("a"):find(("%016x"):format(scene.world.state_hash)))
end

function tests.prefabs_overrides_and_the_nearest_listener()
  local scene, heavy, heard = check.lamp_scene(), {bulb = {actor = {mass = 500.5}}}, {}
  local near = scene:spawn("lamp", {name = "near", overrides = heavy})
  local far = scene:spawn("lamp", {name = "far", position = {5, 0, 0}, overrides = heavy})
  near:listen("joint_broke", function(message) heard[#heard + 1] = {"near", message.object.name} end)
  scene:listen({"joint_broke"}, function(message) heard[#heard + 1] = {"root", message.object.name} end)
  collectgarbage()
  local frame = coroutine.wrap(scene.advance)(scene, 2 / 60)
  same(heard, {{"near", "near/hook"}, {"root", "far/hook"}})
  same({frame.steps, #frame.messages, #frame.poses, frame.moved[2].parent}, {2, 2, 14, far})
  far:remove()
  same(scene.objects, {near, scene:find "near/hook", scene:find "near/bulb"})
  check.refused("handle", "not in this scene", function() return far.name end)
end

function tests.objects_by_calls_and_forces_before_each_step()
  local name = 'r"\\äil'
  local scene = pintle.Scene({objects = {{name = name, position = {0, 2, 0}, children = {}}}}, {gravity = {0, 0, 0}})
  local cart = scene:find(name):add_object{name = "cart"}
  local body = cart:add_actor{shapes = {{type = "box"}}, mass = 4, linear_damping = 0}
  cart:add_object{position = {0, 1, 0}}:add_shape{type = "sphere"}
  local joint = cart.parent:add_joint{type = "slider", child_actor = cart}
  scene:set_clock{step = 0.01, max_steps = 100, before_step = function() body:apply_force{8, 0, 0} end}
  same(scene:advance(0.5).steps, 50)
  same(body.linear_velocity, {1, 0, 0}, 1e-3)
  same({scene:owner(joint).name, #body.shapes}, {name, 2})
  cart:disconnect()
  same(scene:step()[1].event.cause, "request")
  cart:teleport{1, 2, 3}
  same(cart.pose.position, {1, 2, 3})
end

function tests.a_listeners_error_comes_out_of_the_step()
  local scene = check.lamp_scene()
  scene:spawn("lamp"):disconnect()
  scene:listen("joint_broke", function() error("mine", 0) end)
  same({pcall(scene.step, scene)}, {false, "mine"})
  scene:set_clock{before_step = coroutine.yield}
  assert(not coroutine.resume(coroutine.create(scene.step), scene))
  scene:set_clock()
  same(scene:step(), {})
  scene:close()
end

function tests.a_bad_file_gives_the_readers_message()
  check.refused("format", 'did you mean "mass"', pintle.Scene, {objects = {{actor = {mas = 1}}}})
  check.refused("system", "nowhere.json", pintle.IkJob, "nowhere.json")
  check.refused("system", "cannot load the plugin", pintle.Plugin, {path = "./nowhere.so"})
end

function tests.a_knee_bends_by_the_law_of_cosines()
  local rig = pintle.Rig{skeleton = pintle.Skeleton(check.LEG), root = "hip", effectors = {"foot"}, iterations = 50}
  rig.root_behavior, rig:bone("hip").position_stiffness = "free", 1
  rig:bone("knee"):set{use_preferred_angles = true, preferred_angles_deg = {90, 0, 0}}
  local poses = rig:solve_batch{{targets = {{position = {0, 0.1, 0}}}}, {targets = {{position = {0, 0.5, 0}}}}}
  same({poses[1][2].rotation[4], poses[2][2].rotation[4]}, {0.9, 0.5}, 0.005)
  rig.effectors[1].position = {0, 0.5, 0}
  local pose, errors = rig:solve()
  same({pose[2].rotation, errors}, {poses[2][2].rotation, {0}}, 1e-3)
  check.refused("argument", "pose has 1 entries, but there are 3 bones", rig.solve, rig, {{}})
  check.refused("argument", "targets has 0 entries", rig.solve, rig, nil, {})
end

function tests.a_job_file_solves()
  local job = pintle.IkJob "samples/ik/crouch.ik.json"
  local pose = job.rig:solve(job:frame(job.frame_count))
  same(pose[job.rig.skeleton:index "pelvis"].position, {0, 0.7, -0.1}, 2e-3)
end

function tests.a_ragdoll_falls_limp_and_follows_when_driven()
  local world, skeleton = pintle.World(), pintle.Skeleton(check.LEG)
  local ragdoll = pintle.Ragdoll{world = world, skeleton = skeleton, root = "hip", balance_joint = true,
    bones = {knee = {swing_limit_deg = 90}}}
  same(ragdoll:joint("knee").info.child, ragdoll:body "knee")
  check.run(world, 30)
  assert(ragdoll:read_pose()[1].position[2] < 0)
  local frame = {pose = skeleton:pose(), placement = {position = {5, 0, 0}}}
  ragdoll:place(frame)
  frame.pose[2].rotation = {math.sin(0.25), 0, 0, math.cos(0.25)}
  for _ = 1, 60 do
    ragdoll:drive(frame, 1, 1)
    world:step()
  end
  same(ragdoll:read_pose()[2].rotation, frame.pose[2].rotation, 0.05)
end

return tests
