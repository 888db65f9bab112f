import { effect } from "@preact/signals";
import { render } from "preact";
import { App } from "./App.tsx";
import { warmUp } from "./engine/queue.ts";
import { followAddress } from "./state/navigation.ts";
import { followStored, stored } from "./state/storage.ts";
import "./styles/base.css";
import "./styles/controls.css";
import "./styles/layout.css";
import "./styles/home.css";
import "./styles/positions.css";
import "./styles/results.css";
import "./styles/pictures.css";
import "./styles/boards.css";
import "./styles/editor.css";
import "./styles/sheet.css";

// A failure shows once a game needs the engine, which then tries again.
warmUp().catch(() => undefined);

// A file that is dropped beside its field would replace the page.
for (const type of ["dragover", "drop"] as const) {
  addEventListener(
    type,
    (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault(),
  );
}

await followStored();
effect(() => {
  const { theme } = stored.value;
  if (theme) document.documentElement.dataset.theme = theme;
  else delete document.documentElement.dataset.theme;
});
followAddress();
render(<App />, document.getElementById("app") ?? document.body);
