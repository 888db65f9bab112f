-- Cut a sheet in two along a grid line; who cuts out a single cell wins (POJ 2311). Nobody leaves a
-- strip one cell wide, so a move leaves two sheets at least two wide, and who has none loses.
return {
  start = {4, 6},

  moves = function(sheet)
    local moves, width, height = {}, sheet[1], sheet[2]
    for cut = 2, width // 2 do
      moves[#moves + 1] = {parts = {{cut, height}, {width - cut, height}}}
    end
    for cut = 2, height // 2 do
      moves[#moves + 1] = {parts = {{width, cut}, {width, height - cut}}}
    end
    return moves
  end,
}
