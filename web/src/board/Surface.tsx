// A board that is played on, by pointer or by keyboard.

import type { JSX, TargetedKeyboardEvent, TargetedMouseEvent } from "preact";
import { useId, useState } from "preact/hooks";
import type { Board } from "../generated/types.ts";
import { arrowStep } from "../parts/arrows.ts";
import { isRepeated, pointOf } from "../parts/pointer.ts";
import { Canvas } from "./Canvas.tsx";
import { cellAt, frameOf, isCell, nearest, placeOf, type Point, through } from "./geometry.ts";
import { type Judgement, Target } from "./Target.tsx";

interface Props {
  board: Board;
  /** By the names of the moves, unless they are hidden. */
  judgements?: Map<string, Judgement>;
  onMove: (move: string) => void;
}

export function Surface({ board, judgements, onMove }: Props): JSX.Element {
  const id = useId();
  const targets = board.moves.flatMap((move, index) => {
    const at = placeOf(board, move);
    return at ? [{ id: `${id}-${index}`, move, at }] : [];
  });
  // The keyboard keeps a point, since the moves change under it.
  const [left, top, width, height] = frameOf(board);
  const [cursor, setCursor] = useState<Point>([left + width / 2, top + height / 2]);
  const active = nearest(targets, cursor);
  const [chosen, setChosen] = useState<{ board: Board; spot: number }>();
  const source = chosen?.board === board ? chosen.spot : undefined;

  function onKeyDown(event: TargetedKeyboardEvent<SVGSVGElement>): void {
    if (!active) return;
    const step = arrowStep(event, 1);
    if (step) {
      const [x, y] = active.at;
      const ahead = ({ at }: typeof active) => (at[0] - x) * step[0] + (at[1] - y) * step[1];
      const aside = ({ at }: typeof active) =>
        Math.abs((at[0] - x) * step[1] - (at[1] - y) * step[0]);
      const isColumns = board.tiling === "columns";
      const next = nearest(
        targets.filter((target) => ahead(target) > 0),
        active.at,
        isColumns ? (target) => width * ahead(target) : (target) => aside(target) / 4,
      );
      setCursor((next ?? active).at);
    } else if (event.key === "Enter" || event.key === " ") {
      onMove(active.move.name);
    } else {
      return;
    }
    event.preventDefault();
  }

  /** A stone that can go to several cells is tapped first, and then the cell. */
  function tapForStone(spot: number): string | undefined {
    const moves = board.moves;
    const completed = moves.find(({ spots }) => spots[0] === source && spots[1] === spot);
    const begun = moves.filter(({ spots }) => spots[0] === spot);
    setChosen(begun.length > 1 && spot !== source ? { board, spot } : undefined);
    if (completed) return completed.name;
    return begun.length > 1 ? undefined : (begun[0] ?? board.spots[spot])?.name;
  }

  /** A cell without a move is played too, so that the engine says why it cannot be. */
  function tap(event: TargetedMouseEvent<SVGPathElement>, spot: number): void {
    if (isRepeated(event)) return;
    const { x, y } = pointOf(event, event.currentTarget.ownerSVGElement);
    const covering = targets.filter(({ move }) => move.spots.includes(spot));
    const name = board.isDirected
      ? tapForStone(spot)
      : (nearest(covering, [x, y])?.move ?? board.spots[spot])?.name;
    if (name) onMove(name);
  }

  const attributes = {
    role: targets.length > 0 ? "listbox" : "group",
    tabindex: 0,
    "aria-label": "The board",
    "aria-activedescendant": active?.id,
    onKeyDown,
  } as const;
  return (
    <Canvas board={board} attributes={attributes}>
      <g aria-hidden="true">
        {board.tiling !== "drawing" &&
          board.spots.map(
            (spot, index) =>
              isCell(spot) && (
                <path
                  key={index}
                  class={index === source ? "area chosen" : "area"}
                  data-cell={spot.name}
                  d={`${through(cellAt(board, spot.at))}z`}
                  onClick={(event) => tap(event, index)}
                />
              ),
          )}
      </g>
      {targets.map((target) => (
        <Target
          key={target.move.name}
          {...target}
          board={board}
          judgement={judgements?.get(target.move.name)}
          isActive={target === active}
          isBegun={source !== undefined && target.move.spots[0] === source}
          onPlay={() => onMove(target.move.name)}
        />
      ))}
    </Canvas>
  );
}
