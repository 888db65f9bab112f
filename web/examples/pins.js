// Knock down one pin, or two that stand side by side.
// A position is a string: | stands, and . is down.
return {
  start: "||||||||.|||||",

  *moves(lane) {
    for (let at = 0; at < lane.length; at++) {
      for (const pins of ["|", "||"]) {
        if (!lane.startsWith(pins, at)) continue;
        const down = ".".repeat(pins.length);
        yield lane.slice(0, at) + down + lane.slice(at + pins.length);
      }
    }
  },

  // No move touches two runs of pins, so each is a game of its own.
  // That makes long lanes quick.
  parts: (lane) => lane.match(/\|+/g) ?? [],
};
