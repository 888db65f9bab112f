// Ghost's variants by memoised search, each fragment carrying the words that it still fits.
// Reads words of the letters a to z, and prints the winning first letters.

#include <algorithm>
#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <numeric>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

namespace {

constexpr int kLetters = 26;
constexpr std::size_t kLongestWord = 63;

enum class Variant { kGhost, kSuperghost, kXghost, kSpook };

// Places in `words`, in ascending order.
using WordNumbers = std::vector<int>;

struct Move {
  std::string fragment;
  WordNumbers fitting;
};

Variant variant;
// In Spook, the letters of each word and fragment are sorted.
std::vector<std::string> words;
std::unordered_set<std::string> dictionary;
std::unordered_map<std::string, bool> memo;

// Superghost: a letter at either end, wherever the fragment stands in the word.
template <class Add>
void add_at_ends(const std::string& fragment, const std::string& word, Add add) {
  std::size_t length = fragment.size();
  for (auto at = word.find(fragment); at != word.npos; at = word.find(fragment, at + 1)) {
    if (at > 0) add(word.substr(at - 1, length + 1));
    if (at + length < word.size()) add(word.substr(at, length + 1));
  }
}

// Xghost: a letter in any gap. It must stand in the word after the earliest match of what is
// before the gap, and before the latest match of what is after it.
template <class Add>
void add_in_gaps(const std::string& fragment, const std::string& word, Add add) {
  int length = fragment.size();
  int earliest[kLongestWord + 1];
  earliest[0] = 0;
  for (int gap = 0; gap < length; gap++) {
    earliest[gap + 1] = word.find(fragment[gap], earliest[gap]) + 1;
  }
  int latest[kLongestWord + 1];
  latest[length] = word.size();
  for (int gap = length - 1; gap >= 0; gap--) {
    latest[gap] = word.rfind(fragment[gap], latest[gap + 1] - 1);
  }
  for (int gap = 0; gap <= length; gap++) {
    for (int at = earliest[gap]; at < latest[gap]; at++) {
      std::string next = fragment;
      next.insert(next.begin() + gap, word[at]);
      add(next);
    }
  }
}

// Spook: any letter that the word has to spare.
template <class Add>
void add_to_pool(const std::string& fragment, const std::string& word, Add add) {
  int spare[kLetters] = {};
  for (char letter : word) spare[letter - 'a']++;
  for (char letter : fragment) spare[letter - 'a']--;
  for (char letter = 'a'; letter <= 'z'; letter++) {
    if (spare[letter - 'a'] <= 0) continue;
    std::string next = fragment;
    next.insert(std::upper_bound(next.begin(), next.end(), letter), letter);
    add(next);
  }
}

// The moves that complete no word, those with the fewest words left first.
std::vector<Move> safe_moves(const std::string& fragment, const WordNumbers& fitting) {
  std::unordered_map<std::string, WordNumbers> found;
  for (int number : fitting) {
    const std::string& word = words[number];
    if (word.size() <= fragment.size()) continue;
    auto add = [&](const std::string& next) {
      WordNumbers& numbers = found[next];
      if (numbers.empty() || numbers.back() != number) numbers.push_back(number);
    };
    switch (variant) {
      case Variant::kGhost:
        add(word.substr(0, fragment.size() + 1));
        break;
      case Variant::kSuperghost:
        add_at_ends(fragment, word, add);
        break;
      case Variant::kXghost:
        add_in_gaps(fragment, word, add);
        break;
      case Variant::kSpook:
        add_to_pool(fragment, word, add);
        break;
    }
  }
  std::vector<Move> moves;
  for (auto& [next, numbers] : found) {
    if (!dictionary.count(next)) moves.push_back({next, std::move(numbers)});
  }
  std::sort(moves.begin(), moves.end(), [](const Move& a, const Move& b) {
    if (a.fitting.size() != b.fitting.size()) return a.fitting.size() < b.fitting.size();
    return a.fragment < b.fragment;
  });
  return moves;
}

bool mover_wins(const std::string& fragment, const WordNumbers& fitting) {
  auto known = memo.find(fragment);
  if (known != memo.end()) return known->second;
  bool wins = false;
  for (const Move& move : safe_moves(fragment, fitting)) {
    if (!mover_wins(move.fragment, move.fitting)) {
      wins = true;
      break;
    }
  }
  memo[fragment] = wins;
  return wins;
}

}  // namespace

int main(int argc, char** argv) {
  const std::unordered_map<std::string, Variant> variants{
      {"ghost", Variant::kGhost},
      {"superghost", Variant::kSuperghost},
      {"xghost", Variant::kXghost},
      {"spook", Variant::kSpook},
  };
  std::ifstream file(argc == 4 ? argv[1] : "");
  if (!file || !variants.count(argv[3])) {
    std::fputs("usage: fragments WORDS MIN_LENGTH ghost|superghost|xghost|spook\n", stderr);
    return 2;
  }
  std::size_t min_length = std::atoi(argv[2]);
  variant = variants.at(argv[3]);

  for (std::string word; file >> word;) {
    if (word.size() > kLongestWord) {
      std::fprintf(stderr, "%s is too long\n", word.c_str());
      return 2;
    }
    if (word.size() < min_length) continue;
    if (variant == Variant::kSpook) std::sort(word.begin(), word.end());
    if (dictionary.insert(word).second) words.push_back(word);
  }

  WordNumbers all(words.size());
  std::iota(all.begin(), all.end(), 0);
  std::string winning;
  for (const Move& move : safe_moves("", all)) {
    if (!mover_wins(move.fragment, move.fitting)) winning += move.fragment;
  }
  std::sort(winning.begin(), winning.end());
  std::puts(winning.c_str());

  // Freeing the tables would only add to the time.
  std::fflush(stdout);
  std::_Exit(0);
}
