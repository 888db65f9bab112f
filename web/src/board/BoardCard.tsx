// A board with its players, their scores, and what can be done with it.

import type { ComponentChildren, JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Rows } from "../engine/rows.ts";
import { offerOf } from "../games/boards.ts";
import type { Board } from "../generated/types.ts";
import { withRules } from "../state/match.ts";
import { go, route } from "../state/navigation.ts";
import { type Options, withOptions } from "../state/route.ts";
import type { ViewProps } from "../views/props.ts";
import { BUSH_HINT, BushEditor, isEditableBush } from "./BushEditor.tsx";
import { HOLE_HINT, HoleEditor } from "./HoleEditor.tsx";
import { Surface } from "./Surface.tsx";
import type { Judgement } from "./Target.tsx";

interface Props extends ViewProps {
  board: Board;
  /** The moves with their outcomes, unless those are hidden. */
  rows?: Rows;
  mayEdit?: boolean;
  /** Who has won. On a phone, the sentence beside the board is out of sight. */
  result?: string | null;
  onMove: (move: string) => void;
  /** Further controls. */
  children?: ComponentChildren;
}

function judgementsOf(rows: Rows): Map<string, Judgement> {
  const judgements = new Map<string, Judgement>();
  for (let index = 0; index < rows.length; index++) {
    const { name, result, length } = rows.get(index);
    judgements.set(name, { result, length, figure: rows.figure(index) });
  }
  return judgements;
}

function Players({ board }: { board: Board }): JSX.Element {
  const { sides, mover, scores, moves } = board;
  return (
    <ul class={`players on-${board.tiling}`}>
      {sides?.map((name, side) => (
        <li key={name} aria-current={side === mover && moves.length > 0}>
          <span class={side === 0 ? "swatch x" : "swatch o"} /> {name}{" "}
          {scores && <b>{scores[side]}</b>}
        </li>
      ))}
    </ul>
  );
}

function setRules(changes: Options): void {
  go(withRules(route.peek(), changes, []));
}

export function BoardCard({
  options,
  scene,
  board,
  rows,
  mayEdit,
  result,
  onMove,
  children,
}: Props): JSX.Element {
  const judgements = useMemo(() => rows && judgementsOf(rows), [rows]);
  const takesHoles = offerOf(options)?.takesHoles && board.tiling === "squares";
  const isEditable = mayEdit && (takesHoles || isEditableBush(board));
  const isEditing = isEditable && options.edit !== undefined && board.played.length === 0;
  const mustPass = board.moves.length === 1 && board.moves[0]?.name === "pass";
  const meaning = board.scores
    ? "the final margin for its maker"
    : "how many moves the game then takes";

  return (
    <figure class="card board-card">
      <div class="board-bar">
        <Players board={board} />
        {mustPass && (
          <button class="primary" onClick={() => onMove("pass")}>
            Pass
          </button>
        )}
        {isEditable && (
          <button
            aria-pressed={isEditing}
            onClick={() =>
              isEditing ? go(withOptions(route.peek(), { edit: "" })) : setRules({ edit: "yes" })
            }
          >
            Edit the board
          </button>
        )}
        {result ? <b aria-hidden="true">{result}</b> : children}
      </div>
      {!isEditing && <Surface board={board} judgements={judgements} onMove={onMove} />}
      {isEditing && takesHoles && (
        <HoleEditor board={board} diagram={scene.position} onChange={setRules} />
      )}
      {isEditing && !takesHoles && <BushEditor board={board} onChange={setRules} />}
      <pre class="unseen">{scene.board}</pre>
      <figcaption>
        {isEditing && <p>{takesHoles ? HOLE_HINT : BUSH_HINT}</p>}
        {!isEditing && mayEdit && (
          <p>A sign says whether a move wins, ties or loses, and a number is {meaning}.</p>
        )}
      </figcaption>
    </figure>
  );
}
