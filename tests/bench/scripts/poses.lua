-- poses.lua SCENE STEPS
local pintle = require "pintle"

local world = pintle.Scene(arg[1], {plugin = pintle.Plugin{threads = 1}}).world
local bodies, poses = world.bodies, {}
for _ = 1, tonumber(arg[2]) do
  local start = os.clock()
  world:step()
  bodies:poses(poses)
  print(os.clock() - start)
end
print(("%.6f"):format(poses[#poses - 5]))
