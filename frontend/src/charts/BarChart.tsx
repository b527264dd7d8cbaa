import type { ChartSpec } from "../api/types";
import { language } from "../state/preferences";
import { valueLabel } from "./scales";

/** Bars grow from zero, to the left if they are negative. */
export function BarChart({ spec }: { spec: ChartSpec }) {
  const bars = spec.bars.filter((bar) => Number.isFinite(bar.value));
  const low = Math.min(0, ...bars.map((bar) => bar.value));
  const range = Math.max(0, ...bars.map((bar) => bar.value)) - low || 1;
  const share = (length: number) => `${(100 * length) / range}%`;
  return (
    <ul class="bars" aria-label={spec.axis}>
      {bars.map(({ label, value }, index) => (
        <li key={index}>
          <span>{label}</span>
          <span class="track">
            <i class="zero" style={{ left: share(-low) }} />
            <i
              class={value < 0 ? "fill negative" : "fill"}
              style={{ left: share(Math.min(0, value) - low), width: share(Math.abs(value)) }}
            />
          </span>
          <b>{valueLabel(value, spec, language.value)}</b>
        </li>
      ))}
    </ul>
  );
}
