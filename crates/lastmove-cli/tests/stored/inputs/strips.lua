-- Cover two cells of a strip, which cuts it in two.
start = {40}

function moves(strips)
  local after = {}
  for index, length in ipairs(strips) do
    for left = 0, (length - 2) // 2 do
      local next = {table.unpack(strips)}
      next[index] = left
      next[#next + 1] = length - 2 - left
      after[#after + 1] = next
    end
  end
  return after
end

function parts(strips)
  local all = {}
  for index, length in ipairs(strips) do all[index] = {length} end
  return all
end
