-- Tic-tac-toe. A position is the nine cells, row by row. The solver keeps the turn.
local marks = {"X", "O"}
local lines = {{1,2,3}, {4,5,6}, {7,8,9}, {1,4,7}, {2,5,8}, {3,6,9}, {1,5,9}, {3,5,7}}
local cells = {"a1", "b1", "c1", "a2", "b2", "c2", "a3", "b3", "c3"}

return {
  players = marks,
  start = ".........",

  moves = function(board, player)
    local moves = {}
    for cell = 1, 9 do
      if board:sub(cell, cell) == "." then
        local to = board:sub(1, cell - 1) .. marks[player] .. board:sub(cell + 1)
        moves[#moves + 1] = {to = to, name = cells[cell]}
      end
    end
    return moves
  end,

  result = function(board, player)
    local theirs = marks[3 - player]:byte()
    for _, line in ipairs(lines) do
      if board:byte(line[1]) == theirs and board:byte(line[2]) == theirs and board:byte(line[3]) == theirs then
        return "loss"
      end
    end
    if not board:find(".", 1, true) then return "tie" end
  end,

  show = function(board)
    return ("  abc\n1 %s\n2 %s\n3 %s"):format(board:sub(1, 3), board:sub(4, 6), board:sub(7, 9))
  end,
}
