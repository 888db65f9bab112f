-- Dots and Boxes, with --set rows=2 --set columns=2 boxes. Who closes a box scores it and moves
-- again. A position has a bit for each line that is drawn; a move is the two dots that it joins.
local args = ...
local rows, columns = args.rows or 2, args.columns or 2
assert(rows * (columns + 1) + columns * (rows + 1) < 64, "the board may have 63 lines at most")

local function across(row, column) return 1 << (row * columns + column) end
local function down(row, column) return 1 << ((rows + 1) * columns + row * (columns + 1) + column) end
local function dot(row, column) return string.char(97 + column) .. row + 1 end

-- The four lines of a box. Off the board, a box that never closes.
local function box(row, column)
  if row < 0 or row >= rows or column < 0 or column >= columns then return -1 end
  return across(row, column) | across(row + 1, column) | down(row, column) | down(row, column + 1)
end

local lines = {}
for row = 0, rows do
  for column = 0, columns do
    if column < columns then
      local name = dot(row, column) .. dot(row, column + 1)
      lines[#lines + 1] = {bit = across(row, column), name = name, box(row - 1, column), box(row, column)}
    end
    if row < rows then
      local name = dot(row, column) .. dot(row + 1, column)
      lines[#lines + 1] = {bit = down(row, column), name = name, box(row, column - 1), box(row, column)}
    end
  end
end

return {
  scored = true,
  start = 0,

  moves = function(drawn)
    local moves = {}
    for _, line in ipairs(lines) do
      if drawn & line.bit == 0 then
        local to = drawn | line.bit
        local closed = (to & line[1] == line[1] and 1 or 0) + (to & line[2] == line[2] and 1 or 0)
        moves[#moves + 1] = {to = to, name = line.name, points = closed, again = closed > 0}
      end
    end
    return moves
  end,

  show = function(drawn)
    local text = " "
    for column = 0, columns do text = text .. " " .. string.char(97 + column) end
    for row = 0, rows do
      local dots, sides = "\n" .. row + 1 .. " ", "\n  "
      for column = 0, columns do
        dots = dots .. (column < columns and drawn & across(row, column) ~= 0 and "+-" or "+ ")
        sides = sides .. (row < rows and drawn & down(row, column) ~= 0 and "| " or "  ")
      end
      text = text .. dots .. sides
    end
    return text
  end,
}
