-- Kalah with six pits of four seeds, and with no hints for the search.
-- A position is the mover's pits and then the opponent's. The stores are the points.
local PITS, SEEDS = 6, 4

local start = {}
for pit = 1, 2 * PITS do start[pit] = SEEDS end

local function sow(pits, from)
  local after, seeds, points, at = {table.unpack(pits)}, pits[from], 0, from
  after[from] = 0
  -- The mover's store is place 0, between the two rows.
  for _ = 1, seeds do
    at = at == PITS and 0 or at == 0 and PITS + 1 or at % (2 * PITS) + 1
    if at == 0 then points = points + 1 else after[at] = after[at] + 1 end
  end
  local opposite = 2 * PITS + 1 - at
  if at >= 1 and at <= PITS and after[at] == 1 and after[opposite] > 0 then
    points = points + 1 + after[opposite]
    after[at], after[opposite] = 0, 0
  end

  local own, others = 0, 0
  for pit = 1, PITS do own, others = own + after[pit], others + after[PITS + pit] end
  if own == 0 or others == 0 then
    points = points + own - others
    for pit = 1, 2 * PITS do after[pit] = 0 end
  end
  if at ~= 0 then
    for pit = 1, PITS do after[pit], after[PITS + pit] = after[PITS + pit], after[pit] end
  end
  return {to = after, name = from, points = points, again = at == 0}
end

return {
  scored = true,
  start = start,
  moves = function(pits)
    local moves = {}
    for pit = 1, PITS do
      if pits[pit] > 0 then moves[#moves + 1] = sow(pits, pit) end
    end
    return moves
  end,
}
