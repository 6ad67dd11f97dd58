import "./impact.css";

import type { ReactNode } from "react";

import type { Schemas } from "../api/client";
import { CanvasLink, TermLink } from "../argument/ElementLink";
import { withoutDigest, withoutIds } from "../argument/naming";
import { Path } from "../argument/Path";
import { Gradually } from "../controls/Loading";
import { CAUSES, claimName, type Suspect } from "./suspects";

interface Props {
  suspect: Suspect;
  /** Whether what it names can be found on the canvas. */
  linked?: boolean;
}

export function Claim({ suspect, linked, children }: Props & { children?: ReactNode }) {
  const name = <b>{claimName(suspect)}</b>;
  return (
    <p>
      {linked ? (
        <CanvasLink to={{ id: suspect.element, kind: "element" }}>{name}</CanvasLink>
      ) : (
        name
      )}{" "}
      {suspect.text !== suspect.name && <bdi>{suspect.text}</bdi>} {children}
    </p>
  );
}

/** With `step`, the rest wait behind a button. */
export function Reasons({ suspect, linked, step = Infinity }: Props & { step?: number }) {
  return (
    <>
      <Gradually items={suspect.reasons} step={step}>
        {(shown) => (
          <ul className="reasons">
            {shown.map((reason, index) => (
              <li key={index}>
                <p>
                  <b>{CAUSES[reason.cause]}</b>
                  {reason.version && <span className="muted"> in version {reason.version}</span>}
                </p>
                <p dir="auto">{withoutDigest(withoutIds(reason.detail, reason.path))}</p>
                {linked && <Way reason={reason} />}
              </li>
            ))}
          </ul>
        )}
      </Gradually>
      {suspect.more && <p className="muted">It has more causes than are listed here.</p>}
    </>
  );
}

function Way({ reason: { cause, path, subject } }: { reason: Schemas["Reason"] }) {
  // Neither what was removed nor a term is on the canvas, so the path ends a step before.
  const isTerm = cause === "term-changed";
  return (
    <Path ids={cause === "removed" || isTerm ? path.slice(0, -1) : path}>
      {isTerm && <TermLink id={subject} />}
    </Path>
  );
}
