-- Tables as JSON, for scenes and overrides. An empty table is a list only under a key that files give a list.
local import = ...
local objects = import "objects"

local LISTS = {objects = true, children = true, shapes = true}
local MAX_DEPTH = 512

local function quote(text)
  return '"' .. text:gsub('[%z\1-\31"\\]', function(c) return ("\\u%04x"):format(c:byte()) end) .. '"'
end

local function encode(value, key, depth)
  if type(value) == "string" then
    return quote(value)
  elseif math.type(value) == "float" and value - value == 0 then
    return (("%.17g"):format(value):gsub("[^%de+-]+", ".")) -- The host's locale may have another decimal mark.
  elseif type(value) == "boolean" or math.type(value) == "integer" then
    return tostring(value)
  elseif type(value) ~= "table" or depth > MAX_DEPTH then
    objects.fail("argument", "%s is %s, which a scene cannot hold", key, objects.describe(value))
  end
  local parts = {}
  local is_list = objects.need(key, value, "table")[1] ~= nil or LISTS[key] and next(value) == nil
  for name, item in (is_list and ipairs or pairs)(value) do
    local label = is_list and "" or quote(objects.need("each key", name, "string")) .. ":"
    parts[#parts + 1] = label .. encode(item, name, depth + 1)
  end
  if not is_list then
    table.sort(parts)
  end
  return (is_list and "[%s]" or "{%s}"):format(table.concat(parts, ","))
end

return function(value)
  return encode(value, "the argument", 1)
end
