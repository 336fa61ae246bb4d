-- Table arguments and properties, from the plugin's field tables.
local import = ...
local calls, objects, values = import "calls", import "objects", import "values"
local records = import("headers").records
local call, fail = calls.call, objects.fail
local fields = {}

-- The fields of a table by name, with the start of each dotted name in `groups`.
function fields.of(user, name)
  local tables = objects.state(user).plugin.tables
  if not tables[name] then
    local found = {named = {}, groups = {}}
    for i = 1, call(user, "fields.count", name) do
      local field = call(user, "fields.describe", name, i - 1)
      field.words, field.numbers = {}, {}
      for word in field.choices:gmatch("[^|]+") do
        field.numbers[word], field.words[#field.words + 1] = #field.words, word
      end
      for dot in field.name:gmatch("()%.") do
        found.groups[field.name:sub(1, dot - 1)] = true
      end
      found.named[field.name] = field
    end
    tables[name] = found
  end
  return tables[name]
end

function calls.Plugin.methods:fields(name)
  local list = {}
  for i = 1, call(self, "fields.count", name) do
    list[i] = call(self, "fields.describe", name, i - 1)
  end
  return list
end

local function find(user, names, key)
  for _, name in ipairs(type(key) == "string" and names or {}) do
    local field = fields.of(user, name).named[key:gsub("_deg$", "")]
    if field and (key == field.name or field.flags.degrees) then
      return field
    end
  end
end

local function flatten(nested, prefix, flat)
  for key, value in pairs(objects.need("the settings", nested, "table")) do
    if type(value) == "table" and type((next(value))) == "string" then
      flatten(value, prefix .. key .. ".", flat)
    else
      flat[prefix .. tostring(key)] = value
    end
  end
  return flat
end

-- The settings that are fields of a table, and the rest.
function fields.split(user, name, settings)
  local chosen, rest = {}, {}
  for key, value in pairs(flatten(settings or {}, "", {})) do
    (find(user, {name}, key) and chosen or rest)[key] = value
  end
  return chosen, rest
end

local function to_numbers(field, key, value)
  local numbers = {0, 0, 0, 0}
  if field.type == "enum" then
    numbers[1] = values.choose(key, value, field.numbers)
  elseif field.type == "bool" then
    numbers[1] = objects.need(key, value, "boolean") and 1 or 0
  elseif field.width > 1 and #objects.need(key, value, "table") ~= field.width then
    fail("argument", "%s has %d entries; it needs %d", key, #value, field.width)
  else
    for i = 1, field.width do
      numbers[i] = objects.need(key, field.width == 1 and value or value[i], "number")
      numbers[i] = key == field.name and numbers[i] or math.rad(numbers[i])
    end
  end
  return numbers
end

local function from_numbers(field, key, numbers)
  if field.type == "enum" then
    return field.words[numbers[1] + 1]
  elseif field.type == "bool" then
    return numbers[1] ~= 0
  end
  for i = 1, key == field.name and 0 or field.width do
    numbers[i] = math.deg(numbers[i])
  end
  return field.width > 1 and values.trim(numbers, field.width)
    or field.type == "uint" and math.tointeger(numbers[1]) or numbers[1]
end

-- An array of pt_setting, and its length. It is in order of name, since Lua's own order differs from run to run.
function fields.settings(user, names, settings)
  local flat, list = flatten(settings or {}, "", {}), {}
  if flat.center_of_mass and flat.override_center_of_mass == nil then
    flat.override_center_of_mass = true
  end
  for key, value in pairs(flat) do
    local field = find(user, names, key) or fail("argument", "%s has no field %q", names[1], key)
    list[#list + 1] = {name = field.name, value = to_numbers(field, key, value)}
  end
  table.sort(list, function(a, b) return a.name < b.name end)
  return values.array(user, "pt_setting", list), #list
end

function fields.write(user, name, record, settings)
  local list, count = fields.settings(user, {name}, settings)
  for i = 1, count do
    call(user, "fields.write", name, record, values.item(list, i))
  end
end

-- An array of a table's structs. Members that are not fields, as a shape's geometry, may be among the settings.
function fields.build(user, name, rows, units_per_metre)
  local ctype = records["pt_" .. name .. "_settings"] and "pt_" .. name .. "_settings" or "pt_" .. name
  local memory = values.allocate(ctype, rawlen(objects.need(name .. "s", rows, "table")))
  for i = 1, memory.count do
    local record, settings, members = values.item(memory, i), fields.split(user, name, rows[i])
    for key in pairs(members) do
      if not records[ctype].named[key] then
        fail("argument", "%s has no field %q", name, key)
      end
    end
    call(user, "fields.defaults", name, units_per_metre, record, memory.stride)
    fields.write(user, name, record, settings)
    values.fill(user, ctype, record, members)
  end
  return memory
end

local function get(user, field, key, name, ...)
  local arguments = {...}
  local setting = values.array(user, "pt_setting", {{name = field.name}})
  arguments[#arguments + 1] = setting
  call(user, name, table.unpack(arguments))
  return from_numbers(field, key, values.read(user, setting).value)
end

function fields.read(user, name, record)
  local settings = {}
  for key, field in pairs(fields.of(user, name).named) do
    settings[key] = get(user, field, key, "fields.read", name, record)
  end
  return settings
end

-- The fields below a dot, such as joint.angular_drive.slerp.
local function group(object, prefix)
  return setmetatable({}, {
    __index = function(_, key) return object[prefix .. key] end,
    __newindex = function(_, key, value) object[prefix .. key] = value end,
  })
end

-- Makes each field of those tables a property of a class. `target` gives the arguments that name the object to `api`.
function fields.expose(class, names, api, target)
  api, target = api or "fields", target or function(object) return object end
  function class.index(object, key)
    local field = find(object, names, key)
    if field then
      return get(object, field, key, api .. ".get", target(object))
    end
    return fields.of(object, names[1]).groups[key] and group(object, key .. ".")
      or fail("argument", "%s has no field %s", class.name, objects.describe(key))
  end
  function class.assign(object, key, value)
    if value == nil then
      fail("argument", "%s cannot be nil", key)
    end
    object:set({[key] = value})
  end
  function class.methods.set(object, settings)
    local arguments = {target(object)}
    arguments[#arguments + 1], arguments[#arguments + 2] = fields.settings(object, names, settings)
    call(object, api .. ".set", table.unpack(arguments))
  end
end

return fields
