import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { GAMES } from "../games/game.ts";
import { linkTo, type Route } from "../state/route.ts";
import { isLocal } from "../state/sources.ts";
import { changeStored } from "../state/storage.ts";
import { Icon } from "./Icon.tsx";

const NOTE_MS = 5000;

function switchTheme(): void {
  const prefersDark = matchMedia("(prefers-color-scheme: dark)").matches;
  const shown = document.documentElement.dataset.theme ?? (prefersDark ? "dark" : "light");
  const theme = shown === "dark" ? "light" : "dark";
  // A switch back to the system's theme follows the system again.
  const isSystems = (theme === "dark") === prefersDark;
  void changeStored((stored) => ({ ...stored, theme: isSystems ? undefined : theme }));
}

function CopyLink({ route }: { route: Route }): JSX.Element {
  const [note, setNote] = useState("");

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(new URL(linkTo(route), location.href).href);
      const lacksFile = Object.values(route.options).some(isLocal);
      setNote(lacksFile ? "Copied. Your file is too large for a link, so send it too." : "Copied.");
    } catch {
      setNote("The address of this page is the link: copy it from there.");
    }
    setTimeout(() => setNote(""), NOTE_MS);
  }

  return (
    <>
      <button class="quiet" onClick={() => void copy()}>
        <Icon name="link" /> Copy link
      </button>
      <p class="toast" aria-live="polite">
        {note}
      </p>
    </>
  );
}

export function Header({ route }: { route: Route }): JSX.Element {
  const isGame = GAMES.some(({ id }) => id === route.game);
  return (
    <header class="top">
      <a class="brand" href="#/">
        <img src="icon.svg" alt="" width="26" height="26" /> lastmove
      </a>
      <nav aria-label="Games">
        {route.game !== "" &&
          GAMES.map(({ id, title, defaults }) => (
            <a
              key={id}
              href={linkTo(
                id === route.game
                  ? route
                  : { game: id, view: "explore", options: defaults, moves: [] },
              )}
              aria-current={id === route.game ? "page" : undefined}
            >
              {title}
            </a>
          ))}
      </nav>
      {isGame && <CopyLink route={route} />}
      <button class="quiet" title="Light or dark" aria-label="Light or dark" onClick={switchTheme}>
        <Icon name="theme" />
      </button>
    </header>
  );
}
