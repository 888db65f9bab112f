// Cut a sheet in two along a grid line; who cuts out a single cell
// wins. Nobody leaves a strip one cell wide, so a move leaves two
// sheets at least two wide, and who has none loses.
const sheet = (width, height) => [width, height];

return {
  start: sheet(4, 6),

  *moves([width, height]) {
    for (let cut = 2; 2 * cut <= width; cut++) {
      yield {
        parts: [sheet(cut, height), sheet(width - cut, height)],
      };
    }
    for (let cut = 2; 2 * cut <= height; cut++) {
      yield {
        parts: [sheet(width, cut), sheet(width, height - cut)],
      };
    }
  },
};
