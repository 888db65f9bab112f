-- Makes a script mean the same in every run. Lua's own order of keys depends on a random seed and
-- on addresses, and its sort picks some pivots by the clock.
--
-- `serial` numbers tables and functions in the order in which they were made.
local poll, serial = ...

local raw_next, raw_pairs, raw_tostring, raw_sort = next, pairs, tostring, table.sort
local type, rawget, rawlen, getmetatable, format = type, rawget, rawlen, getmetatable, string.format

-- Work on more keys or items than this polls first.
local LONG = 1000

-- Lua's sort uses the clock only on more items than this.
local MOST_SORTED_STEADILY = 128

local RANKS = {number = 1, string = 2, boolean = 3, table = 4, ["function"] = 4}

-- Numbers ascending, strings by their bytes, false and true, and then objects as they were made.
local function precedes(a, b)
  local rank, other_rank = RANKS[type(a)], RANKS[type(b)]
  if rank ~= other_rank then return rank < other_rank end
  if rank <= 2 then return a < b end
  if rank == 3 then return b and not a end
  return serial(a) < serial(b)
end

local function sorted_keys(t)
  local keys, count, kind = {}, 0, type((raw_next(t)))
  for key in raw_next, t do
    count = count + 1
    keys[count] = key
    if type(key) ~= kind then kind = nil end
  end
  if count > LONG then poll() end
  if kind == "number" or kind == "string" then raw_sort(keys) else raw_sort(keys, precedes) end
  return keys
end

local function first_key(t)
  local first, count = raw_next(t), 0
  for key in raw_next, t do
    count = count + 1
    if precedes(key, first) then first = key end
  end
  if count > LONG then poll() end
  return first
end

-- Whether Lua's own order is 1, 2, 3 and so on.
local function is_sequence(t)
  local expected = 1
  for key in raw_next, t do
    if key ~= expected then return false end
    expected = expected + 1
  end
  return true
end

-- How many of these sorted keys come no later than this one.
local function place_of(key, keys)
  local low, high = 0, #keys
  while low < high do
    local middle = (low + high + 1) // 2
    if precedes(key, keys[middle]) then high = middle - 1 else low = middle end
  end
  return low
end

-- Moves `keys.at` on to the next key that the table still has, and returns it with its value.
local function advance(t, keys)
  for at = keys.at + 1, #keys do
    local key = keys[at]
    local value = rawget(t, key)
    if value ~= nil then
      keys.at = at
      return key, value
    end
  end
  return nil
end

-- For each table that `next` is going through, its sorted keys.
local traversals = setmetatable({}, {__mode = "k"})

local function ordered_next(t, key)
  if type(t) ~= "table" then return raw_next(t) end
  if key == nil then
    traversals[t] = nil
    local first = first_key(t)
    if first == nil then return nil end
    return first, rawget(t, first)
  end
  local keys = traversals[t] or sorted_keys(t)
  traversals[t] = keys
  if keys[keys.at] ~= key then keys.at = place_of(key, keys) end
  return advance(t, keys)
end

next = ordered_next

function pairs(...)
  local step, t, first = raw_pairs(...)
  if step ~= raw_next or type(t) ~= "table" or is_sequence(t) then return step, t, first end
  local keys = sorted_keys(t)
  keys.at = 0
  return function(_, key)
    if keys[keys.at] ~= key then keys.at = key == nil and 0 or place_of(key, keys) end
    return advance(t, keys)
  end, t, nil
end

function tostring(value)
  local kind = type(value)
  if kind ~= "table" and kind ~= "function" then return raw_tostring(value) end
  local meta = getmetatable(value)
  if type(meta) == "table" and rawget(meta, "__tostring") then return raw_tostring(value) end
  return format("%s: 0x%012x", kind, serial(value))
end

local function less(a, b) return a < b end

-- A long sort keeps equal items in their order, so that no pivot makes a difference.
function table.sort(items, before)
  local count = type(items) == "table" and rawlen(items) or 0
  if count > LONG then poll() end
  if count <= MOST_SORTED_STEADILY or (before == nil and type(items[1]) ~= "table") then
    return raw_sort(items, before)
  end
  before = before or less
  local places, copy = {}, {}
  for place = 1, count do places[place], copy[place] = place, items[place] end
  raw_sort(places, function(a, b)
    if a < b then return not before(copy[b], copy[a]) end
    return a > b and before(copy[a], copy[b])
  end)
  for place = 1, count do items[place] = copy[places[place]] end
end
