// Geography on a tree, from every start, by rerooting: as a strong contestant writes it.
// Reads lines "u v" of vertices numbered from 0, and prints how many starts win.

#include <cstddef>
#include <cstdio>
#include <vector>

int main(int argc, char** argv) {
  FILE* file = argc == 2 ? std::fopen(argv[1], "rb") : nullptr;
  if (!file) {
    std::fputs("usage: tree EDGES\n", stderr);
    return 2;
  }

  std::vector<int> ends;
  int vertices = 0;
  int number = -1;  // Negative between numbers.
  for (int byte = 0; byte != EOF;) {
    byte = getc_unlocked(file);
    if (byte >= '0' && byte <= '9') {
      number = (number < 0 ? 0 : number * 10) + (byte - '0');
    } else if (number >= 0) {
      ends.push_back(number);
      if (number >= vertices) vertices = number + 1;
      number = -1;
    }
  }
  if (ends.empty()) {
    std::fputs("the tree has no edges\n", stderr);
    return 2;
  }

  std::vector<std::vector<int>> neighbours(vertices);
  for (std::size_t i = 0; i + 1 < ends.size(); i += 2) {
    neighbours[ends[i]].push_back(ends[i + 1]);
    neighbours[ends[i + 1]].push_back(ends[i]);
  }

  // Breadth first, so that parents come before their children.
  std::vector<int> order{ends[0]};
  std::vector<int> parent(vertices, -1);
  for (std::size_t i = 0; i < order.size(); i++) {
    for (int child : neighbours[order[i]]) {
      if (child == parent[order[i]]) continue;
      parent[child] = order[i];
      order.push_back(child);
    }
  }

  // A move down wins if the child has no winning move down.
  std::vector<int> winning_moves(vertices, 0);
  for (std::size_t i = order.size() - 1; i > 0; i--) {
    int vertex = order[i];
    winning_moves[parent[vertex]] += winning_moves[vertex] == 0;
  }

  // The move up wins if the parent has no winning move but the one back down.
  long winning_starts = winning_moves[order[0]] > 0;
  for (std::size_t i = 1; i < order.size(); i++) {
    int vertex = order[i];
    int back_down = winning_moves[vertex] == 0;
    winning_moves[vertex] += winning_moves[parent[vertex]] == back_down;
    winning_starts += winning_moves[vertex] > 0;
  }
  std::printf("%ld\n", winning_starts);
}
