-- The collector frees objects, and no stale or wrong one reaches memory.
local pintle, check = require "pintle", require "check"
local refused, BALL = check.refused, check.BALL
local tests = {}

local function read(object, key)
  return object[key]
end

function tests.a_body_keeps_its_world_until_the_collector_takes_both()
  local held = {}
  local witness = (function()
    local scene = check.lamp_scene()
    scene:listen("contacts", function() return scene end)
    scene:spawn("lamp", {name = "lamp"})
    held.body = scene:find("lamp/bulb").body
    return pintle.Snapshot(scene.world).info.world
  end)()
  collectgarbage()
  check.same({held.body.mass, witness.statistics.body_count}, {5, 1})
  held.body = nil
  collectgarbage()
  refused("handle", "world", read, witness, "statistics")
end

function tests.stale_foreign_and_wrong_objects_are_errors()
  local world, elsewhere = pintle.World(), pintle.World{plugin = pintle.Plugin{threads = 1}}
  local body, stranger, gone = world:add_body(), elsewhere:add_body(), world:add_body()
  gone:destroy()
  refused("handle", "body", read, gone, "position")
  refused("handle", "another Plugin", world.add_joint, world, {type = "fixed", child = stranger})
  refused("handle", "must be a Body", body.set_exception, body, world)
  refused("handle", "colon", world.step, 0.01)
  refused("argument", "cannot be given", world.holding, world, {0, 0, 0}, {accept = 8})
  world:close()
  refused("handle", "body", read, body, "position")
  local lamp
  do
    local scene <close>, other = check.lamp_scene(), check.lamp_scene():spawn "lamp"
    lamp = scene:spawn "lamp"
    refused("handle", "another Scene", lamp.add_joint, lamp, {type = "fixed", child_actor = other})
    scene:set_clock{before_step = function() scene:close() end}
    refused("state", "cannot close", scene.step, scene)
  end
  refused("handle", "closed", read, lamp, "name")
end

function tests.an_object_that_a_finalizer_revives_is_closed()
  local revived = {}
  setmetatable({pintle.Scene(nil, {plugin = pintle.Plugin()})}, {__gc = function(box) revived.scene = box[1] end})
  collectgarbage()
  refused("handle", "closed", revived.scene.step, revived.scene)
end

function tests.objects_and_listeners_outlive_a_hot_swap()
  local plugin, path, heard = pintle.Plugin(), os.getenv "PINTLE_BUILD" .. "/lib/libpintle.so", 0
  local scene = pintle.Scene("samples/scenes/lamps.json", {plugin = plugin})
  local twin, bulb = pintle.Scene "samples/scenes/lamps.json", scene:find("hall/bulb").body
  scene:listen("disconnect", function() heard = heard + 1 end)
  refused("system", "nowhere.so", plugin.swap, plugin, "./nowhere.so")
  for _ = 1, 3 do
    scene:step()
    twin:step()
    plugin:swap(path)
  end
  scene:find("hall"):disconnect()
  check.same({bulb.position, heard}, {twin:find("hall/bulb").body.position, 1}, 0)
  scene:set_clock{before_step = function() plugin:swap(path) end}
  refused("state", "cannot swap", scene.step, scene)
end

function tests.a_restored_scene_has_the_objects_and_listeners_that_it_had()
  local scene, heard = check.lamp_scene(), {}
  local lamp = scene:spawn "lamp"
  local saved = scene.world:serialize()
  ;(function(snapshot)
    lamp:listen("disconnect", function() heard[#heard + 1] = "saved" end)
    scene:step()
    snapshot:save()
    lamp:listen("disconnect", function() heard[#heard + 1] = "later" end)
    lamp:remove()
    snapshot:restore()
    check.same(snapshot.info.tick, 1)
  end)(pintle.SceneSnapshot(scene))
  collectgarbage()
  collectgarbage()
  lamp:disconnect()
  scene:deserialize(saved)
  check.same({heard, scene.world.statistics.epoch}, {{"saved"}, 0})
end

local function specimens()
  local scene, skeleton = pintle.Scene "samples/scenes/lamps.json", pintle.Skeleton(check.LEG)
  local world, hook = scene.world, scene:find "hall/hook"
  return {scene, skeleton, world, hook, hook.joint, world.bodies, world.bodies[1], world.joints, pintle.World(),
    pintle.Snapshot(world), pintle.SceneSnapshot(scene), pintle.Replicator(world, "client"),
    pintle.Rig{skeleton = skeleton, root = "hip", effectors = {"foot"}},
    pintle.Ragdoll{world = world, skeleton = skeleton, root = "hip"}, pintle.IkJob "samples/ik/crouch.ik.json"}
end

-- Every word of the module's source that is a method of one of them.
local function methods_of(subjects)
  local source <close> = io.popen("cat adapters/lua/pintle/*.lua")
  local methods, seen = {}, {}
  for word in source:read("a"):gmatch("[%w_]+") do
    for _, subject in ipairs(seen[word] and {} or subjects) do
      local found, member = pcall(read, subject, word)
      methods[#methods + 1] = found and type(member) == "function" and {subject, member} or nil
    end
    seen[word] = true
  end
  return methods
end

function tests.any_method_survives_any_arguments()
  local methods, passed = methods_of(specimens()), 0
  local plain = {false, 0, 1, -1, 1 << 40, 0.01, "hip", "lamp", "a\0", {0, 1, 0}, {0, 0, 0, 1}, {}, BALL, {{}, {}, {}}}
  math.randomseed(1)
  for _ = 1, 10 do
    local pool, own = specimens(), {}
    for _, subject in ipairs(pool) do
      own[getmetatable(subject)] = subject
    end
    table.move(plain, 1, #plain, #pool + 1, pool)
    for _ = 1, 500 do
      local subject, method = table.unpack(methods[math.random(#methods)])
      local arguments = {math.random(4) > 1 and own[getmetatable(subject)] or pool[math.random(#pool)]}
      for i = 2, math.random(4) do
        arguments[i] = pool[math.random(#pool)]
      end
      passed = passed + (pcall(method, table.unpack(arguments)) and 1 or 0)
    end
  end
  assert(#methods > 60 and passed > 100)
end

return tests
