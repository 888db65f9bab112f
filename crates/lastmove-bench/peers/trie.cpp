// Ghost on a trie of 26-way arrays: as a strong contestant writes it.
// Reads words of the letters a to z, and prints the winning first letters.

#include <array>
#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

constexpr int kLetters = 26;

int main(int argc, char** argv) {
  FILE* file = argc == 3 ? std::fopen(argv[1], "rb") : nullptr;
  if (!file) {
    std::fputs("usage: trie WORDS MIN_LENGTH\n", stderr);
    return 2;
  }
  std::size_t min_length = std::atoi(argv[2]);

  // Node 0 is the root, so a child of 0 means that there is none.
  std::vector<std::array<int, kLetters>> children(1);
  std::vector<char> mover_wins(1);
  std::string word;
  for (int byte = 0; byte != EOF;) {
    byte = getc_unlocked(file);
    if (byte >= 'a' && byte <= 'z') {
      word += char(byte - 'a');
      continue;
    }
    if (word.size() >= min_length) {
      int node = 0;
      for (char letter : word) {
        if (!children[node][letter]) {
          children[node][letter] = children.size();
          children.emplace_back();
          mover_wins.push_back(false);
        }
        node = children[node][letter];
      }
      // The opponent has just completed a word.
      mover_wins[node] = true;
    }
    word.clear();
  }

  // Children have higher numbers than their parents.
  for (int node = children.size() - 1; node > 0; node--) {
    for (int child : children[node]) mover_wins[node] |= child && !mover_wins[child];
  }

  for (int letter = 0; letter < kLetters; letter++) {
    int child = children[0][letter];
    if (child && !mover_wins[child]) std::putchar('a' + letter);
  }
  std::putchar('\n');
}
