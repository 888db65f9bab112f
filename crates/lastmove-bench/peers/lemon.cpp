// Undirected vertex geography, from every start, by the maximum matching of the LEMON library.
// Reads lines "u v" of vertices numbered from 0, and prints how many starts win.
// Link it with -llemon, which Debian has in liblemon-dev.

#include <lemon/matching.h>
#include <lemon/smart_graph.h>

#include <cstddef>
#include <cstdio>
#include <vector>

namespace {

using Graph = lemon::SmartGraph;
using Matching = lemon::MaxMatching<Graph>;

struct EdgeList {
  // Two for each edge.
  std::vector<int> ends;
  int vertices = 0;
};

EdgeList read_edges(FILE* file) {
  EdgeList list;
  int number = -1;  // Negative between numbers.
  auto end_number = [&] {
    if (number < 0) return;
    list.ends.push_back(number);
    if (number >= list.vertices) list.vertices = number + 1;
    number = -1;
  };
  static char buffer[1 << 16];
  while (std::size_t size = std::fread(buffer, 1, sizeof buffer, file)) {
    for (std::size_t i = 0; i < size; i++) {
      char byte = buffer[i];
      if (byte >= '0' && byte <= '9') {
        number = (number < 0 ? 0 : number * 10) + (byte - '0');
      } else {
        end_number();
      }
    }
  }
  end_number();
  return list;
}

}  // namespace

int main(int argc, char** argv) {
  FILE* file = argc == 2 ? std::fopen(argv[1], "rb") : nullptr;
  if (!file) {
    std::fputs("usage: lemon EDGES\n", stderr);
    return 2;
  }
  const auto [ends, vertices] = read_edges(file);
  if (ends.size() % 2 != 0) {
    std::fputs("the last edge has only one end\n", stderr);
    return 2;
  }

  Graph graph;
  graph.reserveNode(vertices);
  graph.reserveEdge(ends.size() / 2);
  for (int i = 0; i < vertices; i++) graph.addNode();
  for (std::size_t i = 0; i < ends.size(); i += 2) {
    if (ends[i] == ends[i + 1]) continue;
    graph.addEdge(graph.nodeFromId(ends[i]), graph.nodeFromId(ends[i + 1]));
  }

  Matching matching(graph);
  matching.run();

  // A start wins if every maximum matching covers it. The others are the even vertices of the
  // Gallai-Edmonds decomposition.
  long winning_starts = 0;
  for (Graph::NodeIt vertex(graph); vertex != lemon::INVALID; ++vertex) {
    winning_starts += matching.status(vertex) != Matching::EVEN;
  }
  std::printf("%ld\n", winning_starts);
}
