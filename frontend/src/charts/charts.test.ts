import { expect, test } from "vitest";
import { dayLabels, dayNumber, dayTicks, isoDay, roundTicks, tickLabels, valueLabel } from "./scales";
import { nearest, pointAt, stretches, toSeries, zoomed } from "./series";

const DOLLARS = { unit: "money", currency: "USD" } as const;

test("ticks are round, and enclose the values", () => {
  expect(roundTicks(73, 462)).toEqual([0, 100, 200, 300, 400, 500]);
  expect(roundTicks(-0.31, 0)).toEqual([-0.4, -0.3, -0.2, -0.1, 0]);
  expect(roundTicks(0, 0)).toEqual([-0.01, -0.005, 0, 0.005, 0.01]);
});

test("labels carry the unit", () => {
  expect(tickLabels([-0.05, -0.025, 0], { unit: "fraction" })).toEqual(["-5.0%", "-2.5%", "0.0%"]);
  expect(tickLabels([5e8, 1e9], DOLLARS)).toEqual(["$0.5B", "$1.0B"]);
  expect([-12.5, 1.08426, 3.912e11].map((value) => valueLabel(value, DOLLARS))).toEqual([
    "-$12.50",
    "$1.0843",
    "$391.20B",
  ]);
  expect(valueLabel(1_759_000, { unit: "money", currency: "KRW" })).toBe("₩1,759,000");
  expect(valueLabel(-0.00001, { unit: "fraction" })).toBe("0.00%");
});

test.each([
  ["2020-03-02", "2023-09-21", "year", ["2021-01-01", "2022-01-01", "2023-01-01"]],
  ["2024-01-02", "2024-12-31", "month", ["2024-04-01", "2024-07-01", "2024-10-01"]],
  ["2024-01-02", "2024-01-09", "monthDay", ["2024-01-02", "2024-01-05", "2024-01-08"]],
  ["2024-01-02", "2024-01-02", "monthDay", ["2024-01-02"]],
])("dates from %s to %s", (from, to, grain, days) => {
  const ticks = dayTicks(dayNumber(from), dayNumber(to), 3);
  expect([ticks.grain, ticks.days.map(isoDay)]).toEqual([grain, days]);
});

test("a line breaks at a missing month, and has no value there", () => {
  const days = ["01", "02", "03", "05", "06"].map((month) => `2025-${month}-01`);
  const series = toSeries({ label: "", symbol: "", days, values: [1, 2, 3, 5, 6] });
  expect(stretches(series, [0, Infinity]).map((run) => run.length)).toEqual([3, 2]);
  expect(pointAt(series, dayNumber("2025-02-15"))?.value).toBe(2);
  expect(pointAt(series, dayNumber("2025-04-28"))).toBeUndefined();
});

test("the nearest day is found from either side", () => {
  expect([0, 14, 16, 99].map((day) => nearest([10, 20, 30], day))).toEqual([0, 0, 1, 2]);
});

test("zooming keeps the pivot in its place, and stays within the data", () => {
  expect(zoomed([0, 100], 0.5, 100, 101)).toEqual([50, 100]);
  expect(zoomed([0, 100], 0.5, 40, 101)).toEqual([20, 70]);
  expect(zoomed([80, 100], 99, 80, 101)).toEqual([0, 100]);
  expect(zoomed([5, 7], 0.01, 6, 101)).toEqual([5, 7]);
});

test("Korean counts in ten thousands", () => {
  expect(tickLabels([5e5, 1.5e6], { unit: "money", currency: "KRW" }, "ko")).toEqual(["₩50만", "₩150만"]);
  expect(tickLabels([2e4, 2.5e4], { unit: "number" }, "ko")).toEqual(["20,000", "25,000"]);
});

test("a month names its year only where that changes", () => {
  const days = ["2025-09-01", "2025-11-01", "2026-01-01", "2026-03-01"].map(dayNumber);
  expect(dayLabels({ days, grain: "month" }, "ko")).toEqual(["2025년 9월", "11월", "2026년 1월", "3월"]);
});
