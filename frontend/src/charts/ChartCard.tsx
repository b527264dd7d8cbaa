import { Download, FileSpreadsheet, Image, Table2 } from "lucide-preact";
import { useMemo, useState } from "preact/hooks";
import type { Chart, ChartSpec } from "../api/types";
import { day, words } from "../i18n";
import { language } from "../state/preferences";
import { DataTable } from "../ui/DataTable";
import { download, downloadCsv, fileName } from "../ui/files";
import { IconButton } from "../ui/IconButton";
import { Menu } from "../ui/Popover";
import { BarChart } from "./BarChart";
import { LineChart } from "./LineChart";
import { valueLabel } from "./scales";
import { chartRows } from "./series";

export function ChartCard({ chart }: { chart: Chart }) {
  const t = words.value.chart;
  const { spec, title, path } = chart;
  const [asTable, setAsTable] = useState(false);
  const rows = useMemo(() => chartRows(spec), [spec]);
  const headings = spec.bars.length ? [t.name, spec.axis] : [t.date, ...spec.lines.map((line) => line.label)];
  const downloads = [
    ...(path ? [{ icon: Image, label: t.png, run: () => download(path, fileName(title, "png")) }] : []),
    { icon: FileSpreadsheet, label: t.csv, run: () => downloadCsv([headings, ...rows], title) },
  ];
  return (
    <figure class="chart">
      <figcaption>
        <strong>{title}</strong>
        <span>{spec.kind === "code" ? t.drawn : spec.subtitle || spec.axis}</span>
      </figcaption>
      <div class="chart-tools">
        <IconButton icon={Table2} label={t.table} pressed={asTable} onClick={() => setAsTable(!asTable)} />
        <Menu class="icon-button" label={t.download} face={<Download />} items={downloads} width={200} />
      </div>
      {asTable ? (
        <DataTable
          label={title}
          headings={headings}
          rows={rows}
          format={(value) => valueLabel(value, spec, language.value)}
        />
      ) : (
        <Drawing chart={chart} />
      )}
      <p class="chart-source">
        {t.source(spec.source)} · <span>{words.value.asOf.on(day(spec.as_of))}</span>
      </p>
    </figure>
  );
}

const hasPoints = (spec: ChartSpec) => spec.lines.some((line) => line.values.some(Number.isFinite));

function Drawing({ chart: { spec, path, title } }: { chart: Chart }) {
  if (spec.kind === "bars") return <BarChart spec={spec} />;
  return spec.kind !== "code" && hasPoints(spec) ? <LineChart spec={spec} /> : <img src={path} alt={title} />;
}
