// Chomp: bite off a square with all above and to the right of it,
// but never the poisoned corner. A position is the length of each
// row, from the bottom.
return {
  start: [5, 5, 5, 5],

  moves(rows) {
    const next = [];
    for (let row = 0; row < rows.length; row++) {
      if (row > 0) next.push(rows.slice(0, row));
      for (let kept = 1; kept < rows[row]; kept++) {
        next.push(
          rows.map((length, other) =>
            other < row ? length : Math.min(length, kept),
          ),
        );
      }
    }
    return next;
  },

  show(rows) {
    const lines = rows.map((length) => "# ".repeat(length));
    lines[0] = lines[0].replace("#", "x");
    return lines.reverse().join("\n");
  },
};
