// Domineering: one player lays dominoes upright and the other
// across. A position is the cells, row by row. Try the canonical
// forms, under "Start and values".
const rows = 3;
const columns = 3;

return {
  players: ["Vertical", "Horizontal"],
  start: ".".repeat(rows * columns),

  moves(board, player) {
    const moves = [];
    const step = player === 1 ? columns : 1;
    for (let cell = 0; cell + step < board.length; cell++) {
      const column = cell % columns;
      if (board[cell] !== "." || board[cell + step] !== ".") continue;
      if (player === 2 && column === columns - 1) continue;
      const between = board.slice(cell + 1, cell + step);
      const to = `${board.slice(0, cell)}#${between}#${board.slice(cell + step + 1)}`;
      const name =
        String.fromCharCode(97 + column) +
        (Math.floor(cell / columns) + 1);
      moves.push({ to, name });
    }
    return moves;
  },

  show: (board) =>
    board.match(new RegExp(`.{${columns}}`, "g")).join("\n"),
};
