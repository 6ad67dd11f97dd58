/** How a status is shown: by a glyph and a word, so that it needs no colour. */
import "./status.css";

import type { Status } from "../api/types";
import { MEANINGS, STATUSES } from "./words";

// The same lines as the server draws in a diagram. Each starts from its own centre.
const GLYPHS: Record<Status, string> = {
  defeated: "m-3.5-3.5l7 7m0-7l-7 7",
  undermined: "m0-4.5v9m-4-4l4 4l4-4",
  in_doubt: "m-2.7-2.2a2.7 2.6 0 1 1 3.9 2.3q-1.2.6-1.2 1.6m0 2.8v.2",
  incomplete: "m-3.5 2.5h.2m3.3 0h.2m3.3 0h.2",
  supported: "m-4 .5l2.8 3l5.2-7",
};

interface Props {
  /** Null when the server could not say, which must not pass for good news. */
  status: Status | null;
  /** With `glyph`, the word is left to screen readers and the tooltip. */
  size?: "glyph" | "large";
  /** False for evidence, context and links, which nothing supports. */
  argued?: boolean;
}

export function StatusBadge({ status, size, argued = true }: Props) {
  if (!status) return <span className="badge">Status not known</span>;
  if (status === "supported" && !argued) return <span className="muted">Nothing against it</span>;
  const word = STATUSES[status];
  return (
    <span
      className={`status ${size ?? ""}`}
      data-status={status}
      title={`${word}. ${MEANINGS[status]}.`}
    >
      <svg viewBox="-6 -6 12 12" aria-hidden>
        <path d={`M0 0${GLYPHS[status]}`} />
      </svg>
      <span className={size === "glyph" ? "unseen" : undefined}>{word}</span>
    </span>
  );
}
