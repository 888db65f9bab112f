// Tic-tac-toe. A position is the nine cells, row by row.
// The solver keeps the turn: player is 1 or 2.
const marks = ["X", "O"];
const lines = "012 345 678 036 147 258 048 246".split(" ");

return {
  players: marks,
  start: ".........",

  *moves(board, player) {
    for (let cell = 0; cell < 9; cell++) {
      if (board[cell] !== ".") continue;
      const cells = [...board].with(cell, marks[player - 1]);
      const name = "abc"[cell % 3] + (Math.floor(cell / 3) + 1);
      yield { to: cells.join(""), name };
    }
  },

  // For the player about to move.
  result(board, player) {
    const isTheirs = (cell) => board[cell] === marks[2 - player];
    if (lines.some((line) => [...line].every(isTheirs)))
      return "loss";
    if (!board.includes(".")) return "tie";
  },

  show(board) {
    const rows = board.match(/.../g).map((row) => [...row].join(" "));
    return `  a b c\n1 ${rows[0]}\n2 ${rows[1]}\n3 ${rows[2]}`;
  },
};
