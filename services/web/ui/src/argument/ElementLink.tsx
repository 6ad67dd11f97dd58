import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Link } from "react-router";

import { landmarkQuery } from "../api/queries";
import type { Selection } from "../api/types";
import { useOpenCase } from "../cases/openCase";
import { Gradually } from "../controls/Loading";
import { useAddressOf, useLens } from "../workbench/place";
import { isLinkId } from "./naming";

/** Leads to an element or link on the canvas. */
export function CanvasLink(props: { to: Selection; className?: string; children: ReactNode }) {
  const addressOf = useAddressOf();
  return (
    <Link to={addressOf({ selection: props.to })} className={props.className}>
      {props.children}
    </Link>
  );
}

export function ElementNames({ ids }: { ids: string[] }) {
  return (
    <span className="names">
      <Gradually items={ids} step={8}>
        {(shown) => shown.map((id) => <ElementName key={id} id={id} />)}
      </Gradually>
    </span>
  );
}

export function ElementName({ id }: { id: string }) {
  const { kase } = useOpenCase();
  const kind = isLinkId(id) ? "link" : "element";
  const lens = { caseId: kase.id, view: useLens().view };
  const found = useQuery({ ...landmarkQuery(lens, id), enabled: kind === "element" });
  // An old version may name what exists no longer.
  if (found.error) return <span className="chip">{id}</span>;
  return (
    <CanvasLink to={{ id, kind }} className="chip">
      {kind === "link" ? "The link" : found.data ? found.data.name || id : "…"}
    </CanvasLink>
  );
}

export function TermLink(props: { id: string; className?: string }) {
  const addressOf = useAddressOf();
  return (
    <Link to={addressOf({ term: props.id })} className={props.className}>
      Show in the glossary
    </Link>
  );
}
