// Coins in a row: take one from either end, and more money wins.
// A position is the first and the last coin that are left, from 1.
const coins = [8, 15, 3, 7];

return {
  scored: true,
  start: [1, coins.length],

  moves([first, last]) {
    if (first > last) return [];
    return [
      {
        to: [first + 1, last],
        name: "first",
        points: coins[first - 1],
      },
      {
        to: [first, last - 1],
        name: "last",
        points: coins[last - 1],
      },
    ];
  },

  show: ([first, last]) => coins.slice(first - 1, last).join(" "),
};
