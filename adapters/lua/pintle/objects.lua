-- Classes, and the state behind each object, which scripts cannot reach.
local objects = {classes = {}}

-- By object: its `class`, `handle`, `plugin` (a state too), and the `owner` that it keeps alive, which may be itself.
local states = setmetatable({}, {__mode = "k"})

local Error = {__name = "pintle.Error"}
function Error:__tostring()
  return self.where .. self.message
end

local function script_position()
  for level = 3, math.huge do
    local frame = debug and debug.getinfo(level, "Sl")
    if not frame then
      return ""
    elseif frame.currentline > 0 and not frame.source:find("^=pintle/") then
      return ("%s:%d: "):format(frame.short_src, frame.currentline)
    end
  end
end

function objects.fail(code, format, ...)
  error(setmetatable({code = code, message = format:format(...), where = script_position()}, Error))
end
local fail = objects.fail

function objects.describe(value)
  return states[value] and "a " .. states[value].class.name
    or type(value) == "string" and ("%q"):format(value)
    or type(value) == "table" and "a table"
    or tostring(value)
end

function objects.need(name, value, wanted)
  if type(value) ~= wanted or states[value] then
    fail("argument", "%s is %s; it must be a %s", name, objects.describe(value), wanted)
  end
  return value
end

-- A copy of the first table, with the second laid over it.
function objects.merge(base, changes)
  local merged = {}
  for _, values in ipairs({base or {}, changes}) do
    for key, value in pairs(objects.need("the argument", values, "table")) do
      merged[key] = value
    end
  end
  return merged
end

-- Removes those keys from a table, and gives them in another.
function objects.take(values, ...)
  local taken = {}
  for _, key in ipairs({...}) do
    taken[key], values[key] = values[key], nil
  end
  return taken
end

function objects.state(object, class, name)
  local state = states[object]
  if not state or class and state.class ~= class then
    fail("handle", "%s is %s; it must be a %s", name or "self", objects.describe(object),
      class and class.name or "Pintle object (call methods with a colon)")
  end
  return state
end

-- A class has `methods`, and properties in `get` and `set`. Its `index` and `assign` take any other key.
function objects.class(name, ctype)
  local class = {name = name, ctype = ctype, methods = {}, get = {}, set = {}}
  class.metatable = {__name = "pintle." .. name, __metatable = "pintle." .. name}
  local function refuse(_, key)
    fail("argument", "%s has no field %s", name, objects.describe(key))
  end
  function class.metatable.__index(object, key)
    return class.methods[key] or (class.get[key] or class.index or refuse)(object, key)
  end
  function class.metatable.__newindex(object, key, value)
    if class.set[key] then
      class.set[key](object, value)
    elseif class.get[key] then
      fail("argument", "%s.%s cannot be written", name, key)
    else
      (class.assign or refuse)(object, key, value)
    end
  end
  function class.metatable.__eq(a, b)
    a, b = states[a], states[b]
    return ctype and a and b and a.class == b.class and a.handle == b.handle and a.plugin == b.plugin
      and (not class.scoped or rawequal(a.owner, b.owner))
  end
  objects.classes[ctype or name] = class
  return class
end

function objects.new(class, state)
  local object = setmetatable({}, class.metatable)
  states[object] = state
  state.class, state.owner = class, state.owner or object
  if rawequal(state.owner, object) then
    state.calls, state.callbacks = 0, {}
    state.known = setmetatable({[state.handle or 0] = object}, {__mode = "v"})
  end
  return object
end

-- The same handle gives the same object, so that objects can be keys.
function objects.wrap(user, ctype, handle)
  local state = objects.state(user)
  local known = states[state.owner].known
  local object = known[handle]
    or objects.new(objects.classes[ctype], {plugin = state.plugin, owner = state.owner, handle = handle})
  known[handle] = object
  return object
end

-- Makes a class's objects end by the collector, by `close`, or as a <close> variable.
function objects.closable(class)
  local function finish(object, state)
    if not state.closed and not state.plugin.closed then
      state.destroy(object)
    end
    state.closed = true
  end
  function class.methods.close(object)
    local state = objects.state(object, class)
    if not state.destroy then
      fail("state", "this %s belongs to another object; close that one", class.name)
    elseif state.calls > 0 then
      fail("state", "a callback cannot close its own %s", class.name)
    end
    finish(object, state)
  end
  class.metatable.__close = class.methods.close
  function class.metatable.__gc(object)
    local state = states[object]
    -- Only one that another finalizer has revived can be in a call.
    if state and state.destroy and state.calls == 0 then
      finish(object, state)
    end
  end
  return class
end

return objects
