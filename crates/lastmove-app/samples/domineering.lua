-- Domineering, with --set rows=3 --set columns=3: one player lays dominoes upright and the other
-- across. A position is the cells, row by row. Try --value, and several --start.
local args = ...
local rows, columns = args.rows or 3, args.columns or 3

local names = {}
for cell = 0, rows * columns - 1 do
  names[cell + 1] = string.char(97 + cell % columns) .. cell // columns + 1
end

return {
  players = {"Vertical", "Horizontal"},
  start = ("."):rep(rows * columns),

  moves = function(board, player)
    local moves, cells, empty = {}, {board:byte(1, -1)}, ("."):byte()
    local step = player == 1 and columns or 1
    for cell = 1, #board - step do
      if cells[cell] == empty and cells[cell + step] == empty and (player == 1 or cell % columns ~= 0) then
        local between = board:sub(cell + 1, cell + step - 1)
        local to = board:sub(1, cell - 1) .. "#" .. between .. "#" .. board:sub(cell + step + 1)
        moves[#moves + 1] = {to = to, name = names[cell]}
      end
    end
    return moves
  end,

  show = function(board)
    return (board:gsub(("."):rep(columns), "%0\n"))
  end,
}
