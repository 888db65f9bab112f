// The rulesets of the game "board", each of which the page offers as a game of its own.

import { BOARD_OFFERS } from "../generated/catalog.ts";
import type { BoardOffer } from "../generated/types.ts";
import type { Options } from "../state/route.ts";
import { sourceOfText } from "../state/sources.ts";
import { chosenSpec, type Field } from "./fields.ts";
import { type Game, GAMES } from "./game.ts";

export const BOARD_GAME = "board";

/** A start has a size of its own. */
const SIZES = ["width", "height", "pits", "seeds"];

const GAME = GAMES.find(({ id }) => id === BOARD_GAME);
const RULESET = GAME?.fields[0];

export function offerOf({ ruleset }: Options): BoardOffer | undefined {
  return BOARD_OFFERS.find((offer) => offer.ruleset === (ruleset || RULESET?.pageDefault));
}

export function describe({ ruleset }: BoardOffer): { title: string; rules: string } {
  const choice = RULESET && chosenSpec(RULESET, ruleset);
  return { title: choice?.label ?? ruleset, rules: choice?.rules ?? "" };
}

export function optionsOf({ ruleset, options, file }: BoardOffer): Options {
  const files = file ? { [file[0]]: sourceOfText(`${ruleset}.txt`, file[1]) } : {};
  return { ruleset, ...Object.fromEntries(options), ...files };
}

export function titleOfGame(game: Game, options: Options): string {
  const offer = game === GAME ? offerOf(options) : undefined;
  return offer ? describe(offer).title : game.title;
}

/** What else changes with a field. Another ruleset begins on its own board. */
export function changesWith(game: Game, field: Field, value: string): Options {
  if (game !== GAME) return {};
  if (SIZES.includes(field.name)) return { start: "" };
  const offer = field === RULESET ? offerOf({ ruleset: value }) : undefined;
  if (!offer) return {};
  const ofLastBoard = game.specs.filter(({ restarts }) => restarts).map(({ name }) => [name, ""]);
  return { ...(Object.fromEntries(ofLastBoard) as Options), edit: "", ...optionsOf(offer) };
}
