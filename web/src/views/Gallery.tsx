// The board games on the first screen.

import type { JSX } from "preact";
import { Canvas } from "../board/Canvas.tsx";
import { BOARD_GAME, describe, optionsOf } from "../games/boards.ts";
import { BOARD_OFFERS } from "../generated/catalog.ts";
import type { Board, BoardOffer } from "../generated/types.ts";
import { linkTo } from "../state/route.ts";

function withoutLabels(board: Board): Board {
  const first = board.spots.find(({ kind }) => kind !== "label");
  // The spots keep their indices, which the moves name them by.
  const spots = board.spots.map((spot) =>
    spot.kind === "label" ? { ...spot, at: first?.at ?? spot.at } : spot,
  );
  return { ...board, spots };
}

function Offer({ offer }: { offer: BoardOffer }): JSX.Element {
  const { title, rules } = describe(offer);
  const options = { ...optionsOf(offer), level: "easy" };
  return (
    <li class="card">
      <div class="art">
        {offer.sample && (
          <Canvas board={withoutLabels(offer.sample)} attributes={{ "aria-hidden": true }} />
        )}
      </div>
      <h3>
        <a href={linkTo({ game: BOARD_GAME, view: "play", options, moves: [] })}>{title}</a>
      </h3>
      <p>{rules}</p>
    </li>
  );
}

export function Gallery(): JSX.Element {
  return (
    <ul class="offers gallery">
      {BOARD_OFFERS.map((offer) => (
        <Offer key={offer.ruleset} offer={offer} />
      ))}
    </ul>
  );
}
