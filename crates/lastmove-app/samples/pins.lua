-- Knock down one pin, or two that stand side by side. A position is a string: | stands, . is down.
start = "||||||||.|||||"

function moves(lane)
  local next = {}
  for at = 1, #lane do
    for _, pins in ipairs({"|", "||"}) do
      if lane:sub(at, at + #pins - 1) == pins then
        table.insert(next, lane:sub(1, at - 1) .. ("."):rep(#pins) .. lane:sub(at + #pins))
      end
    end
  end
  return next
end

-- No move touches two runs of pins, so each is a game of its own. That makes long lanes quick.
function parts(lane)
  local runs = {}
  for run in lane:gmatch("|+") do table.insert(runs, run) end
  return runs
end
