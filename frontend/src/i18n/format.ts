import type { Language } from "../api/types";
import { WORDS, wordsIn } from "./languages";

export const tagOf = (language: string) => WORDS[language]?.itself.tag ?? language;

export type Grain = "day" | "monthDay" | "month" | "year";

/** A day as the answers print it. It is read as text, so no time zone can move it. */
export function formatDay(iso: string, language: Language, grain: Grain = "day"): string {
  const found = /^(\d{4})-(\d\d)-(\d\d)/.exec(iso);
  if (!found) return iso;
  const [year, month, day] = found.slice(1).map(Number) as [number, number, number];
  if (grain === "year") return String(year);
  return wordsIn(language).itself.day(grain === "monthDay" ? 0 : year, month, grain === "month" ? 0 : day);
}

export const formatNumber = (value: number, places = 0) =>
  value.toLocaleString("en-US", { minimumFractionDigits: places, maximumFractionDigits: places });

/** Decimal text with its thousands marked. It never becomes a float, so every digit stays. */
export function formatDecimal(text: string, leastPlaces = 0): string {
  const [whole = "", fraction = ""] = text.split(".");
  const places = fraction.padEnd(leastPlaces, "0");
  return whole.replace(/\B(?=(\d{3})+$)/g, ",") + (places && `.${places}`);
}

/** The decimals that a column needs: no more than show every value, and enough for six digits of the smallest. */
export function placesFor(values: number[]): number {
  const smallest = values.reduce((least, value) => (value ? Math.min(least, Math.abs(value)) : least), Infinity);
  const most = Math.min(10, Math.max(4, 5 - Math.floor(Math.log10(smallest))));
  // Prices often arrive in single precision, where 126.41 is 126.41000366.
  const shows = (value: number, places: number) => {
    const rounded = Number(value.toFixed(places));
    return rounded === value || Math.fround(rounded) === value;
  };
  for (let places = 0; places < most; places++) if (values.every((value) => shows(value, places))) return places;
  return most;
}

/** Dollars, or null if any call's price is unknown: a part of the cost must not pass for the whole. */
export function formatCost(costs: (number | null)[]): string | null {
  if (costs.includes(null)) return null;
  const total = costs.reduce<number>((sum, cost) => sum + (cost ?? 0), 0);
  if (total > 0 && total < 0.0001) return "< $0.0001";
  return `$${formatNumber(total, total === 0 || total >= 1 ? 2 : 4)}`;
}

/** The language of text whose language is not stated, so that it gets the right font and voice. */
export function languageOf(text: string): string {
  return Object.values(WORDS).find(({ itself }) => itself.letters?.test(text))?.itself.tag ?? "en";
}
