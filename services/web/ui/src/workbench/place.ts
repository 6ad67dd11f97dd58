/** Where in the argument the person is. It lives in the address, so any of it can be linked to. */
import { useCallback, useMemo } from "react";
import { useMatch, useNavigate, useSearchParams } from "react-router";

import type { Lens, Selection } from "../api/types";
import { useOpenCase } from "../cases/openCase";
import { lacking } from "../cases/roles";

const VIEWS = ["working", "accepted", "changes"] as const;
export type View = (typeof VIEWS)[number];

export interface Place {
  view: View;
  selection: Selection | null;
  focus: string | null;
  language: string | null;
  /** The term that the glossary is open at. */
  term: string | null;
}

export function selectionIn(query: URLSearchParams): Selection | null {
  const kind = (["element", "link"] as const).find((each) => query.get(each));
  return kind ? { id: query.get(kind) ?? "", kind } : null;
}

export function usePlace(): Place {
  const { kase, target, applied } = useOpenCase();
  const drafted = applied.length > 0;
  const [query] = useSearchParams();
  const onCanvas = useMatch("/cases/:caseId") !== null;
  const assessor = lacking(kase, "viewer") !== null;
  return useMemo(() => {
    // The other pages speak of the draft, so that is where their links lead, if there is one.
    const usual = onCanvas || !drafted ? target : "working";
    return {
      view: assessor ? "accepted" : (VIEWS.find((view) => view === query.get("view")) ?? usual),
      selection: selectionIn(query),
      focus: query.get("focus"),
      language: query.get("language"),
      term: query.get("term"),
    };
  }, [query, onCanvas, drafted, target, assessor]);
}

/** The draft is read with its tombstones, so that what it removes can be inspected too. */
export function useLens(): Lens {
  const caseId = useOpenCase().kase.id;
  const { view, language } = usePlace();
  return useMemo(
    () => ({
      caseId,
      view: view === "accepted" ? "accepted" : "presentation",
      language: language ?? undefined,
    }),
    [caseId, view, language],
  );
}

function queryAfter(from: string, { selection, ...rest }: Partial<Place>): string {
  const query = new URLSearchParams(from);
  const changes: Record<string, string | null> = { ...rest };
  if (selection !== undefined) Object.assign(changes, { element: null, link: null });
  if (selection) changes[selection.kind] = selection.id;
  for (const [name, value] of Object.entries(changes)) {
    if (value) query.set(name, value);
    else query.delete(name);
  }
  return `?${query.toString()}`;
}

/** Changes part of the place. It reads the address when called, so an edit may call it late. */
export function useGo(): (change: Partial<Place>) => void {
  const navigate = useNavigate();
  const canvas = `/cases/${useOpenCase().kase.id}`;
  return useCallback(
    (change) => {
      if (location.pathname.replace(/\/$/, "") !== canvas) return;
      void navigate({ search: queryAfter(location.search, change) }, { replace: true });
    },
    [navigate, canvas],
  );
}

export function useAddressOf(): (to: Partial<Place>) => string {
  const { kase } = useOpenCase();
  const { view, language, selection } = usePlace();
  return (to) => `/cases/${kase.id}${queryAfter("", { view, language, selection, ...to })}`;
}
