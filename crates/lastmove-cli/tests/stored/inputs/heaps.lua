-- Take any number of stones from one of the heaps.
start = {20, 33, 41}

function moves(heaps)
  local after = {}
  for index, size in ipairs(heaps) do
    for left = 0, size - 1 do
      local next = {table.unpack(heaps)}
      next[index] = left
      after[#after + 1] = next
    end
  end
  return after
end

function parts(heaps)
  local all = {}
  for index, size in ipairs(heaps) do all[index] = {size} end
  return all
end
