// One game: its rules at the side, and one of its views.

import type { ComponentType, JSX } from "preact";
import { useMemo } from "preact/hooks";
import { unfinishedScript } from "../engine/faults.ts";
import { type Finding, useFinding, type Work } from "../engine/hooks.ts";
import type { Scene } from "../engine/protocol.ts";
import type { Place } from "../engine/queue.ts";
import { titleOfGame } from "../games/boards.ts";
import { fieldsOf, type Game, rulesOf } from "../games/game.ts";
import { setupOf } from "../games/setup.ts";
import type { View } from "../generated/types.ts";
import { Alert } from "../parts/Alert.tsx";
import { Running } from "../parts/Status.tsx";
import { count } from "../parts/words.ts";
import { Fields } from "../setup/Fields.tsx";
import { Readings } from "../setup/Readings.tsx";
import { isTrusted, runScript } from "../setup/scripts.ts";
import { SetupPanel } from "../setup/SetupPanel.tsx";
import { isInputRefused } from "../setup/trial.ts";
import { draftOf } from "../state/files.ts";
import { MATCH_OPTIONS, matchOf, withRules } from "../state/match.ts";
import { go, goToMoves, route as currentRoute } from "../state/navigation.ts";
import { linkTo, type Route } from "../state/route.ts";
import { Compare, usualRules } from "./Compare.tsx";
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

/** The others are about every start, and so about a whole match. */
const VIEWS_OF_POSITION = ["explore", "play", "review"];

/** Another view keeps the game, and drops what only the last one knew. */
function routeTo(view: View, game: Game, route: Route, scene?: Scene): Route {
  const fields = [...fieldsOf(game), ...game.tableVerbFields];
  const kept = [...fields.map(({ name }) => name), ...MATCH_OPTIONS, "was"];
  const options = Object.fromEntries(
    Object.entries(route.options).filter(([name]) => kept.includes(name)),
  );
  if (view === "play") options.you ??= scene?.mover ?? "first";
  if (view === "compare") options.was ??= usualRules(game, options);
  return { ...route, view, options };
}

/** The same object for as long as it is the same place. */
function usePlace(game: Game, { view, options, moves }: Route): Place {
  // A match that is being played has fewer rounds left than it began with.
  const rules =
    VIEWS_OF_POSITION.includes(view) && options.left
      ? { ...options, rounds: options.left }
      : options;
  const latest = setupOf(view === "starts" ? game : { ...game, tableFields: [] }, rules);
  /* eslint-disable react-hooks/exhaustive-deps -- the keys stand for the values */
  const setup = useMemo(() => latest, [latest.key]);
  return useMemo(() => ({ setup, moves }), [setup, JSON.stringify(moves)]);
  /* eslint-enable react-hooks/exhaustive-deps */
}

/** Why the code on the screen has no answer, if it has none: a headline, and a remark. */
function whyNotRun(script: string): [string, string] | undefined {
  if (!isTrusted(script)) {
    return [
      "This game is code from elsewhere.",
      "Nothing has run yet. It would run in a sandbox, where it can reach neither the network nor your files.",
    ];
  }
  if (draftOf(script) !== undefined) {
    return ["The edited code has not been run.", "Run it, or discard the edits."];
  }
  if (unfinishedScript.value === script) {
    return ["This code was running when the tab crashed.", "Is there a loop that never ends?"];
  }
  return undefined;
}

function NotRun({ script, why }: { script: string; why: [string, string] }): JSX.Element {
  return (
    <div class="card single">
      <h2>{why[0]}</h2>
      <p class="aside">{why[1]}</p>
      <div class="buttons">
        <button class="primary" onClick={() => runScript(script)}>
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
  const why = script === undefined ? undefined : whyNotRun(script);
  const mayRun = why === undefined;
  const work = useMemo<Work<Scene | null>>(
    () => async (task, show) => show(mayRun ? await task.call(place, "scene") : null),
    [place, mayRun],
  );
  const finding = useFinding(work, "urgent");
  const scene = mayRun && finding.status !== "stopped" ? (finding.value ?? undefined) : undefined;
  const isRefused = isInputRefused.value;
  const tableFields = [...game.tableFields, ...game.tableVerbFields];
  const Shown = VIEWS[route.view as View];

  return (
    <div class={script === undefined ? "game" : "game scripted"}>
      <header>
        <h1>{titleOfGame(game, options)}</h1>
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
        needsAttention={finding.status === "failed" || !mayRun || isRefused}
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
        {script !== undefined && why && <NotRun script={script} why={why} />}
        {isRefused && (
          <div class="card single">
            <h2>The new input could not be read.</h2>
            <p class="aside">Mend it, or go back to the last one, whose game is kept.</p>
          </div>
        )}
        {options.left && (route.view === "explore" || route.view === "review") && (
          <p class="aside">Rounds left, with this one: {matchOf(options).roundsLeft}</p>
        )}
        <Unopened game={game} finding={finding} place={place} />
        {scene && !isRefused && <Shown game={game} options={options} place={place} scene={scene} />}
      </div>
    </div>
  );
}
