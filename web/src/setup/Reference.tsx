import type { JSX } from "preact";

const FIELDS = [
  [
    "start",
    "The first position: a whole number, a string, true, false, or an array of them. Leave the turn and the points so far out of it.",
  ],
  [
    "moves(position, player)",
    "The next positions. A move with more to say is an object: { to, name, points, again }, or { parts } for one that leaves several games.",
  ],
  ["players", "Two names, if the sides differ. The player is then 1 or 2."],
  [
    "result(position, player)",
    'Asked first: nothing while play goes on, else "win", "loss" or "tie" for the player about to move. With no result and no move, that player loses.',
  ],
  ["scored", "If true, play ends when no move is left, and more points win."],
  ["sudden_death", "If true, a result in one part ends the whole sum."],
  ["show(position)", "The board as text."],
  ["parts(position)", "For speed: the independent games that a position falls into."],
  ["canonical(position)", "For speed: one of a position’s symmetric images."],
  [
    "effort(position, player)",
    "For speed: moves into positions with smaller numbers are searched first.",
  ],
  [
    "bounds(position, player)",
    "For speed, and trusted: the least and the most that the mover can still get, as two results or two margins.",
  ],
  [
    "evaluate(position, player)",
    "For guesses: a number that is higher where the mover stands better.",
  ],
];

export function Reference(): JSX.Element {
  return (
    <details class="reference">
      <summary>What the code returns</summary>
      <p>An object with these fields. Only the first two are needed.</p>
      <dl>
        {FIELDS.map(([name, meaning]) => (
          <div key={name}>
            <dt>
              <code>{name}</code>
            </dt>
            <dd>{meaning}</dd>
          </div>
        ))}
      </dl>
    </details>
  );
}
