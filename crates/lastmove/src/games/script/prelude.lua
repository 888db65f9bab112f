-- Runs before a user's script. `poll` raises an error once the budget is spent.
local poll = ...

-- No files or loaders; no pcall, which could catch the budget's stop; and no randomness, since
-- `moves` must always give the same answer.
dofile, loadfile, load, require, pcall, xpcall, collectgarbage, warn = nil
string.dump, math.random, math.randomseed = nil

local set, rawget, rawlen, type, error = setmetatable, rawget, rawlen, type, error

-- An error in a finaliser is swallowed, so no poll could stop one.
function setmetatable(value, meta)
  if type(meta) == "table" and rawget(meta, "__gc") ~= nil then error("__gc is not available", 2) end
  return set(value, meta)
end

function print() error("print is not available; error(text) shows a value", 2) end

-- Polls count the rounds of loops, however long a library call in one takes. So the calls that
-- are slow on a long string or array poll first. An error names a function after its local.
local LONG, MOST_MOVED = 1000, 1 << 27

local concat, move = table.concat, table.move
local gsub, find, match, rep = string.gsub, string.find, string.match, string.rep

function table.concat(items, ...)
  if type(items) == "table" and rawlen(items) > LONG then poll() end
  return concat(items, ...)
end

function table.move(items, first, last, ...)
  if type(first) == "number" and type(last) == "number" and last - first > LONG then
    if last - first > MOST_MOVED then error("table.move is given too many items", 2) end
    poll()
  end
  return move(items, first, last, ...)
end

function string.gsub(text, ...)
  if type(text) == "string" and #text > LONG then poll() end
  return gsub(text, ...)
end

function string.find(text, ...)
  if type(text) == "string" and #text > LONG then poll() end
  return find(text, ...)
end

function string.match(text, ...)
  if type(text) == "string" and #text > LONG then poll() end
  return match(text, ...)
end

function string.rep(text, times, separator)
  if type(times) == "number" and times > LONG then
    if text == "" and (separator or "") == "" then return "" end
    poll()
  elseif type(text) == "string" and #text > LONG then
    poll()
  end
  return rep(text, times, separator)
end
