// All that a link restores, and its form: #/v1/GAME/VIEW?OPTION=VALUE&move=MOVE&move=MOVE

export type Options = Record<string, string>;

export interface Route {
  /** Empty on the first screen. */
  game: string;
  view: string;
  options: Options;
  moves: string[];
}

const VERSION = "v1";
const MOVE = "move";

export const HOME: Route = { game: "", view: "", options: {}, moves: [] };

/** `undefined` for a link of another version. */
export function parseLink(hash: string): Route | undefined {
  const [path = "", ...query] = hash.replace(/^#\/?/, "").split("?");
  if (path === "") return HOME;
  const [version, game = "", view = ""] = path.split("/");
  if (version !== VERSION) return undefined;
  const params = new URLSearchParams(query.join("?"));
  const moves = params.getAll(MOVE);
  params.delete(MOVE);
  return { game, view, options: Object.fromEntries(params), moves };
}

export function linkTo({ game, view, options, moves }: Route): string {
  if (game === "") return "#/";
  const params = new URLSearchParams(options);
  for (const move of moves) params.append(MOVE, move);
  const query = params.toString().replaceAll("%3A", ":").replaceAll("%2C", ",");
  return `#/${VERSION}/${game}/${view}${query && "?"}${query}`;
}

/** An empty value takes an option away. */
export function withOptions(route: Route, changes: Options): Route {
  const options = Object.entries({ ...route.options, ...changes });
  return { ...route, options: Object.fromEntries(options.filter(([, value]) => value !== "")) };
}
