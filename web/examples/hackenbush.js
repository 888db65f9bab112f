// A stalk of Hackenbush, from the ground up: Blue cuts a B, Red an
// R, either a G, and all above falls. Under "Start and values", try
// several stalks and their canonical forms.
const colours = ["B", "R"];

return {
  players: ["Blue", "Red"],
  start: "BRRB",

  *moves(stalk, player) {
    for (const [height, colour] of [...stalk].entries()) {
      if (colour === colours[player - 1] || colour === "G") {
        yield stalk.slice(0, height);
      }
    }
  },
};
