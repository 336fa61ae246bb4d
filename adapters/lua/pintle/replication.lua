-- Networked physics. The script moves the packets, which are strings.
local import = ...
local calls, native, objects, values = import "calls", import "native", import "objects", import "values"

local Replicator = objects.class("Replicator", "pt_replicator")
local methods = Replicator.methods

local function ask(replicator, name, ...)
  return calls.call(replicator, "replication." .. name, replicator, ...)
end

for name, arguments in pairs({connect = 2, disconnect = 1, pace = 0, reconcile = 0, body_info = 1, destroy = 0}) do
  methods[name] = calls.forward("replication." .. name, arguments)
end

-- The header has only pt_handle for either.
local function body_or_joint(user, handle)
  for ctype, name in pairs({pt_body = "body.info", pt_joint = "joint.get_settings"}) do
    local candidate = objects.new(objects.classes[ctype], {plugin = objects.state(user).plugin, handle = handle})
    if pcall(calls.call, candidate, name, candidate) then
      return objects.wrap(user, ctype, handle)
    end
  end
end

local function read_tick(user, address)
  local tick = values.list(user, values.slot("tick", "pt_tick"), address, 1)[1]
  tick.inputs = values.list(user, values.slot("input", "pt_input"), tick.inputs, tick.input_count)
  for _, input in ipairs(tick.inputs) do
    input.bytes = string.char(table.unpack(input.bytes, 1, input.size))
  end
  return tick
end

function methods:on_tick(listener, flags)
  local owner = objects.state(self, Replicator).owner
  local user = listener and objects.need("listener", listener, "function")
    and calls.callback(owner, function(address) listener(read_tick(owner, address)) end)
  ask(self, "set_callback", user and values.at(native.on_tick), user, flags or {})
  objects.state(owner).callbacks.tick = user
end

function methods:add(part, id, kind)
  ask(self, "add", {object = part, id = id, kind = kind}, 1)
end

function methods:find(id)
  return body_or_joint(self, ask(self, "find", id))
end

function methods:set_focus(player, bodies, radius)
  local focal = {}
  for i, body in ipairs(bodies) do
    focal[i] = {body = body, radius = radius or -1}
  end
  ask(self, "set_focus", player, values.array(self, "pt_focal_body", focal), #focal)
end

function methods:write_packet(player, budget)
  local capacity = values.encode(self, values.slot("budget", "uint32_t"), budget or 1200)
  local packet = values.allocate("char", math.min(capacity, 1 << 20))
  local size = ask(self, "write_packet", player, packet, packet.count)
  return size > 0 and native.peek(packet.address, size) or nil
end

function methods:read_packet(player, packet)
  ask(self, "read_packet", player, values.bytes(objects.need("packet", packet, "string")), #packet)
end

function methods:set_input(input)
  ask(self, "set_input", values.bytes(objects.need("input", input, "string")), #input)
end

function methods:submit_states(list)
  local states = values.array(self, "pt_net_state", list)
  ask(self, "submit_states", states, states.count)
end

function methods:take_events()
  local events, rows = {}, values.allocate("pt_net_event", 64)
  repeat
    local count = ask(self, "take_events", rows, rows.count)
    for _, event in ipairs(values.read_all(self, rows, count)) do
      events[#events + 1] = objects.merge(event, event.object)
      events[#events].object = body_or_joint(self, event.object.object)
    end
  until count == 0
  return events
end

-- A flat list, as from Bodies:poses.
function methods:render_poses(bodies, into)
  local Bodies = import("bodies").Bodies
  local handles, count = Bodies.handles(getmetatable(bodies) and bodies or Bodies.new(bodies))
  local poses = values.allocate("pt_pose", count)
  ask(self, "render_poses", handles, count, poses)
  into = objects.need("into", into or {}, "table")
  native.copy_floats(poses.address, count, poses.stride, 7, into)
  return into
end

function methods:status(player)
  return ask(self, "status", player or 0)
end

return function(world, role)
  return calls.call(world, "replication.create", world, role)
end
