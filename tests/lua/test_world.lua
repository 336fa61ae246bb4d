-- Bodies, joints, queries and snapshots, against mechanics.
local pintle, check = require "pintle", require "check"
local same, run, BALL, G = check.same, check.run, check.BALL, check.G
local tests = {}

local function floored()
  local world = pintle.World()
  world:add_body{type = "static", shapes = {{type = "plane"}}}
  return world
end

function tests.a_body_falls_and_impulses_act_by_mass()
  local world = pintle.World{gravity = {0, 0, -4}}
  local ball = world:add_body{shapes = {BALL}, mass = 2, linear_damping = 0}
  ball:apply_impulse{6, 0, 0}
  ball:apply_force{0, 120, 0}
  run(world, 60)
  same(ball.linear_velocity, {3, 1, -4}, 1e-3)
  assert(rawequal(ball.info.world, world) and rawequal(world.bodies[1], ball))
end

function tests.every_field_of_the_tables_is_a_property()
  local world = pintle.World{units_per_metre = 100}
  local body = world:add_body{shapes = {BALL}}
  local joint = world:add_joint{type = "generic", child = body}
  for name, holder in pairs{world = world, body = body, body_state = body, joint_profile = joint} do
    for _, field in ipairs(pintle.default_plugin():fields(name)) do
      if not field.flags.write_only then
        local value = holder[field.name]
        holder[field.name] = value
        same(holder[field.name], value, 0)
      end
    end
  end
  joint.angular_drive.slerp.stiffness = 7
  joint:set{twist_limit = {upper_deg = 90}}
  same({joint.angular_drive.slerp.stiffness, joint.twist_limit.upper}, {7, math.pi / 2})
  same(world.gravity, {0, -100 * G, 0})
end

function tests.a_joint_carries_the_weight_and_breaks()
  local world = pintle.World()
  local lamp = world:add_body{shapes = {BALL}, mass = 10}
  local hook = world:add_joint{type = "point", child = lamp, position = {0, 1, 0}, break_force = 200}
  run(world, 10)
  same(hook.state.force, {0, 10 * G, 0}, 0.1)
  same(lamp.joints, {hook})
  hook.break_force = 50
  world:step()
  local event = world.events[1]
  same({event.type, event.cause, event.source, event.body_b}, {"joint_broke", "force", hook, lamp})
end

function tests.a_motor_follows_its_shorthand_targets_and_profiles()
  local world = pintle.World{gravity = {0, 0, 0}}
  local wheel = world:add_body{shapes = {BALL}, mass = 1, angular_damping = 0}
  local axle = world:add_joint{type = "hinge", child = wheel, drive_mode = "velocity", drive_target_deg = 180,
    drive_strength = 1000}
  run(world, 10)
  same(wheel.angular_velocity[1], math.pi, 0.03)
  world.joints:set_targets{{angular_velocity = {2, 0, 0}}}
  run(world, 10)
  same(wheel.angular_velocity[1], 2, 0.02)
  world:define_profile("rusty", {angular_friction = 5})
  axle:use_profile "rusty"
  same(axle.angular_friction, 5)
  axle:use_profile()
  same(axle.angular_friction, 0)
end

function tests.batches_read_and_write_many_bodies()
  local world = pintle.World{gravity = {0, 0, 0}}
  local a = world:add_body{shapes = {BALL}, mass = 1, linear_damping = 0}
  local b = world:add_body{shapes = {BALL}, mass = 2, linear_damping = 0, position = {2, 0, 0}}
  local both = pintle.Bodies{a, b}
  both:apply_impulse{{0, 6, 0}, {0, 6, 0}}
  world:step(0.5)
  same(world:moved():poses(), {0, 3, 0, 0, 0, 0, 1, 2, 1.5, 0, 0, 0, 0, 1})
  both:set_states{{position = {5, 0, 0}}, {}}
  same(both:states()[1].position, {5, 0, 0})
  check.refused("argument", "1 entries, but there are 2 bodies", both.set_states, both, {{}})
  a.type = "kinematic"
  a:move_to{5, 0, 1}
  world:step()
  same(a.position, {5, 0, 1})
end

function tests.queries_find_what_geometry_says()
  local world, balls = floored(), {}
  for i = 1, 20 do
    balls[i] = world:add_body{shapes = {BALL}, position = {0, 2 * i, 0}}
  end
  same(world:ray({0, 0.5, 0}, {0, 2, 0}).point, {0, 1.5, 0})
  same(world:ray({0, 0.5, 0}, {0, 2, 0}, {ignored_bodies = {balls[1]}}), nil)
  same(world:rays({{origin = {0, 1, 0}, travel = {0, 1, 0}}}, {flags = {"ignore_dynamic"}}), {false})
  same(world:ray_all({0, 1, 0}, {0, 50, 0})[20].body, balls[20])
  same(world:cast(BALL, {5, 2, 0}, {0, -3, 0}).fraction, 0.5, 0.01)
  same(world:closest({1.5, 4, 0}, 2).separation, 1)
  same(#world:overlaps(BALL, {0, 3, 0}, {margin = 0.2}), 2)
  same(world:holding{0, 4, 0}[1].body, balls[2])
  local slid = balls[1]:move_and_slide({3, -3, 0}, {skin = 0.01})
  same({slid.flags.floor, slid.travel[2], slid.hits[1].body}, {true, -1.49, slid.floor}, 0.01)
end

function tests.geometry_outlives_its_object()
  local world = pintle.World()
  local corner = pintle.Geometry.hull{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}}
  local rock = world:add_body{shapes = {{type = "hull", geometry = corner, density = 6}}, position = {9, 0, 0}}
  corner:close()
  same(world:add_body{shapes = rock.shapes, position = {20, 0, 0}}.info.mass, 1)
  local sheet = pintle.Geometry.mesh({{0, 1, 0}, {0, 1, 1}, {1, 1, 0}}, {1, 2, 3})
  local land = pintle.Geometry.height_field({{0, 0, 0}, {0, 0, 0}, {0, 0, 0}}, {holes = {{1, 0}, {0, 0}}})
  world:add_body{type = "static",
    shapes = {{type = "mesh", geometry = sheet}, {type = "height_field", geometry = land}}}
  same(world:ray({0.2, 2, 0.2}, {0, -4, 0}).fraction, 0.25)
  same(world:ray({0.8, 2, 0.9}, {0, -4, 0}).fraction, 0.5)
  same(world:ray({-0.5, 2, -0.4}, {0, -4, 0}), nil)
end

function tests.contacts_sensors_and_lines()
  local world = floored()
  local ball = world:add_body{shapes = {BALL}, mass = 3, position = {0, 0.5, 0}}
  local zone = world:add_body{shapes = {BALL}, type = "static", sensor = true, position = {0, 1, 0}}
  local held = world:add_body{shapes = {BALL}, mass = 6, position = {0, 9, 0}}
  for _ = 1, 6 do
    world:supply_contacts{{body = held, normal = {0, 1, 0}, point_count = 1, points = {{position = {0, 8.5, 0}}}}}
    world:step()
  end
  same(zone.sensed, {ball})
  same(ball.contacts[1].info.points[1].normal_impulse, 3 * G / 60, 0.01)
  same(world.supplied_impulses[1].normal[1], 6 * G / 60, 0.02)
  same(world:draw{subjects = "contacts"}[1].subject, "contacts")
  world:shift_origin{1, 0, 0}
  same(ball.position[1], -1)
end

function tests.a_snapshot_replays_the_same_bits()
  local world = floored()
  local ball = world:add_body{shapes = {BALL}, position = {0, 1, 0}, angular_velocity = {3, 0, 0}}
  local snapshot = pintle.Snapshot(world)
  run(world, 40)
  local expected = world.state_hash
  ball:destroy()
  snapshot:restore(world)
  same(ball.position, {0, 1, 0})
  run(world, 40)
  assert(world.state_hash == expected)
  local copy, saved = pintle.World{plugin = pintle.Plugin{lanes = 4}}, world:serialize()
  check.refused("format", "", copy.deserialize, copy, saved:sub(1, -2))
  copy:deserialize(saved)
  assert(copy.state_hash == expected)
end

function tests.bad_values_name_the_field_and_change_nothing()
  local world = pintle.World()
  for message, settings in pairs{
    ["mass is -1; it must be at least 0"] = {mass = -1},
    ['mass is "3"'] = {mass = "3"},
    ['no field "mas"'] = {mas = 1},
    ["dynamic, kinematic, static"] = {type = "soft"},
    ["position has 2 entries"] = {position = {1, 2}},
    ["position is not finite"] = {position = {1, 2, 0 / 0}},
    ["struct_size"] = {struct_size = 4000},
  } do
    check.refused("argument", message, world.add_body, world, settings)
  end
  same(#world.bodies, 0)
  local _, failure = pcall(function() world.sleep_time = -1 end)
  assert(tostring(failure):find("^tests/lua/test_world.lua:%d+: sleep_time is %-1"))
end

return tests
