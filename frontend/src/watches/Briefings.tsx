import { ArrowRight, Info, Newspaper, Trash2 } from "lucide-preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { api } from "../api/client";
import type { BriefingItem } from "../api/types";
import { day, words } from "../i18n";
import { languageOf, tagOf } from "../i18n/format";
import { Markdown } from "../markdown/Markdown";
import { loadDesk } from "../state/desk";
import { notifyFailure } from "../state/notices";
import { sessionLink } from "../state/route";
import { loadSessions } from "../state/sessions";
import { Fold } from "../ui/Fold";
import { FormDialog } from "../ui/forms";
import { useLoaded } from "../ui/hooks";
import { IconButton } from "../ui/IconButton";
import { Paged } from "../ui/Paged";
import { Pager, Pending } from "../ui/Section";

const PAGE = 5;
const BADGES = { met: "read", changed: "clarify", first: "", problem: "partial" };

/** Those shown are marked as read, and say "New" until the reader leaves. A new `version` loads them again. */
export function Briefings({ version }: { version: string }) {
  const t = words.value.watches;
  const [page, setPage] = useState(0);
  const [doomed, setDoomed] = useState("");
  const fresh = useRef(new Set<string>()).current;
  const { data, ...loading } = useLoaded("briefings", () => api.briefings(PAGE + 1, page * PAGE), `${page} ${version}`);
  const shown = data?.slice(0, PAGE) ?? [];
  useEffect(() => {
    if (data && !data.length) setPage(0);
    const unread = shown.filter(({ id, is_read }) => !is_read && !fresh.has(id));
    if (!unread.length) return;
    for (const { id } of unread) fresh.add(id);
    Promise.all(unread.map(({ id }) => api.markRead(id))).then(loadDesk, notifyFailure);
    loadSessions();
  }, [data]);
  if (!data) return <Pending {...loading} />;
  if (!data.length) return <p class="empty card">{t.noBriefings}</p>;
  return (
    <>
      {shown.map(({ id, as_of, items, is_read }) => (
        <div key={id} class="card briefing">
          <div class="briefing-head">
            <h3>{day(as_of)}</h3>
            {(!is_read || fresh.has(id)) && <span class="count">{t.new}</span>}
            <IconButton icon={Trash2} label={t.deleteBriefing(day(as_of))} onClick={() => setDoomed(id)} />
          </div>
          {items.map((item, index) => (
            <Item key={index} item={item} />
          ))}
        </div>
      ))}
      <Pager page={page} more={data.length > PAGE} onPage={setPage} />
      {doomed && (
        <FormDialog
          label={t.deleteTitle}
          action={words.value.nav.delete}
          danger
          send={() => api.deleteBriefing(doomed).then(loading.reload)}
          onClose={() => setDoomed("")}
        >
          <p>{t.deleteBody}</p>
        </FormDialog>
      )}
    </>
  );
}

function Item({ item }: { item: BriefingItem }) {
  const { title, kind, changes, articles, markdown, session_id, language } = item;
  const t = words.value.watches;
  const answer = (
    <div class="prose" lang={tagOf(language)}>
      <Markdown text={markdown} report={null} />
    </div>
  );
  return (
    <div class="briefed">
      <div class="outcome-head">
        <h4 lang={languageOf(title)}>{title}</h4>
        <span class={`badge ${BADGES[kind]}`}>{t.outcomes[kind]}</span>
      </div>
      {changes.length > 0 && (
        <Paged items={changes} size={5}>
          {(shown) => (
            <dl class="changes" lang={tagOf(language)}>
              {shown.map(({ label, text, was }, index) => (
                <div key={index}>
                  <dt>{label}</dt>
                  <dd>
                    <b>{text}</b>
                    {was && <small>{words.value.plan.was(was)}</small>}
                  </dd>
                </div>
              ))}
            </dl>
          )}
        </Paged>
      )}
      {articles.map((article, index) => (
        <p key={index} class="hint" lang={languageOf(article)}>
          <Newspaper />
          {article}
        </p>
      ))}
      {item.is_partial && (
        <p class="note">
          <Info />
          {t.partial}
        </p>
      )}
      <div class="briefed-foot">
        {" "}
        <Fold summary={t.wholeAnswer} open={!changes.length && !articles.length}>
          {answer}
        </Fold>
        {session_id && (
          <a class="quiet" href={sessionLink(session_id)}>
            {t.open}
            <ArrowRight />
          </a>
        )}
      </div>
    </div>
  );
}
