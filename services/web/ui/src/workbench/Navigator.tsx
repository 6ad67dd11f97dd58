import { keepPreviousData, useInfiniteQuery } from "@tanstack/react-query";
import { useRef, useState } from "react";
import { flushSync } from "react-dom";

import { elementsQuery, findingsQuery, termsQuery } from "../api/queries";
import { FindingList } from "../argument/FindingList";
import { counted } from "../argument/words";
import type { Boxes } from "../canvas/scene";
import { Options } from "../controls/Field";
import { Pages } from "../controls/Loading";
import { Segmented } from "../controls/Segmented";
import { useSettled } from "../controls/useSettled";
import { useWhenCurrent } from "../controls/useWhenCurrent";
import type { Editor } from "../editing/editor";
import { EvenSo } from "../status/CaseStatus";
import { FoundTerms, Glossary } from "./Glossary";
import { lineOf, Lines } from "./Lines";
import { ChangeOutline, Outline } from "./Outline";
import { useGo, useLens, usePlace } from "./place";
import { useShortcuts } from "./useShortcuts";

interface Props {
  editor: Editor;
  problems: number;
  /** What the canvas shows of the changes. */
  drawn: Boxes | null;
  hidden: boolean;
  onWanted: () => void;
}

export function Navigator({ editor, problems, drawn, hidden, onWanted }: Props) {
  const { view, term } = usePlace();
  const go = useGo();
  const [chosenTab, setTab] = useState<"outline" | "findings" | "terms">("outline");
  const tab = term ? "terms" : chosenTab;
  const [words, setWords] = useState("");
  const query = useSettled(words.trim());
  const lens = useLens();
  const sought = { enabled: query !== "", placeholderData: keepPreviousData };
  const found = useInfiniteQuery({ ...elementsQuery(lens, { query }), ...sought });
  const terms = useInfiniteQuery({ ...termsQuery(lens, query), ...sought });
  const isBehind = query !== "" && (found.isPlaceholderData || found.isPending);
  const current = query === words.trim() && !isBehind;
  const whenCurrent = useWhenCurrent(current);
  const field = useRef<HTMLInputElement>(null);
  const body = useRef<HTMLDivElement>(null);
  const search = () => {
    flushSync(onWanted);
    field.current?.focus();
    field.current?.select();
  };
  useShortcuts([{ shortcut: "/", run: search }]);

  return (
    <aside className="navigator" aria-label="Navigator" hidden={hidden}>
      <div className="navigator-head">
        <input
          ref={field}
          type="search"
          aria-label="Search the argument"
          placeholder="Search (press /)"
          maxLength={2000}
          value={words}
          onChange={(event) => {
            setWords(event.target.value);
            if (term) go({ term: null });
          }}
          onKeyDown={(event) => {
            if (event.key !== "ArrowDown" && event.key !== "Enter") return;
            event.preventDefault();
            whenCurrent(() => {
              const first = body.current?.querySelector<HTMLElement>("button.line");
              first?.focus();
              if (event.key !== "Enter" || !first) return;
              first.click();
              document.querySelector<HTMLElement>("[data-home]")?.focus();
            });
          }}
        />
        <Segmented
          label="List"
          value={tab}
          onChange={(chosen) => {
            setTab(chosen);
            setWords("");
            if (term) go({ term: null });
          }}
          options={[
            { value: "outline", label: "Outline" },
            {
              value: "findings",
              label: (
                <>
                  Findings{" "}
                  {problems > 0 && (
                    <span className="count problem" title={counted(problems, "problem")}>
                      {problems}
                    </span>
                  )}
                </>
              ),
            },
            { value: "terms", label: "Terms" },
          ]}
        />
      </div>
      <div className="panel-body" ref={body} aria-busy={!current}>
        {query && !term ? (
          <>
            <Pages read={found} empty={`No element holds every word of “${query}”.`}>
              {(elements, total) => (
                <>
                  <p className="panel-note" role="status">
                    {counted(total, "match", "matches")}
                  </p>
                  <Lines lines={elements.map(lineOf)} />
                </>
              )}
            </Pages>
            <FoundTerms terms={terms.data?.pages[0]?.items ?? []} />
          </>
        ) : tab === "outline" ? (
          view === "changes" ? (
            <ChangeOutline drawn={drawn} />
          ) : (
            <Outline editor={editor} />
          )
        ) : tab === "findings" ? (
          <Findings />
        ) : (
          <Glossary editor={editor} />
        )}
      </div>
    </aside>
  );
}

const FILTERS = {
  all: {},
  problems: { severity: "problem" },
  new: { new: true },
  open: { waived: false },
  waived: { waived: true },
} as const;
const FILTER_LABELS = {
  all: "All findings",
  problems: "Problems only",
  new: "New in the draft",
  open: "Not waived",
  waived: "Waived",
};

function Findings() {
  const [filter, setFilter] = useState<keyof typeof FILTERS>("all");
  const lens = useLens();
  const findings = useInfiniteQuery(findingsQuery(lens, FILTERS[filter]));
  const checks = counted(findings.data?.pages[0]?.checks_run.length ?? 0, "check");
  return (
    <>
      <div className="panel-note">
        <select
          aria-label="Which findings"
          value={filter}
          onChange={({ target }) => setFilter(target.value as typeof filter)}
        >
          <Options labels={FILTER_LABELS} />
        </select>
      </div>
      <Pages
        read={findings}
        empty={
          <>
            None, from {checks}. They read form and wording, and cannot tell whether the argument is
            sound. <EvenSo view={lens.view === "accepted" ? "accepted" : "working"} />
          </>
        }
      >
        {(items) => <FindingList findings={items} linked markNew waivable />}
      </Pages>
    </>
  );
}
