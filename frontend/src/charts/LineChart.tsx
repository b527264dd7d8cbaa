import { Maximize2, ZoomIn, ZoomOut } from "lucide-preact";
import { useId, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { ChartSpec } from "../api/types";
import { words } from "../i18n";
import { formatDay } from "../i18n/format";
import { language } from "../state/preferences";
import { useWidth } from "../ui/hooks";
import { IconButton } from "../ui/IconButton";
import { Plot, useGeometry } from "./Plot";
import { isoDay, valueLabel } from "./scales";
import { allDays, nearest, pointAt, type Span, toSeries, zoomed } from "./series";

const ordered = (a: number, b: number): Span => [Math.min(a, b), Math.max(a, b)];

/** Point to read a day. Drag a mouse, or pinch, to zoom. Spans and the cursor are indices into the days. */
export function LineChart({ spec }: { spec: ChartSpec }) {
  const t = words.value.chart;
  const help = useId();
  const [box, width] = useWidth<HTMLDivElement>();
  const series = useMemo(() => spec.lines.map(toSeries), [spec]);
  const days = useMemo(() => allDays(series), [series]);
  const whole: Span = [0, days.length - 1];
  const [span, setSpan] = useState(whole);
  const [pointed, setPointed] = useState<number | null>(null);
  const [dragFrom, setDragFrom] = useState<number | null>(null);
  const readout = useRef<HTMLDivElement>(null);
  const fingers = useRef(new Map<number, number>());
  const pinch = useRef<{ span: Span; apart: number; pivot: number } | null>(null);

  const daysOf = ([from, to]: Span): Span => [days[from] as number, days[to] as number];
  const within = (index: number) => Math.max(span[0], Math.min(span[1], index));
  const geometry = useGeometry(spec, series, daysOf(span), width);
  const cursor = within(pointed ?? span[1]);
  const cursorDay = days[cursor] as number;
  const isWhole = span[1] - span[0] === whole[1];
  const zoom = (factor: number) => setSpan(zoomed(span, factor, cursor, days.length));
  const indexAt = (clientX: number) =>
    within(nearest(days, geometry.dayAt(clientX - (box.current?.getBoundingClientRect().left ?? 0))));

  function pressed(event: PointerEvent) {
    setPointed(indexAt(event.clientX));
    if (event.pointerType === "mouse") {
      if (event.button !== 0) return;
      box.current?.setPointerCapture(event.pointerId);
      setDragFrom(indexAt(event.clientX));
      return;
    }
    const [a, b] = fingers.current.set(event.pointerId, event.clientX).values();
    if (a !== undefined && b !== undefined) {
      pinch.current = { span, apart: Math.abs(a - b) || 1, pivot: indexAt((a + b) / 2) };
    }
  }

  function moved(event: PointerEvent) {
    if (fingers.current.has(event.pointerId)) fingers.current.set(event.pointerId, event.clientX);
    const [a = 0, b = 0] = fingers.current.values();
    const start = pinch.current;
    if (start) setSpan(zoomed(start.span, start.apart / (Math.abs(a - b) || 1), start.pivot, days.length));
    else setPointed(indexAt(event.clientX));
  }

  function released(event: PointerEvent) {
    const end = indexAt(event.clientX);
    if (dragFrom !== null && Math.abs(end - dragFrom) >= 2) setSpan(ordered(dragFrom, end));
    setDragFrom(null);
    fingers.current.delete(event.pointerId);
    pinch.current = null;
  }

  function keyed(event: KeyboardEvent) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const page = Math.ceil((span[1] - span[0]) / 10);
    const moves: Record<string, number> = {
      ...{ ArrowLeft: -1, ArrowDown: -1, PageDown: -page, Home: -Infinity },
      ...{ ArrowRight: 1, ArrowUp: 1, PageUp: page, End: Infinity },
    };
    const factors: Record<string, number> = { "+": 0.5, "=": 0.5, "-": 2, "0": days.length };
    const [move, factor] = [moves[event.key], factors[event.key]];
    if (move) setPointed(within(cursor + move));
    if (factor) zoom(factor);
    if (move || factor) event.preventDefault();
  }

  const grain = useMemo(
    () => (days.length > 2 && days.every((each) => isoDay(each).endsWith("-01")) ? "month" : "day"),
    [days],
  );
  const day = (number: number) => formatDay(isoDay(number), language.value, grain);
  // The readout may wrap on one day and not the next, and the plot must not jump under the pointer.
  useLayoutEffect(() => {
    const element = readout.current;
    if (element) element.style.minHeight = pointed === null ? "" : `${element.getBoundingClientRect().height}px`;
  });

  const readings = series.map((each) => {
    const point = pointAt(each, cursorDay);
    // Markets close on different days, and a value is never shown under a day that is not its own.
    const own = point && point.day !== cursorDay ? ` (${day(point.day)})` : "";
    return { label: each.label, text: point ? valueLabel(point.value, spec, language.value) + own : "–" };
  });

  return (
    <>
      <div ref={readout} class="readout" aria-hidden="true">
        <time>{day(cursorDay)}</time>
        {readings.map(({ label, text }, index) => (
          <span key={index}>
            <i class={`swatch series-${index}`} />
            {label} <b>{text}</b>
          </span>
        ))}
      </div>
      <div
        ref={box}
        class="plot"
        role="slider"
        tabIndex={0}
        aria-label={spec.title}
        aria-describedby={help}
        aria-valuemin={span[0]}
        aria-valuemax={span[1]}
        aria-valuenow={cursor}
        aria-valuetext={[day(cursorDay), ...readings.map(({ label, text }) => `${label} ${text}`)].join(", ")}
        onPointerDown={pressed}
        onPointerMove={moved}
        onPointerUp={released}
        onPointerCancel={released}
        onPointerLeave={(event) => event.pointerType === "mouse" && setPointed(null)}
        onBlur={() => setPointed(null)}
        onDblClick={() => setSpan(whole)}
        onKeyDown={keyed}
      >
        {width > 0 && (
          <Plot
            {...{ spec, series, geometry }}
            cursor={cursorDay}
            pointing={pointed !== null}
            selection={dragFrom === null ? null : daysOf(ordered(dragFrom, cursor))}
          />
        )}
      </div>
      <p id={help} hidden>
        {t.keys}
      </p>
      <div class="zoom">
        <span class="zoom-hint">{t.hint}</span>
        <IconButton icon={ZoomIn} label={t.zoomIn} disabled={span[1] - span[0] <= 2} onClick={() => zoom(0.5)} />
        <IconButton icon={ZoomOut} label={t.zoomOut} disabled={isWhole} onClick={() => zoom(2)} />
        <IconButton icon={Maximize2} label={t.reset} disabled={isWhole} onClick={() => setSpan(whole)} />
      </div>
    </>
  );
}
