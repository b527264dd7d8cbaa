import { en, type Words } from "./en";

/** By code. Each file here that is named by a language's code exports its words under that name. */
export const WORDS: Record<string, Words> = Object.assign(
  {},
  ...Object.values(import.meta.glob("./[a-z][a-z].ts", { eager: true })),
);

/** The server may answer in a language that the app has no words for. */
export const wordsIn = (language: string) => WORDS[language] ?? en;
