import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { type Game, GAMES } from "./games/game.ts";
import { Alert } from "./parts/Alert.tsx";
import { Footer } from "./parts/Footer.tsx";
import { Header } from "./parts/Header.tsx";
import { Undo } from "./parts/Undo.tsx";
import { amend, isLinkUnknown, route } from "./state/navigation.ts";
import { type Route, withOptions } from "./state/route.ts";
import { storageFault } from "./state/storage.ts";
import { Calculator } from "./views/Calculator.tsx";
import { usualRules } from "./views/Compare.tsx";
import { GamePage } from "./views/GamePage.tsx";
import { Home } from "./views/Home.tsx";
import { Judges } from "./views/Judges.tsx";

/** The screens that are no games, by their names in links. */
const TOOLS = new Map([
  ["judges", Judges],
  ["values", Calculator],
]);

/** A link that is typed by hand may lack its view or its input. `undefined` if it lacks nothing. */
function completed(game: Game, given: Route): Route | undefined {
  if (!game.views.some(([view]) => view === given.view)) return { ...given, view: "explore" };
  const input = game.input?.field.name;
  if (input !== undefined && !(input in given.options)) {
    return { ...given, options: { ...game.defaults, ...given.options } };
  }
  if (given.view === "compare" && !("was" in given.options)) {
    return withOptions(given, { was: usualRules(game, given.options) });
  }
  return undefined;
}

export function App(): JSX.Element {
  const current = route.value;
  const game = GAMES.find(({ id }) => id === current.game);
  const whole = game && completed(game, current);
  const Tool = TOOLS.get(current.game);
  useEffect(() => whole && amend(whole), [whole]);

  // A screen reader hears of another game as it would of another page.
  const main = useRef<HTMLElement>(null);
  const shownGame = useRef(current.game);
  useEffect(() => {
    document.title = game ? `${game.title} · lastmove` : "lastmove: who wins, and how";
    if (shownGame.current !== current.game) main.current?.focus({ preventScroll: true });
    shownGame.current = current.game;
  }, [game, current.game]);

  return (
    <>
      <Header route={current} />
      <main ref={main} tabIndex={-1}>
        {(isLinkUnknown.value || (current.game !== "" && !game && !Tool)) && (
          <Alert message="This link is damaged, or comes from a newer version of the page." />
        )}
        {storageFault.value && (
          <Alert message={`What you do now will not outlast a reload: ${storageFault.value}`} />
        )}
        {game && !whole && <GamePage key={game.id} game={game} route={current} />}
        {Tool && <Tool route={current} />}
        {!game && !Tool && <Home />}
        <Undo />
      </main>
      <Footer />
    </>
  );
}
