// Dots and Boxes: who closes a box scores it and moves again.
// A position has a bit for each line, so there may be 31 lines.
const rows = 2;
const columns = 2;

const across = (row, column) => 1 << (row * columns + column);
const down = (row, column) =>
  1 << ((rows + 1) * columns + row * (columns + 1) + column);
const dot = (row, column) =>
  String.fromCharCode(97 + column) + (row + 1);

const lines = [];
const boxes = [];
for (let row = 0; row <= rows; row++) {
  for (let column = 0; column <= columns; column++) {
    const from = dot(row, column);
    if (column < columns)
      lines.push([across(row, column), from + dot(row, column + 1)]);
    if (row < rows)
      lines.push([down(row, column), from + dot(row + 1, column)]);
    if (row < rows && column < columns) {
      const sides = down(row, column) | down(row, column + 1);
      boxes.push(
        sides | across(row, column) | across(row + 1, column),
      );
    }
  }
}
if (lines.length > 31)
  throw new Error("the board has too many lines");

return {
  scored: true,
  start: 0,

  moves(drawn) {
    const moves = [];
    for (const [bit, name] of lines) {
      if (drawn & bit) continue;
      const to = drawn | bit;
      const points = boxes.filter(
        (box) => box & bit && (to & box) === box,
      ).length;
      moves.push({ to, name, points, again: points > 0 });
    }
    return moves;
  },

  show(drawn) {
    let text = " ";
    for (let column = 0; column <= columns; column++)
      text += ` ${dot(0, column)[0]}`;
    for (let row = 0; row <= rows; row++) {
      let dots = `\n${row + 1} `;
      let sides = "\n  ";
      for (let column = 0; column <= columns; column++) {
        dots +=
          column < columns && drawn & across(row, column)
            ? "+-"
            : "+ ";
        sides += drawn & down(row, column) ? "| " : "  ";
      }
      text += row < rows ? dots + sides : dots;
    }
    return text;
  },
};
