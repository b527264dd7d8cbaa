import { computed } from "@preact/signals";
import { language } from "../state/preferences";
import { formatDay } from "./format";
import { wordsIn } from "./languages";

/** The interface's text. A component that reads it is drawn again when the language changes. */
export const words = computed(() => wordsIn(language.value));

export const day = (iso: string) => formatDay(iso, language.value);

/** The name for a key that the server sent, or the key itself if it is new to the app. */
export const named = (names: Record<string, string>, key: string) => (Object.hasOwn(names, key) && names[key]) || key;
