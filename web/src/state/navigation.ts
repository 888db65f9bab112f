// The address is the page's state, so the browser's own buttons take moves back.

import { signal } from "@preact/signals";
import { withMoves } from "./match.ts";
import { HOME, linkTo, parseLink, type Route } from "./route.ts";
import { changeStored } from "./storage.ts";

export const route = signal(HOME);
export const isLinkUnknown = signal(false);

/** The moves so far, and then those that were taken back. The history's entry keeps it too. */
export const longestLine = signal<string[]>([]);

function arrive(next: Route): void {
  const last = route.peek();
  const isSameGame =
    linkTo({ ...last, view: "", moves: [] }) === linkTo({ ...next, view: "", moves: [] });
  const isOnLine = next.moves.every((move, index) => longestLine.peek()[index] === move);
  if (!isSameGame || !isOnLine)
    longestLine.value = (history.state as string[] | null) ?? next.moves;
  history.replaceState(longestLine.peek(), "");
  if (last.game !== next.game) scrollTo(0, 0);
  route.value = next;
  if (next.game !== "") {
    void changeStored((stored) => ({ ...stored, lastLink: linkTo(next) }));
  }
}

function readAddress(): void {
  const parsed = parseLink(location.hash);
  isLinkUnknown.value = parsed === undefined;
  arrive(parsed ?? HOME);
}

export function followAddress(): void {
  addEventListener("hashchange", readAddress);
  readAddress();
}

/** A step that the back button takes back. */
export function go(next: Route): void {
  if (linkTo(next) !== location.hash) history.pushState(null, "", linkTo(next));
  arrive(next);
}

/** A part of the last step, such as the solver's reply. */
export function amend(next: Route): void {
  history.replaceState(null, "", linkTo(next));
  arrive(next);
}

export function goToMoves(moves: string[]): void {
  go(withMoves(route.peek(), moves));
}
