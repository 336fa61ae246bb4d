-- Lua values to C and back, by the description of the headers. A `slot` is a member, parameter or result, and the
-- `user` is the object on whose behalf it is converted.
local import = ...
local native, objects, records = import "native", import "objects", import("headers").records
local fail, need, classes = objects.fail, objects.need, objects.classes
local values = {}

local FORMATS = {bool = "B", uint8_t = "B", char = "B", int32_t = "i4", uint32_t = "I4", float = "f", double = "d"}
local LIMITS = {uint8_t = {0, 0xff}, int32_t = {-0x80000000, 0x7fffffff}, uint32_t = {0, 0xffffffff}}
-- What a record holds where a zero would be refused.
local NEUTRAL = {rotation = {0, 0, 0, 1}, orientation = {0, 0, 0, 1}, scale = {1, 1, 1}}

for _, record in pairs(records) do
  record.named = {}
  for _, slot in ipairs(record.members) do
    record.named[slot.name] = slot
  end
end

function values.slot(name, ctype, pointers)
  return {name = name, type = ctype, pointers = pointers or 0, count = 0}
end

local function format_of(slot)
  return slot.pointers > 0 and "T" or FORMATS[slot.type] or "i8"
end

local function size_of(slot)
  return slot.pointers == 0 and records[slot.type] and records[slot.type].size or format_of(slot):packsize()
end

-- Only memory from here can become a pointer. It keeps alive whatever it points to.
local Memory = {}

function values.at(address, keep)
  return setmetatable({address = address, keep = {keep}}, Memory)
end

function values.allocate(ctype, count, pointers)
  local slot = values.slot("each item", ctype, pointers)
  local stride = size_of(slot)
  local block, address = native.allocate(stride * count)
  return setmetatable({address = address, keep = {block}, slot = slot, stride = stride, count = count}, Memory)
end

-- The memory from item `index` on.
function values.item(memory, index)
  return values.at(memory.address + (index - 1) * memory.stride, memory)
end

function values.bytes(bytes)
  local memory = values.allocate("char", #bytes + 1)
  native.poke(memory.address, bytes)
  return memory
end

function values.choose(name, word, words)
  if not words[word] then
    local known = {}
    for each in pairs(words) do
      known[#known + 1] = each
    end
    table.sort(known)
    fail("argument", "%s is %s; it must be one of %s", name, objects.describe(word), table.concat(known, ", "))
  end
  return words[word]
end

local function encode_object(user, slot, object)
  if object == nil and slot.pointers == 0 then
    return 0
  end
  local state, users = objects.state(object, classes[slot.type], slot.name), objects.state(user)
  if state.plugin ~= users.plugin or state.class.scoped and not rawequal(state.owner, users.owner) then
    fail("handle", "the %s belongs to another %s", state.class.name, state.class.scoped or "Plugin")
  elseif state.closed then
    fail("handle", "the %s is closed", state.class.name)
  end
  return state.handle
end

local function encode_number(slot, value)
  if slot.words then
    return values.choose(slot.name, value, slot.words)
  elseif slot.set then
    local bits = 0
    for key, word in pairs(type(value) == "table" and value or {value}) do
      bits = bits | (word and values.choose(slot.name, word == true and key or word, slot.set) or 0)
    end
    return bits
  elseif slot.type == "bool" then
    return need(slot.name, value, "boolean") and 1 or 0
  elseif slot.type == "float" or slot.type == "double" then
    return need(slot.name, value, "number")
  end
  local whole, limits = math.tointeger(need(slot.name, value, "number")), LIMITS[slot.type]
  if not whole or limits and (whole < limits[1] or whole > limits[2]) then
    fail("argument", "%s is %s; it must be a whole number that fits %s", slot.name, value, slot.type)
  end
  return whole
end

local function to_memory(user, slot, value)
  if getmetatable(value) == Memory then
    return value
  elseif slot.type == "char" then
    if need(slot.name, value, "string"):find("\0", 1, true) then
      fail("argument", "%s has a NUL character", slot.name)
    end
    return values.bytes(value)
  elseif not records[slot.type] then
    fail("argument", "%s cannot be given from Lua", slot.name)
  end
  return values.array(user, slot.type, {value})
end

-- Gives the number that C takes. What it points to is added to `keep`.
function values.encode(user, slot, value, keep)
  local is_memory = getmetatable(value) == Memory
  if (classes[slot.type] or slot.type == "pt_handle") and not is_memory and slot.pointers <= (slot.object or 0) then
    return encode_object(user, slot, value)
  elseif slot.pointers == 0 and not is_memory then
    return encode_number(slot, value)
  elseif value == nil then
    return 0
  end
  keep[#keep + 1] = to_memory(user, slot, value)
  return keep[#keep].address
end

local fill

local function store_one(user, slot, address, value, keep)
  if slot.pointers == 0 and records[slot.type] then
    fill(user, slot.type, address, need(slot.name, value, "table"), keep, true)
  else
    native.poke(address, format_of(slot):pack(values.encode(user, slot, value, keep)))
  end
end

local function store(user, slot, address, value, keep)
  if slot.count == 0 then
    return store_one(user, slot, address, value, keep)
  end
  local count = #need(slot.name, value, "table")
  if count > slot.count or count < slot.count and not records[slot.type] then
    fail("argument", "%s has %s entries; it needs %d", slot.name, count, slot.count)
  end
  for i = 1, math.min(count, slot.count) do
    store_one(user, slot, address + (i - 1) * size_of(slot), value[i], keep)
  end
end

function fill(user, ctype, address, members, keep, fresh)
  local record = records[ctype]
  for _, slot in ipairs(fresh and record.members or {}) do
    local start = slot.name == "struct_size" and record.size or NEUTRAL[slot.name]
      or slot.type == "pt_pose" and slot.pointers == 0 and {}
    if start then
      store(user, slot, address + slot.offset, start, keep)
    end
  end
  for name, value in pairs(members) do
    local slot = name ~= "struct_size" and record.named[name]
      or fail("argument", "%s has no member %s", ctype, objects.describe(name))
    store(user, slot, address + slot.offset, value, keep)
  end
end

-- Changes some members of a record.
function values.fill(user, ctype, memory, members)
  fill(user, ctype, memory.address, members, memory.keep, false)
end

function values.array(user, ctype, items, name)
  local count = rawlen(need(name or "the list", items, "table"))
  local memory = values.allocate(ctype, count)
  memory.slot.name = name or "each item"
  for i = 1, count do
    store_one(user, memory.slot, memory.address + (i - 1) * memory.stride, items[i], memory.keep)
  end
  return memory
end

-- One array of numbers from a list of rows, or from a flat list. Also gives the number of rows.
function values.rows(user, ctype, name, rows, width)
  local flat = need(name, rows, "table")
  if type(rows[1]) == "table" then
    flat = {}
    for i, row in ipairs(rows) do
      if #need(name, row, "table") ~= width then
        fail("argument", "%s[%d] has %d entries; it needs %d", name, i, #row, width)
      end
      table.move(row, 1, width, (i - 1) * width + 1, flat)
    end
  end
  local memory = values.array(user, ctype, flat, name)
  if memory.count % width ~= 0 then
    fail("argument", "%s has %d entries; it needs rows of %d", name, memory.count, width)
  end
  return memory, memory.count // width
end

function values.vector(user, name, vector)
  return (values.rows(user, "float", name, {need(name, vector, "table")}, 3))
end

-- The Lua value of a number from C.
function values.decode(user, slot, number)
  if slot.type == "char" and slot.pointers == 1 then
    return number ~= 0 and native.peek(number) or nil
  elseif slot.pointers > 0 then
    return number
  elseif classes[slot.type] then
    return number ~= 0 and objects.wrap(user, slot.type, number) or nil
  elseif slot.type == "bool" then
    return number ~= 0
  end
  local set = slot.set and {}
  for word, bits in pairs(slot.words or slot.set or {}) do
    if set then
      set[word] = number & bits == bits or nil
    elseif bits == number then
      return word
    end
  end
  return set or number
end

local function load_one(user, slot, address)
  if slot.pointers > 0 or not records[slot.type] then
    return values.decode(user, slot, (format_of(slot):unpack(native.peek(address, size_of(slot)))))
  end
  local record = {}
  for _, member in ipairs(records[slot.type].members) do
    if member.count == 0 then
      record[member.name] = load_one(user, member, address + member.offset)
    elseif member.type == "char" then
      record[member.name] = native.peek(address + member.offset)
    else
      record[member.name] = values.list(user, member, address + member.offset, member.count)
    end
  end
  record.struct_size = nil
  return record
end

function values.list(user, slot, address, count)
  local list, stride = {}, size_of(slot)
  if slot.type == "float" then
    native.copy_floats(address, 1, 0, count, list)
    return list
  end
  for i = 1, count do
    list[i] = load_one(user, slot, address + (i - 1) * stride)
  end
  return list
end

-- The brackets in these two prevent a tail call, which would let the collector free `memory` while it is read.
function values.read(user, memory, index)
  return (load_one(user, memory.slot, memory.address + ((index or 1) - 1) * memory.stride))
end

function values.read_all(user, memory, count)
  return (values.list(user, memory.slot, memory.address, count or memory.count))
end

-- Drops the unused end of a record's array.
function values.trim(list, count)
  return table.move(list, 1, count, 1, {})
end

return values
