-- Connect Four on bit boards, as peers/connect4.py has it, and with no hints for the search.
-- A position is the mover's stones and all stones.
local args = ...
local columns, rows = args.columns, args.rows
local height = rows + 1

local slots, bottom, full = {}, 0, 0
for column = 0, columns - 1 do
  slots[column + 1] = ((1 << rows) - 1) << column * height
  bottom = bottom | 1 << column * height
  full = full | slots[column + 1]
end

local steps = {1, height - 1, height, height + 1}

return {
  players = {"X", "O"},
  start = {0, 0},

  moves = function(board)
    local moves, mine, taken = {}, board[1], board[2]
    for column = 1, columns do
      local cell = taken + bottom & slots[column]
      if cell ~= 0 then moves[#moves + 1] = {mine ~ taken, taken | cell} end
    end
    return moves
  end,

  result = function(board)
    local stones = board[1] ~ board[2]
    for way = 1, 4 do
      local step = steps[way]
      local pairs = stones & stones >> step
      if pairs & pairs >> 2 * step ~= 0 then return "loss" end
    end
    if board[2] == full then return "tie" end
  end,
}
