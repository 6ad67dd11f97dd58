/** Fetches frames, and puts each on the canvas without disturbing what the person looks at. */
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useViewportStore } from "@xyflow/react";
import { useEffect, useEffectEvent, useRef, useState } from "react";

import { answer, api, refusedWith } from "../api/client";
import { useCamera } from "./camera";
import { queryOf, revealing, UNTOUCHED, type Opening } from "./opening";
import type { CanvasProps } from "./props";
import { anchored, BLANK, rectOf, sceneOf, type Frame, type Scene } from "./scene";

interface Fetched {
  frame: Frame;
  /** What is drawn: the whole or a subtree, all of it or its changes. Each has its own opening. */
  subject: string;
  view: CanvasProps["view"];
  language: CanvasProps["language"];
  opening: Opening;
}

interface Shown extends Fetched {
  scene: Scene;
  /** Counts the frames that had nothing to be anchored to. */
  starts: number;
}

function useFrame(props: CanvasProps, subject: string, opening: Opening) {
  const { caseId, view, focusId, language } = props;
  // The depth that the server chose at first is kept, so that no level closes as the case grows.
  const depths = useRef(new Map<string, number>());
  const [revision, setRevision] = useState(props.revision);
  const query = {
    view: view === "accepted" ? ("accepted" as const) : ("presentation" as const),
    changes_only: view === "changes",
    focus: focusId ?? undefined,
    language: language ?? undefined,
    ...queryOf(opening),
  };
  const read = useQuery({
    queryKey: ["diagram", caseId, revision, props.rejudgings, query, opening.depth],
    queryFn: async ({ signal }): Promise<Fetched> => {
      const depth = opening.depth ?? depths.current.get(subject);
      const params = { path: { case_id: caseId }, query: { ...query, depth } };
      const frame = await answer(api.GET("/api/v1/cases/{case_id}/diagram", { params, signal }));
      if (opening.depth === null) depths.current.set(subject, frame.depth);
      return { frame, subject, view, language, opening };
    },
    placeholderData: keepPreviousData,
    structuralSharing: false,
    gcTime: 0,
    staleTime: Infinity,
    refetchInterval: ({ state }) => (refusedWith(state.error, "unavailable") ? 3_000 : false),
  });
  // A frame on its way is let arrive, or a busy draft would never be drawn at all.
  if (revision !== props.revision && !read.isFetching) setRevision(props.revision);
  return read;
}

export function useScene(props: CanvasProps) {
  const { view, focusId, selectedId } = props;
  const camera = useCamera();
  const measured = useViewportStore((state) => state.width > 0);
  const subject = `${view === "changes" ? view : "all"} ${focusId ?? ""}`;
  const [openings, setOpenings] = useState<Record<string, Opening>>({});
  const opening = openings[subject] ?? UNTOUCHED;
  const setOpening = (next: Opening) => setOpenings({ ...openings, [subject]: next });
  const read = useFrame(props, subject, opening);

  const [shown, setShown] = useState<Shown | null>(null);
  if (read.data && read.data.frame !== shown?.frame) {
    const { frame } = read.data;
    const touched = read.data.opening === shown?.opening ? null : read.data.opening.touched;
    const kept =
      shown?.subject === read.data.subject &&
      anchored(shown.scene, frame, camera.view(), [touched, selectedId]);
    const starts = (shown?.starts ?? 0) + (kept ? 0 : 1);
    setShown({ ...read.data, scene: kept || sceneOf(frame), starts });
  }
  const current =
    shown?.view === view && shown.subject === subject && shown.language === props.language;

  // A new selection is sought until a frame holds it, or one that was asked to reveal it does not.
  const { rewordingId } = props.editing;
  const [search, setSearch] = useState({ id: selectedId, rewordingId, over: false, count: 0 });
  if (search.id !== selectedId || (rewordingId && search.rewordingId !== rewordingId)) {
    setSearch({ id: selectedId, rewordingId, over: false, count: search.count + 1 });
  } else if (selectedId && !search.over) {
    if (current && rectOf(shown.scene, selectedId)) setSearch({ ...search, over: true });
    else if (!opening.revealed.includes(selectedId)) setOpening(revealing(opening, selectedId));
    else if (current && shown.opening === opening && !focusId) setSearch({ ...search, over: true });
  } else if (search.rewordingId !== rewordingId) {
    setSearch({ ...search, rewordingId });
  }
  const missed = current && shown.opening === opening && !read.isFetching && !search.over;
  const outsideFocus = (missed && selectedId !== null) || refusedWith(read.error, "not-found");

  const open = useEffectEvent(() => shown && camera.open(shown.scene));
  useEffect(() => {
    if (measured) open();
  }, [measured, shown?.starts]);

  const show = useEffectEvent(() => {
    const rect = shown && rectOf(shown.scene, selectedId);
    if (rect) camera.show(rect);
  });
  useEffect(() => {
    if (measured && search.over) show();
  }, [measured, search.count, search.over, shown?.starts]);

  const leaveFocus = useEffectEvent(() => props.onFocus(null));
  useEffect(() => {
    if (outsideFocus && focusId) leaveFocus();
  }, [outsideFocus, focusId]);

  const report = useEffectEvent((revision: number) => props.onFrame?.(revision));
  const revision = shown?.frame.working_revision;
  useEffect(() => {
    if (revision !== undefined) report(revision);
  }, [revision]);

  const { onBoxes } = props;
  const boxes = current && !read.error ? shown.scene.boxes : null;
  useEffect(() => onBoxes?.(boxes), [onBoxes, boxes]);

  return {
    // After a failure, the last view's content must not pass for this one's.
    scene: shown && (current || !read.error) ? shown.scene : BLANK,
    current,
    read,
    opening,
    setOpening,
  };
}
