-- Connect Four, with --set columns=5 --set rows=4. A position is the cells, column by column
-- from the bottom.
local args = ...
local columns, rows = args.columns or 5, args.rows or 4
local marks = {"X", "O"}

-- Each line of four, as its first cell and the step to the next.
local lines = {}
for column = 0, columns - 1 do
  for row = 0, rows - 1 do
    for _, way in ipairs({{0, 1}, {1, 0}, {1, 1}, {1, -1}}) do
      local last_column, last_row = column + 3 * way[1], row + 3 * way[2]
      if last_column < columns and last_row >= 0 and last_row < rows then
        lines[#lines + 1] = {column * rows + row + 1, way[1] * rows + way[2]}
      end
    end
  end
end

return {
  players = marks,
  start = ("."):rep(columns * rows),

  moves = function(board, player)
    local moves = {}
    for column = 1, columns do
      local cell = board:find(".", (column - 1) * rows + 1, true)
      if cell and cell <= column * rows then
        local to = board:sub(1, cell - 1) .. marks[player] .. board:sub(cell + 1)
        moves[#moves + 1] = {to = to, name = column}
      end
    end
    return moves
  end,

  result = function(board, player)
    local cells, theirs = {board:byte(1, -1)}, marks[3 - player]:byte()
    for i = 1, #lines do
      local first, step = lines[i][1], lines[i][2]
      if cells[first] == theirs and cells[first + step] == theirs
        and cells[first + 2 * step] == theirs and cells[first + 3 * step] == theirs then
        return "loss"
      end
    end
    if not board:find(".", 1, true) then return "tie" end
  end,

  show = function(board)
    local text = {}
    for row = rows, 1, -1 do
      for cell = row, #board, rows do text[#text + 1] = board:sub(cell, cell) .. " " end
      text[#text + 1] = "\n"
    end
    for column = 1, columns do text[#text + 1] = column % 10 .. " " end
    return table.concat(text)
  end,
}
