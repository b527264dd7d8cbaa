import { useMemo } from "preact/hooks";
import type { ChartSpec } from "../api/types";
import { language } from "../state/preferences";
import { dayLabels, dayTicks, roundTicks, tickLabels } from "./scales";
import { type Point, pointAt, type Series, type Span, stretches } from "./series";

const TOP = 10;
const BOTTOM = 26;
const LEFT = 5;
const CHARACTER_WIDTH = 7;
const DATE_WIDTH = 70;

export type Geometry = ReturnType<typeof useGeometry>;

/** Where everything goes, for a span of days at a width. It does not change as the pointer moves. */
export function useGeometry(spec: ChartSpec, series: Series[], [from, to]: Span, width: number) {
  return useMemo(() => {
    const height = width < 480 ? 220 : 270;
    const runs = series.map((each) => stretches(each, [from, to]));
    const values = runs.flat(2).map((point) => point.value);
    if (spec.kind === "drawdown") values.push(0);
    const ticks = roundTicks(
      values.reduce((a, b) => Math.min(a, b)),
      values.reduce((a, b) => Math.max(a, b)),
      6,
    );
    const labels = tickLabels(ticks, spec, language.value);
    const right = width - 10 - CHARACTER_WIDTH * Math.max(...labels.map((label) => label.length));
    const [low, high] = [ticks[0] as number, ticks.at(-1) as number];
    const x = (day: number) => LEFT + (right - LEFT) * (to > from ? (day - from) / (to - from) : 0.5);
    const y = (value: number) => TOP + ((height - TOP - BOTTOM) * (high - value)) / (high - low);
    const dayAt = (left: number) => from + ((to - from) * (left - LEFT)) / (right - LEFT);
    const path = (run: Point[]) => `M${run.map((at) => `${x(at.day).toFixed(1)} ${y(at.value).toFixed(1)}`).join("L")}`;
    const floor = spec.kind === "drawdown" ? y(0) : height - BOTTOM;
    const filled = (run: Point[]) => `${path(run)}V${floor}H${x((run[0] as Point).day)}Z`;
    // `h0` with round caps draws a lone point as a dot.
    const lines = runs.map((each) => each.map((run) => `${path(run)}h0`).join(""));
    const area = runs.length === 1 ? runs.flat().map(filled).join("") : "";
    const dates = dayTicks(from, to, Math.max(2, Math.floor(right / DATE_WIDTH)));
    return { width, height, right, ticks, labels, dates, lines, area, x, y, dayAt };
  }, [spec, series, from, to, width, language.value]);
}

interface Props {
  spec: ChartSpec;
  series: Series[];
  geometry: Geometry;
  /** The day that is being read. */
  cursor: number;
  pointing: boolean;
  selection: Span | null;
}

export function Plot({ spec, series, geometry, cursor, pointing, selection }: Props) {
  const { width, height, right, ticks, labels, dates, lines, area, x, y } = geometry;
  const dateLabels = dayLabels(dates, language.value);
  const base = spec.kind === "rebased" ? 100 : 0;
  const anchor = (left: number) => (left < 28 ? "start" : "middle");
  return (
    <svg width={width} height={height} aria-hidden="true">
      {ticks.map((tick, index) => (
        <g key={tick}>
          <line class="grid" x1={0} x2={right} y1={y(tick)} y2={y(tick)} />
          <text x={width} y={y(tick) + 4} text-anchor="end">
            {labels[index]}
          </text>
        </g>
      ))}
      {y(base) >= TOP && y(base) <= height - BOTTOM && (
        <line class="base" x1={0} x2={right} y1={y(base)} y2={y(base)} />
      )}
      {dates.days.map((day, index) => (
        <text key={day} x={x(day)} y={height - 6} text-anchor={anchor(x(day))}>
          {dateLabels[index]}
        </text>
      ))}
      {area && <path class="area series-0" d={area} />}
      {lines.map((line, index) => (
        <path key={index} class={`line series-${index}`} d={line} />
      ))}
      {selection && (
        <rect
          class="selection"
          x={x(selection[0])}
          width={x(selection[1]) - x(selection[0])}
          y={TOP}
          height={height - TOP - BOTTOM}
        />
      )}
      {pointing && <line class="cursor" x1={x(cursor)} x2={x(cursor)} y1={TOP} y2={height - BOTTOM} />}
      {series.map((each, index) => {
        const point = pointAt(each, cursor);
        if (!point || x(point.day) < 0) return null;
        return <circle key={index} class={`dot series-${index}`} cx={x(point.day)} cy={y(point.value)} r={4} />;
      })}
    </svg>
  );
}
