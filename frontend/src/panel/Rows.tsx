import { Download } from "lucide-preact";
import { useMemo, useState } from "preact/hooks";
import type { RowsRead } from "../api/types";
import { day, named, words } from "../i18n";
import { formatNumber, placesFor } from "../i18n/format";
import { DataTable } from "../ui/DataTable";
import { downloadCsv } from "../ui/files";
import { IconButton } from "../ui/IconButton";
import { WebLink } from "../ui/WebLink";

const ENDS = 3;

/** The rows that a figure read, and where they came from. */
export function Rows({ read }: { read: RowsRead }) {
  const t = words.value.figure;
  const { source, symbol, columns, rows, sha256 } = read;
  const [all, setAll] = useState(rows.length <= 3 * ENDS);
  const places = useMemo(
    () => columns.map((_, at) => placesFor(rows.map((row) => row[at]).filter((cell) => typeof cell === "number"))),
    [read],
  );
  const format = (value: number, column: number) =>
    /year|^fy$/.test(columns[column] ?? "") && !places[column] ? String(value) : formatNumber(value, places[column]);
  return (
    <div class="rows card">
      <div class="rows-head">
        <div>
          <b>
            <WebLink url={source.url}>{source.title}</WebLink>
          </b>
          <small>{[symbol, t.rows(rows.length), source.date && day(source.date)].filter(Boolean).join(" · ")}</small>
        </div>
        <IconButton
          icon={Download}
          label={t.csv}
          onClick={() => downloadCsv([columns, ...rows], `${symbol || source.title} rows`)}
        />
      </div>
      <DataTable
        label={source.title}
        headings={columns.map((column) => named(t.columns, column))}
        rows={rows}
        format={format}
        ends={all ? undefined : ENDS}
      />
      <div class="rows-foot">
        {!all && (
          <button type="button" class="quiet" onClick={() => setAll(true)}>
            {t.showAll(rows.length)}
          </button>
        )}
        {sha256 && <code title={`${t.hash}: ${sha256}`}>sha256 {sha256.slice(0, 10)}</code>}
      </div>
    </div>
  );
}
