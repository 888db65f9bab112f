-- A stalk of Hackenbush, from the ground up: Blue cuts a B, Red an R, either a G, and all above
-- falls. Try --value, and several --start for several stalks.
local colours = {"B", "R"}

return {
  players = {"Blue", "Red"},
  start = "BRRB",

  moves = function(stalk, player)
    local moves = {}
    for height = 1, #stalk do
      local colour = stalk:sub(height, height)
      if colour == colours[player] or colour == "G" then
        moves[#moves + 1] = stalk:sub(1, height - 1)
      end
    end
    return moves
  end,
}
