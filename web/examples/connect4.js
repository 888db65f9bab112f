// Connect Four. A position is the cells, column by column
// from the bottom.
const columns = 5;
const rows = 4;
const marks = ["X", "O"];

// Each line of four, as its first cell and the step to the next.
const lines = [];
for (let column = 0; column < columns; column++) {
  for (let row = 0; row < rows; row++) {
    const first = column * rows + row;
    if (row + 3 < rows) lines.push([first, 1]);
    if (column + 3 >= columns) continue;
    lines.push([first, rows]);
    if (row + 3 < rows) lines.push([first, rows + 1]);
    if (row >= 3) lines.push([first, rows - 1]);
  }
}

return {
  players: marks,
  start: ".".repeat(columns * rows),

  moves(board, player) {
    const moves = [];
    for (let column = 1; column <= columns; column++) {
      const cell = board.indexOf(".", (column - 1) * rows);
      if (cell < 0 || cell >= column * rows) continue;
      const to =
        board.slice(0, cell) +
        marks[player - 1] +
        board.slice(cell + 1);
      moves.push({ to, name: column });
    }
    return moves;
  },

  result(board, player) {
    const theirs = marks[2 - player];
    for (const [first, step] of lines) {
      let length = 0;
      while (length < 4 && board[first + length * step] === theirs)
        length++;
      if (length === 4) return "loss";
    }
    if (!board.includes(".")) return "tie";
  },

  show(board) {
    let text = "";
    for (let row = rows - 1; row >= 0; row--) {
      for (let cell = row; cell < board.length; cell += rows)
        text += `${board[cell]} `;
      text += "\n";
    }
    for (let column = 1; column <= columns; column++)
      text += `${column % 10} `;
    return text;
  },
};
