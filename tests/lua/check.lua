-- Asserts, and the things that several tests build.
local pintle = require "pintle"
local check = {BALL = {type = "sphere", radius = 0.5}, G = 9.81}

check.LEG = {
  {name = "hip", position = {0, 1, 0}},
  {name = "knee", parent = "hip", position = {0, -0.5, 0}},
  {name = "foot", parent = "knee", position = {0, -0.5, 0}},
}

-- Numbers within the tolerance, lists entry by entry, and anything else exactly.
function check.same(actual, expected, tolerance)
  if type(expected) == "table" and not getmetatable(expected) then
    check.same(#actual, #expected)
    for i, item in ipairs(expected) do
      check.same(actual[i], item, tolerance)
    end
  elseif actual ~= expected
    and not (type(expected) == "number" and math.abs(actual - expected) <= (tolerance or 1e-4)) then
    error(("%s is not %s"):format(actual, expected))
  end
end

function check.refused(code, text, action, ...)
  local passed, failure = pcall(action, ...)
  assert(not passed, "it was not refused")
  assert(failure.code == code and failure.message:find(text, 1, true), failure)
end

function check.run(world, steps)
  for _ = 1, steps do
    world:step()
  end
end

function check.lamp_scene()
  local scene = pintle.Scene()
  scene:load_prefab("lamp", "samples/scenes/lamp.prefab.json")
  return scene
end

return check
