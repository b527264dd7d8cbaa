import type { ChartSpec, Language } from "../api/types";
import { formatDay, formatNumber, type Grain } from "../i18n/format";
import { wordsIn } from "../i18n/languages";

const DAY_MS = 86_400_000;
const SIGNS: Record<string, string> = {
  ...{ USD: "$", EUR: "€", GBP: "£", JPY: "¥", KRW: "₩", INR: "₹" },
  ...{ CNY: "CN¥", HKD: "HK$", CAD: "CA$", AUD: "A$", TWD: "NT$" },
};

export type Unit = Pick<ChartSpec, "unit" | "currency">;

/** Days are counted from 1970. */
export const dayNumber = (iso: string) => Date.parse(iso) / DAY_MS;
export const isoDay = (day: number) => new Date(Math.round(day) * DAY_MS).toISOString().slice(0, 10);

/** Evenly spaced round values that enclose `low` and `high`. */
export function roundTicks(low: number, high: number, most = 5): number[] {
  if (high - low <= Math.abs(high) * 1e-9) {
    const margin = Math.abs(low) * 0.05 || 0.01;
    return roundTicks(low - margin, high + margin, most);
  }
  const rough = (high - low) / most;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 2.5, 5].find((each) => power * each >= rough * (1 - 1e-9)) ?? 10);
  const first = Math.floor(low / step + 1e-9);
  const count = Math.ceil(high / step - 1e-9) - first + 1;
  return Array.from({ length: count }, (_, index) => Number(((first + index) * step).toPrecision(12)));
}

function magnitude(size: number, { unit }: Unit, language: string): readonly [number, string] {
  if (unit === "fraction") return [0.01, "%"];
  // An index at 25,000 reads better in full than as 2.5 ten thousands.
  return (size >= 1e5 && wordsIn(language).itself.magnitudes.find(([divisor]) => size >= divisor)) || [1, ""];
}

function printed(value: number, places: number, suffix: string, { unit, currency }: Unit): string {
  const digits = formatNumber(Math.abs(value), places);
  const sign = unit === "money" && currency ? (SIGNS[currency] ?? `${currency} `) : "";
  return `${value < 0 && /[1-9]/.test(digits) ? "-" : ""}${sign}${digits}${suffix}`;
}

/** One magnitude for all, and just enough decimals to print each exactly. */
export function tickLabels(ticks: number[], unit: Unit, language = "en"): string[] {
  const [divisor, suffix] = magnitude(Math.max(...ticks.map(Math.abs)), unit, language);
  const scaled = ticks.map((tick) => tick / divisor);
  let places = 0;
  while (places < 8 && scaled.some((each) => Math.abs(Number(each.toFixed(places)) - each) > 1e-9)) places += 1;
  if (places === 1 && unit.unit === "money" && !suffix) places = 2;
  return scaled.map((each) => printed(each, places, suffix, unit));
}

export function valueLabel(value: number, unit: Unit, language = "en"): string {
  // A price is read to its last digit, and Korean prices run to millions.
  const [divisor, suffix] = magnitude(Math.abs(value) < 1e8 ? 0 : Math.abs(value), unit, language);
  const size = Math.abs(value / divisor);
  if (suffix) return printed(value / divisor, 2, suffix, unit);
  const small = size < 10 && Math.abs(Number(size.toFixed(2)) - size) > 1e-6 && (unit.unit === "money" || size < 0.1);
  return printed(value, small ? 4 : size >= 1000 && Number.isInteger(size) ? 0 : 2, "", unit);
}

/** A month names its year only where that changes, so that neighbours fit on a phone. */
export function dayLabels({ days, grain }: ReturnType<typeof dayTicks>, language: Language): string[] {
  const dates = days.map(isoDay);
  return dates.map((iso, index) =>
    grain === "month" && dates[index - 1]?.slice(0, 4) === iso.slice(0, 4)
      ? wordsIn(language).itself.day(0, Number(iso.slice(5, 7)), 0)
      : formatDay(iso, language, grain),
  );
}

/** At most `most` days to label between two: the firsts of years or months where the span allows. */
export function dayTicks(from: number, to: number, most: number): { days: number[]; grain: Grain } {
  const start = new Date(from * DAY_MS);
  const firstMonth = start.getUTCFullYear() * 12 + start.getUTCMonth();
  for (const step of [1, 2, 3, 6, 12, 24, 60, 120, 240, 600, 1200]) {
    const days = [];
    for (let month = Math.ceil(firstMonth / step) * step; days.length <= most; month += step) {
      const day = Date.UTC(Math.floor(month / 12), month % 12) / DAY_MS;
      if (day > to) break;
      if (day >= from) days.push(day);
    }
    if (step === 1 && days.length < 3 && days.length <= most) break;
    if (days.length <= most) return { days, grain: step < 12 ? "month" : "year" };
  }
  const step = Math.floor((to - from) / most) + 1;
  const days = [];
  for (let day = Math.ceil(from); day <= to; day += step) days.push(day);
  return { days, grain: "monthDay" };
}
