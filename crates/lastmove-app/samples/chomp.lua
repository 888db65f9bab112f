-- Chomp: bite off a square with all above and to the right of it, but never the poisoned corner.
-- A position is the length of each row, from the bottom. Rows that are gone are dropped, so that
-- equal bars are equal positions.
start = {5, 5, 5, 5}

function moves(rows)
  local next = {}
  for row = 1, #rows do
    if row > 1 then next[#next + 1] = {table.unpack(rows, 1, row - 1)} end
    for kept = 1, rows[row] - 1 do
      local bitten = {table.unpack(rows)}
      for above = row, #rows do
        if bitten[above] <= kept then break end
        bitten[above] = kept
      end
      next[#next + 1] = bitten
    end
  end
  return next
end
