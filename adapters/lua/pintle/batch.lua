-- Many objects of one world, as a list that cannot be changed, for the calls that take arrays.
local import = ...
local calls, objects, values = import "calls", import "objects", import "values"
local batch = {}

function batch.class(name, ctype)
  local class = objects.class(name)
  function class.wrap(user, handles)
    local state = objects.state(user)
    return objects.new(class, {plugin = state.plugin, owner = state.owner, handles = handles})
  end
  function class.new(list)
    objects.state(objects.need("the list", list, "table")[1], objects.classes[ctype], "the first item")
    return class.wrap(list[1], values.array(list[1], ctype, list))
  end
  function class.handles(object)
    local handles = objects.state(object, class).handles
    return handles, handles.count
  end
  -- Calls with the handles and their count, and then one more argument.
  function class.call(object, call_name, argument)
    local handles, count = class.handles(object)
    calls.call(object, call_name, handles, count, argument)
    return argument
  end
  -- A record for each object.
  function class.records(object, record_type, list)
    local records, _, count = values.array(object, record_type, list), class.handles(object)
    if records.count ~= count then
      objects.fail("argument", "the list has %d entries, but there are %d %s", records.count, count, name:lower())
    end
    return records
  end
  function class.index(object, key)
    local handles, count = class.handles(object)
    local index = math.type(key) and math.tointeger(key)
    return index and index >= 1 and index <= count and values.read(object, handles, index) or nil
  end
  function class.metatable.__len(object)
    return (select(2, class.handles(object)))
  end
  class.metatable.__pairs = ipairs
  return class
end

return batch
