-- A server and a client on a perfect link.
local pintle, check = require "pintle", require "check"
local same = check.same
local tests = {}

local function join(role)
  local puck = {name = "puck", actor = {mass = 1, linear_damping = 0, shapes = {check.BALL}}}
  local scene = pintle.Scene({objects = {puck}}, {gravity = {0, 0, 0}})
  local net = pintle.Replicator(scene.world, role)
  same(scene:replicate(net), 2)
  net:connect(0, math.mininteger)
  return {scene = scene, net = net, puck = scene:find("puck").body}
end

local function exchange(server, client, ticks)
  for _ = 1, ticks do
    server.scene:step()
    check.run(client.scene, client.net:pace())
    for _, link in ipairs{{server, client}, {client, server}} do
      local packet = link[1].net:write_packet(0)
      if packet then
        link[2].net:read_packet(0, packet)
      end
    end
  end
end

function tests.an_input_moves_the_servers_body_and_the_client_follows()
  local server, client = join "server", join "client"
  server.net:on_tick(function(tick)
    if tick.inputs[1].bytes == "\0\3" then
      server.puck.linear_velocity = {3, 0, 0}
    end
  end)
  client.net:set_input "\0\3"
  client.net:set_focus(0, {client.puck})
  exchange(server, client, 50)
  local lead = (client.net:status().tick - server.net:status().tick) / 60
  assert(server.puck.position[1] > 1)
  same(client.net:render_poses{client.puck}[1], server.puck.position[1] + 3 * lead, 0.1)
  same({client.net:body_info(client.puck).mode, client.net:find(1), client.net:find(2)}, {"default", client.puck})
end

function tests.a_new_body_is_announced()
  local server, client = join "server", join "client"
  server.net:add(server.scene.world:add_body{shapes = {check.BALL}, position = {0, 5, 0}}, 7, 9)
  exchange(server, client, 10)
  local event = client.net:take_events()[1]
  same({event.type, event.id, event.kind, event.pose.position, event.object}, {"appeared", 7, 9, {0, 5, 0}}, 0.01)
end

function tests.bad_packets_and_callbacks_are_errors()
  local client = join "client"
  check.refused("format", "packet", client.net.read_packet, client.net, 0, "not a packet of ours")
  client.net:on_tick(function() client.scene:close() end)
  check.refused("state", "cannot close", client.scene.step, client.scene)
end

return tests
