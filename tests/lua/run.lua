-- Runs the functions in the table that each named file returns.
local passed, failed = 0, 0
for _, path in ipairs(arg) do
  for name, test in pairs(dofile(path)) do
    -- The collector never rests and rules.mk has freed memory overwritten, so a use after free spoils a result.
    collectgarbage("incremental", path:find("lifetimes") and 200 or 101, 400)
    local ok, why = xpcall(test, function(failure) return debug.traceback(tostring(failure)) end)
    if ok then
      passed = passed + 1
    else
      failed = failed + 1
      print(("FAILED %s: %s\n%s"):format(path, name, why))
    end
  end
end
print(("Lua: %d passed, %d failed"):format(passed, failed))
os.exit(failed == 0 and passed > 0, true)
