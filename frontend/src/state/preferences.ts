import { effect, type Signal, signal } from "@preact/signals";
import type { Language } from "../api/types";
import { WORDS } from "../i18n/languages";

const names = Object.entries(WORDS).map(([code, words]) => [code, words.itself.name]);
export const LANGUAGES: Record<Language, string> = Object.fromEntries(names);
export const THEMES = ["system", "light", "dark"] as const;

/** A signal that outlives the page, unless the browser forbids storage. */
function kept<Value extends string>(
  storage: "localStorage" | "sessionStorage",
  key: string,
  valid: (text: string) => boolean,
  otherwise: Value,
): Signal<Value> {
  const value = signal(otherwise);
  try {
    const text = window[storage].getItem(`tieout.${key}`);
    if (text !== null && valid(text)) value.value = text as Value;
    effect(() => window[storage].setItem(`tieout.${key}`, value.value));
  } catch {}
  return value;
}

const isLanguage = (text: string): text is Language => Object.hasOwn(LANGUAGES, text);
const preferred = navigator.languages.map((tag) => tag.slice(0, 2)).find(isLanguage) ?? "en";
const isTheme = (text: string) => THEMES.some((each) => each === text);

export const language = kept<Language>("localStorage", "language", isLanguage, preferred);
export const theme = kept<(typeof THEMES)[number]>("localStorage", "theme", isTheme, "system");
export const openedFigure = kept<"yes" | "">("localStorage", "opened-figure", (text) => text === "yes", "");

/** Empty for the latest day. It ends with the tab, so that nobody comes back tomorrow to backdated answers. */
export const asOf = kept<string>("sessionStorage", "as-of", (text) => /^\d{4}-\d\d-\d\d$/.test(text), "");
export const wantsChart = signal(false);
