-- A chess queen moves towards the corner. A position is a pair, so `table` shows a grid.
start = {12, 12}

function moves(square)
  local x, y = square[1], square[2]
  local next = {}
  for step = 1, x do table.insert(next, {x - step, y}) end
  for step = 1, y do table.insert(next, {x, y - step}) end
  for step = 1, math.min(x, y) do table.insert(next, {x - step, y - step}) end
  return next
end
