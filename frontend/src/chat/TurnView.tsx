import { CalendarClock, MousePointerClick } from "lucide-preact";
import type { Report } from "../api/types";
import { ChartCard } from "../charts/ChartCard";
import { day, words } from "../i18n";
import { languageOf, tagOf } from "../i18n/format";
import { Markdown } from "../markdown/Markdown";
import { unfinished } from "../markdown/parse";
import { askAfter, running } from "../state/chat";
import { desk } from "../state/desk";
import { openedFigure } from "../state/preferences";
import type { Turn } from "../state/turn";
import { Skeleton } from "../ui/Skeleton";
import { Trouble } from "../ui/Trouble";
import { Actions } from "./Actions";
import { Progress } from "./Progress";
import { Sources } from "./Sources";

const LONG_QUESTION = 140;

export function TurnView({ turn, last }: { turn: Turn; last: boolean }) {
  const t = words.value.turn;
  const [report, failure] = [turn.report.value, turn.failure.value];
  const question = turn.question || t.edited;
  const retry = () => (turn.storedAs ? turn.fetchReport() : askAfter(turn));
  return (
    <article class="turn" aria-busy={turn.live.value}>
      <h2
        class={question.length > LONG_QUESTION ? "question long" : "question"}
        lang={languageOf(question)}
        tabIndex={-1}
      >
        {question}
      </h2>
      <div class="turn-meta">
        <Badges turn={turn} />
        <Progress turn={turn} />
      </div>
      <Prose turn={turn} />
      {last && !openedFigure.value && report?.linked.includes("](#figure-") && (
        <p class="hint">
          <MousePointerClick />
          {t.hint}
        </p>
      )}
      {report && <Choices turn={turn} report={report} />}
      {turn.charts.value.map((chart, index) => (
        <ChartCard key={index} chart={chart} />
      ))}
      {failure && <Trouble failure={failure} retry={retry} />}
      {report && <Sources report={report} />}
      {report && <Actions turn={turn} report={report} />}
    </article>
  );
}

function Badges({ turn }: { turn: Turn }) {
  const t = words.value;
  const answer = turn.report.value?.answer;
  const asOf = answer?.as_of ?? turn.asOf;
  const stopped = turn.steps.value.some(({ step }) => step === "interrupted");
  const status = stopped ? t.turn.stopped : answer && answer.status !== "answered" && t.turn.statuses[answer.status];
  return (
    <>
      {status && <span class={`badge ${answer?.status ?? ""}`}>{status}</span>}
      {asOf && (
        <span class={asOf < (desk.value?.today ?? "") ? "as-of past" : "as-of"}>
          <CalendarClock />
          {t.asOf.on(day(asOf))}
        </span>
      )}
    </>
  );
}

function Prose({ turn }: { turn: Turn }) {
  const [report, live] = [turn.report.value, turn.live.value];
  const text = report ? report.linked : unfinished(turn.text.value);
  if (!text) return live ? <Skeleton /> : null;
  return (
    <div class={live ? "prose streaming" : "prose"} lang={report ? tagOf(report.language) : languageOf(text)}>
      <Markdown text={text} report={report} />
    </div>
  );
}

function Choices({ turn, report }: { turn: Turn; report: Report }) {
  if (!report.choices.length) return null;
  return (
    <ul class="choices" aria-label={words.value.turn.choices}>
      {report.choices.map(({ label, question }, index) => (
        <li key={index} lang={tagOf(report.language)}>
          <button
            type="button"
            class="button"
            disabled={Boolean(running.value)}
            onClick={() => askAfter(turn, question)}
          >
            {label}
          </button>
        </li>
      ))}
    </ul>
  );
}
