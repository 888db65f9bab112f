-- A hand on a clock of 24 hours moves to twice its hour, or five hours on. At midnight the game
-- is over. Play can go round in circles, so some hours are draws.
start = 1

function moves(hour)
  if hour == 0 then return {} end
  return {2 * hour % 24, (hour + 5) % 24}
end
