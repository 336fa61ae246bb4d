-- Calls into C, and the plugin that serves them.
local import = ...
local headers, native, objects, values = import "headers", import "native", import "objects", import "values"
local calls = {}

local CODES = {}
for word, code in pairs(headers.errors) do
  CODES[code] = word
end

-- These are held by pointer, where others are handles.
local POINTER_OBJECTS = {pt_scene = true, pt_scene_snapshot = true, pt_ik_job = true, pt_library = true}
for _, signature in pairs(headers.functions) do
  for _, slot in ipairs(signature.parameters) do
    slot.object = POINTER_OBJECTS[slot.type] and 1 or nil
  end
end

local function output_for(user, slot)
  if headers.records[slot.type] then
    return values.array(user, slot.type, {{}})
  end
  return values.allocate(slot.type, 1, slot.pointers - 1)
end

local function cause(user, parameters, numbers, outputs)
  local last = parameters[#parameters].type
  if last == "pt_message" then
    return values.read(user, outputs[#outputs]).text
  elseif parameters[1].type == "pt_scene" then
    return native.peek(native.pt_scene_errors(0, numbers[1]))
  elseif last == "pt_ik_job" then
    local job = values.read(user, outputs[1])
    local text = native.peek(native.pt_ik_job_errors(0, job))
    native.pt_ik_job_destroy(0, job)
    return text
  end
  return calls.call(user, "core.last_error")
end

local function invoke(user, name, ...)
  local state, signature = objects.state(user), headers.functions[name]
  local given, used, numbers, keep, outputs = table.pack(...), 0, {}, {}, {}
  for i, slot in ipairs(signature.parameters) do
    if slot.type == "pt_context" or slot.type == "pt_library" and slot.pointers == 1 then
      numbers[i] = state.plugin.handle
    elseif used < given.n then
      used = used + 1
      numbers[i] = values.encode(user, slot, given[used], keep)
    else
      outputs[#outputs + 1] = output_for(user, slot)
      numbers[i] = outputs[#outputs].address
    end
  end
  if state.plugin.closed then
    objects.fail("handle", "the Plugin is closed")
  end
  local result = native[name](state.plugin.handle, table.unpack(numbers))
  if signature.result.type == "pt_result" and result ~= 0 then
    objects.fail(CODES[result], "%s", cause(user, signature.parameters, numbers, outputs))
  elseif outputs[1] then
    return values.read(user, outputs[1])
  elseif signature.result.type ~= "pt_result" and signature.result.type ~= "void" then
    return values.decode(user, signature.result, result)
  end
end

-- Calls "table.function", or a function of the loader or the scene adapter. Arguments left off the end are the ones
-- that it fills in, and the first of them is the result.
function calls.call(user, name, ...)
  local owner = objects.state(objects.state(user).owner)
  owner.calls = owner.calls + 1
  local passed, result = pcall(invoke, user, name, ...)
  local failure = owner.failure and owner.failure.depth == owner.calls and owner.failure
  owner.calls = owner.calls - 1
  if failure then
    owner.failure, passed, result = nil, false, failure.value
  end
  if not passed then
    error(result, 0)
  end
  return result
end
local call = calls.call

-- For a call that ends in an array, its capacity and the count: the array.
function calls.gather(user, name, ...)
  local parameters, arguments = headers.functions[name].parameters, table.pack(...)
  local last = arguments.n
  arguments[last + 2] = 0
  local count = call(user, name, table.unpack(arguments, 1, last + 2))
  local items = values.allocate(parameters[#parameters - 2].type, count)
  arguments[last + 1], arguments[last + 2] = items, items.count
  items.count = math.min(items.count, call(user, name, table.unpack(arguments, 1, last + 2)))
  return items
end

function calls.list(user, name, ...)
  return values.read_all(user, calls.gather(user, name, ...))
end

-- A method or a property that is one call on the object, with the arguments after it.
function calls.forward(name, arguments)
  return function(object, ...)
    return call(object, name, object, table.unpack({...}, 1, arguments or 0))
  end
end

-- The `user` pointer for native.on_message, on_step or on_tick. An error cannot pass through C, so the call that led
-- to the callback raises it when it returns.
function calls.callback(owner, run)
  local state = objects.state(owner)
  local block, address = native.callback(function(argument)
    local depth, plugin = state.calls, state.plugin
    plugin.callbacks_running = plugin.callbacks_running + 1
    local passed, value = pcall(run, argument)
    plugin.callbacks_running = plugin.callbacks_running - 1
    if not passed and not state.failure then
      state.failure = {value = value, depth = depth}
    end
  end)
  return values.at(address, block)
end

local Plugin = objects.closable(objects.class("Plugin", "pt_library"))
-- Only the collector unloads it, once nothing that it made is left.
Plugin.methods.close, Plugin.metatable.__close = nil, nil
calls.Plugin = Plugin

function Plugin.get:info()
  return call(self, "core.info")
end

function Plugin.methods:swap(path)
  local state = objects.state(self, Plugin)
  if state.callbacks_running > 0 then
    objects.fail("state", "a callback cannot swap the plugin")
  end
  call(self, "pt_swap", path)
  state.tables = {}
end

function calls.load_plugin(options)
  local host = objects.merge(options)
  local folder = (native.path or ""):match("^(.*[/\\])")
  local path = objects.take(host, "path").path or (folder and folder .. "../../" or "") .. "libpintle.so"
  local state = {handle = 0, tables = {}, callbacks_running = 0}
  local plugin = objects.new(Plugin, state)
  state.plugin = state
  state.handle = call(plugin, "pt_load", path, host)
  function state.destroy()
    native.pt_unload(0, state.handle)
  end
  return plugin
end

local default_plugin
function calls.default_plugin()
  default_plugin = default_plugin or calls.load_plugin()
  return default_plugin
end

-- A copy of the options without `plugin`, and that plugin.
function calls.with_plugin(options)
  local rest = objects.merge(options)
  local plugin = objects.take(rest, "plugin").plugin or calls.default_plugin()
  objects.state(plugin, Plugin, "plugin")
  return rest, plugin
end

-- An object that the collector frees with the call `destroy`.
function calls.create(class, plugin, create, destroy, ...)
  local made = call(plugin, create, ...)
  local state = {plugin = objects.state(plugin).plugin, handle = math.type(made) and made or objects.state(made).handle}
  function state.destroy(object)
    call(object, destroy, object)
  end
  return objects.new(class, state)
end

return calls
