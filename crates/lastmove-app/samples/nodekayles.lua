-- Node-Kayles on any graph, with --graph FILE: take a vertex, and its neighbours go too.
-- A position is the vertices that are left, in ascending order.
local args = ...
local graph = args.graph or {
  names = {"a", "b", "c", "d", "e"},
  neighbours = {{2}, {1, 3}, {2, 4}, {3, 5}, {4}},
}

assert(not graph.directed, "Node-Kayles needs edges that lead both ways; --undirected makes them so")

local all = {}
for vertex = 1, #graph.names do all[vertex] = vertex end

return {
  start = all,

  moves = function(left)
    local moves = {}
    for _, taken in ipairs(left) do
      local gone, to = {[taken] = true}, {}
      for _, vertex in ipairs(graph.neighbours[taken]) do gone[vertex] = true end
      for _, vertex in ipairs(left) do
        if not gone[vertex] then to[#to + 1] = vertex end
      end
      moves[#moves + 1] = {to = to, name = graph.names[taken]}
    end
    return moves
  end,

  -- The connected pieces.
  parts = function(left)
    local unseen, parts = {}, {}
    for _, vertex in ipairs(left) do unseen[vertex] = true end
    for _, first in ipairs(left) do
      if unseen[first] then
        local part = {first}
        unseen[first] = nil
        for _, vertex in ipairs(part) do
          for _, other in ipairs(graph.neighbours[vertex]) do
            if unseen[other] then part[#part + 1], unseen[other] = other, nil end
          end
        end
        table.sort(part)
        parts[#parts + 1] = part
      end
    end
    return parts
  end,
}
