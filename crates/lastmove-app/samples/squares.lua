-- Take a square number of stones from one heap. A position is the number left.
start = 40

function moves(stones)
  local next = {}
  local side = 1
  while side * side <= stones do
    next[#next + 1] = stones - side * side
    side = side + 1
  end
  return next
end
