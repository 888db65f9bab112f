-- Makes a script mean the same in every run. Lua's own order of keys depends on a random seed and
-- on addresses, and its sort picks some pivots by the clock.
--
-- `serial` numbers tables and functions in the order in which they were made.
-- `quick_traversal` is in pairs.rs.
local poll, serial, quick_traversal = ...

local raw_next, raw_pairs, raw_tostring, raw_sort = next, pairs, tostring, table.sort
local type, rawget, rawlen, getmetatable, format = type, rawget, rawlen, getmetatable, string.format

-- Work on more keys or items than this polls first.
local LONG = 1000

-- Lua's sort uses the clock only on more items than this.
local MOST_SORTED_STEADILY = 128

-- The order of more keys than this is kept for the next time.
local MOST_SORTED_AFRESH = 16

local RANKS = {number = 1, string = 2, boolean = 3, table = 4, ["function"] = 4}

-- Numbers ascending, strings by their bytes, false and true, and then objects as they were made.
local function precedes(a, b)
  local rank, other_rank = RANKS[type(a)], RANKS[type(b)]
  if rank ~= other_rank then return rank < other_rank end
  if rank <= 2 then return a < b end
  if rank == 3 then return b and not a end
  return serial(a) < serial(b)
end

local function sort_objects(keys)
  local by_serial, serials = {}, {}
  for at = 1, #keys do
    local number = serial(keys[at])
    -- The libraries' own tables share a number.
    if by_serial[number] then return raw_sort(keys, precedes) end
    by_serial[number], serials[at] = keys[at], number
  end
  raw_sort(serials)
  for at = 1, #keys do keys[at] = by_serial[serials[at]] end
end

-- The sorted keys of each large table, as they were when it was last gone through.
local earlier_keys = setmetatable({}, {__mode = "k"})

local function has_just(t, keys)
  local count = 0
  for _ in raw_next, t do
    count = count + 1
    if rawget(t, keys[count]) == nil then return false end
  end
  return count == #keys
end

-- They must not be changed.
local function sorted_keys(t)
  local keys = earlier_keys[t]
  if keys and #keys > LONG then poll() end
  if keys and has_just(t, keys) then return keys end
  local count, kind = 0, type((raw_next(t)))
  keys = {}
  for key in raw_next, t do
    count = count + 1
    keys[count] = key
    if type(key) ~= kind then kind = nil end
  end
  if count > LONG then poll() end
  if kind == "number" or kind == "string" then
    raw_sort(keys)
  elseif kind == "table" then
    sort_objects(keys)
  else
    raw_sort(keys, precedes)
  end
  if count > MOST_SORTED_AFRESH then earlier_keys[t] = keys end
  return keys
end

local function first_key(t)
  local first, count = raw_next(t), 0
  local kind = type(first)
  local is_plain = kind == "number" or kind == "string"
  for key in raw_next, t do
    count = count + 1
    if is_plain and type(key) == kind then
      if key < first then first = key end
    elseif precedes(key, first) then
      first, is_plain = key, false
    end
  end
  if count > LONG then poll() end
  return first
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

-- Returns a function like `next` for one table, which is quick while it is asked for key after key.
local function traversal(t)
  local keys, at = sorted_keys(t), 0
  return function(_, last)
    if keys[at] ~= last then at = last == nil and 0 or place_of(last, keys) end
    for place = at + 1, #keys do
      local key = keys[place]
      local value = rawget(t, key)
      if value ~= nil then
        at = place
        return key, value
      end
    end
    return nil
  end
end

-- For each table that `next` is going through.
local traversals = setmetatable({}, {__mode = "k"})

local function ordered_next(t, last)
  if type(t) ~= "table" then return raw_next(t) end
  if last == nil then
    traversals[t] = nil
    local first = first_key(t)
    if first == nil then return nil end
    return first, rawget(t, first)
  end
  traversals[t] = traversals[t] or traversal(t)
  return traversals[t](t, last)
end

next = ordered_next

function pairs(...)
  local quick = quick_traversal(...)
  if quick then return quick == true and raw_next or quick, (...), nil end
  local step, t, first = raw_pairs(...)
  if step ~= raw_next or type(t) ~= "table" then return step, t, first end
  return traversal(t), t, nil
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

-- Stands for `next` where only its truth is asked for, which the key false alone can lack.
local function any_key(t)
  local key = raw_next(t)
  if rawget(t, false) == nil then return key end
  return first_key(t)
end

return {[ordered_next] = any_key}
