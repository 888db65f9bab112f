-- Coins in a row, with --set coins=[8,15,3,7]: take one from either end, and more money wins.
-- A position is the first and the last coin that are left.
local args = ...
local coins = args.coins or {8, 15, 3, 7}

return {
  scored = true,
  start = {1, #coins},

  moves = function(left)
    local first, last = left[1], left[2]
    if first > last then return {} end
    return {
      {to = {first + 1, last}, name = "first", points = coins[first]},
      {to = {first, last - 1}, name = "last", points = coins[last]},
    }
  end,

  show = function(left)
    return table.concat(coins, " ", left[1], left[2])
  end,
}
