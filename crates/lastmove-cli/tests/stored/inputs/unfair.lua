-- Left takes one stone or two from one of two heaps, and Right one or three.
return {
  players = {"Left", "Right"},
  start = {90, 80},

  moves = function(heaps, player)
    local after = {}
    for _, taken in ipairs({1, player + 1}) do
      if heaps[1] >= taken then after[#after + 1] = {heaps[1] - taken, heaps[2]} end
      if heaps[2] >= taken then after[#after + 1] = {heaps[1], heaps[2] - taken} end
    end
    return after
  end,
}
