// Take a square number of stones from one heap. A position is the number left.
return {
  start: 40,

  moves(stones) {
    const next = [];
    for (let side = 1; side * side <= stones; side++) {
      next.push(stones - side * side);
    }
    return next;
  },
};
