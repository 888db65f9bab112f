// The address is the page's state, so the browser's own buttons take moves back.

import { signal } from "@preact/signals";
import { withMoves } from "./match.ts";
import { HOME, linkTo, parseLink, type Route } from "./route.ts";
import { changeStored } from "./storage.ts";

export const route = signal(HOME);
export const isLinkUnknown = signal(false);

/** The moves so far, and then those that were taken back. The history's entry keeps it too. */
export const longestLine = signal<string[]>([]);

/** `known` is the line of a history's entry that is visited again. */
function lineWith(next: Route, known?: string[] | null): string[] {
  const gameOf = (route: Route) => linkTo({ ...route, view: "", moves: [] });
  const line = longestLine.peek();
  const isOnLine = next.moves.every((move, index) => line[index] === move);
  return gameOf(route.peek()) === gameOf(next) && isOnLine ? line : (known ?? next.moves);
}

function arrive(next: Route): void {
  const last = route.peek();
  longestLine.value = history.state as string[];
  if (last.game !== next.game) scrollTo(0, 0);
  route.value = next;
  if (next.game !== "") {
    void changeStored((stored) => ({ ...stored, lastLink: linkTo(next) }));
  }
}

function readAddress(): void {
  const parsed = parseLink(location.hash);
  isLinkUnknown.value = parsed === undefined;
  const next = parsed ?? HOME;
  history.replaceState(lineWith(next, history.state as string[] | null), "");
  arrive(next);
}

export function followAddress(): void {
  addEventListener("hashchange", readAddress);
  readAddress();
}

/** A step that the back button takes back. */
export function go(next: Route): void {
  if (linkTo(next) === location.hash) return amend(next);
  history.pushState(lineWith(next), "", linkTo(next));
  arrive(next);
}

/** A part of the last step, such as the solver's reply. */
export function amend(next: Route): void {
  history.replaceState(lineWith(next), "", linkTo(next));
  arrive(next);
}

export function goToMoves(moves: string[]): void {
  go(withMoves(route.peek(), moves));
}
