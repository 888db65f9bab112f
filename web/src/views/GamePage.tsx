// One game: its rules at the side, and one of its views.

import type { ComponentType, JSX } from "preact";
import { useMemo } from "preact/hooks";
import { type Finding, useFinding, type Work } from "../engine/hooks.ts";
import type { Scene } from "../engine/protocol.ts";
import type { Place } from "../engine/queue.ts";
import { fieldsOf, type Game, rulesOf } from "../games/game.ts";
import { setupOf } from "../games/setup.ts";
import type { View } from "../generated/types.ts";
import { Alert } from "../parts/Alert.tsx";
import { Running } from "../parts/Status.tsx";
import { count } from "../parts/words.ts";
import { Fields } from "../setup/Fields.tsx";
import { Readings } from "../setup/Readings.tsx";
import { SetupPanel } from "../setup/SetupPanel.tsx";
import { isTrusted, trust } from "../setup/trust.ts";
import { go, goToMoves, route as currentRoute } from "../state/navigation.ts";
import { linkTo, type Route, withRules } from "../state/route.ts";
import { baselineOf, Compare } from "./Compare.tsx";
import { Explore } from "./Explore.tsx";
import { Keys } from "./Keys.tsx";
import { Play } from "./Play.tsx";
import type { ViewProps } from "./props.ts";
import { Review } from "./Review.tsx";
import { Sheet } from "./Sheet.tsx";
import { Starts } from "./Starts.tsx";

const VIEWS: Record<View, ComponentType<ViewProps>> = {
  explore: Explore,
  play: Play,
  starts: Starts,
  keys: Keys,
  compare: Compare,
  review: Review,
  sheet: Sheet,
};

/** Another view keeps the game, and drops what only the last one knew. */
function routeTo(view: View, game: Game, route: Route, scene?: Scene): Route {
  const fields = [...fieldsOf(game), ...game.tableVerbFields];
  const kept = [...fields.map(({ name }) => name), "you", "level", "was"];
  const options = Object.fromEntries(
    Object.entries(route.options).filter(([name]) => kept.includes(name)),
  );
  if (view === "play") options.you ??= scene?.mover ?? "first";
  if (view === "compare") options.was ??= baselineOf(game, options);
  return { ...route, view, options };
}

/** The same object for as long as it is the same place. */
function usePlace(game: Game, { view, options, moves }: Route): Place {
  // A match that is being played has fewer rounds left than it began with.
  const rules = view === "play" && options.left ? { ...options, rounds: options.left } : options;
  const latest = setupOf(view === "starts" ? game : { ...game, tableFields: [] }, rules);
  /* eslint-disable react-hooks/exhaustive-deps -- the keys stand for the values */
  const setup = useMemo(() => latest, [latest.key]);
  return useMemo(() => ({ setup, moves }), [setup, JSON.stringify(moves)]);
  /* eslint-enable react-hooks/exhaustive-deps */
}

function Untrusted({ script }: { script: string }): JSX.Element {
  return (
    <div class="card single">
      <h2>This game is code from elsewhere.</h2>
      <p class="aside">
        Nothing has run yet. It would run in a sandbox, where it can reach neither the network nor
        your files.
      </p>
      <div class="buttons">
        <button class="primary" onClick={() => trust(script)}>
          Run this code
        </button>
      </div>
    </div>
  );
}

function Unopened({
  game,
  finding,
  place,
}: {
  game: Game;
  finding: Finding<Scene | null>;
  place: Place;
}): JSX.Element | null {
  const { failure, status } = finding;
  const mayPass = !failure || failure.mayPass;
  const legal = failure?.legalMoves;
  if (status === "running") return <Running activity={finding} label="Setting the game up" />;
  if (status === "idle") return null;
  return (
    <Alert message={failure?.message ?? "The game was stopped before it was set up."}>
      <Readings
        game={game}
        readings={failure?.readings ?? []}
        onChoose={(changes) => go(withRules(currentRoute.peek(), changes))}
      />
      {legal === undefined ? (
        mayPass && <button onClick={() => finding.resume()}>Try again</button>
      ) : (
        <button onClick={() => goToMoves(place.moves.slice(0, legal))}>
          {legal === 0 ? "Go back to the start" : `Keep the first ${count(legal, "move")}`}
        </button>
      )}
    </Alert>
  );
}

export function GamePage({ game, route }: { game: Game; route: Route }): JSX.Element {
  const { options } = route;
  const place = usePlace(game, route);
  const { script } = place.setup;
  const mayRun = script === undefined || isTrusted(script);
  const work = useMemo<Work<Scene | null>>(
    () => async (task, show) => show(mayRun ? await task.call(place, "scene") : null),
    [place, mayRun],
  );
  const finding = useFinding(work, "urgent");
  const scene = mayRun && finding.status !== "stopped" ? (finding.value ?? undefined) : undefined;
  const tableFields = [...game.tableFields, ...game.tableVerbFields];
  const Shown = VIEWS[route.view as View];

  return (
    <div class={script === undefined ? "game" : "game scripted"}>
      <header>
        <h1>{game.title}</h1>
        <p>
          {rulesOf(game, options)}{" "}
          {options.misere && <b>Under misère, the winner and the loser swap.</b>}
        </p>
      </header>
      <SetupPanel
        game={game}
        options={options}
        notices={scene?.notices ?? []}
        view={route.view}
        needsAttention={finding.status === "failed" || !mayRun}
      />
      <div class="view">
        <nav class="tabs" aria-label="Views">
          {game.views.map(([view, label]) => (
            <a
              key={view}
              href={linkTo(view === route.view ? route : routeTo(view, game, route, scene))}
              aria-current={view === route.view ? "page" : undefined}
            >
              {label}
            </a>
          ))}
        </nav>
        {route.view === "starts" && tableFields.length > 0 && (
          <div class="extent">
            <Fields game={game} options={options} fields={tableFields} />
          </div>
        )}
        {!mayRun && <Untrusted script={script} />}
        <Unopened game={game} finding={finding} place={place} />
        {scene && <Shown game={game} options={options} place={place} scene={scene} />}
      </div>
    </div>
  );
}
