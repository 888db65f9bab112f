// A hand on a clock of 24 hours moves to twice its hour, or five
// hours on. At midnight the game is over. Play can go round in
// circles, so some hours are draws.
return {
  start: 1,

  moves(hour) {
    if (hour === 0) return [];
    return [(2 * hour) % 24, (hour + 5) % 24];
  },
};
