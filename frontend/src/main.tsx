import { computed, effect } from "@preact/signals";
import { render } from "preact";
import { App } from "./App";
import { tagOf } from "./i18n/format";
import { loadDesk } from "./state/desk";
import { asOf, language, theme } from "./state/preferences";
import { prefersDark } from "./state/screen";
import "./styles/index.css";

const root = document.documentElement;

effect(() => {
  root.dataset.theme = theme.value === "system" ? (prefersDark.value ? "dark" : "light") : theme.value;
  const paper = getComputedStyle(root).backgroundColor;
  document.querySelector("meta[name=theme-color]")?.setAttribute("content", paper);
});

effect(() => {
  root.lang = tagOf(language.value);
});

// The questions to try depend on both.
computed(() => language.value + asOf.value).subscribe(loadDesk);
addEventListener("online", loadDesk);

render(<App />, document.getElementById("app") as HTMLElement);

// Without a worker, as over plain HTTP, the app works the same but does not open offline.
if (import.meta.env.PROD) navigator.serviceWorker?.register("/sw.js").catch(() => {});
