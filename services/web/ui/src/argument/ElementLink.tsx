import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Link } from "react-router";

import { nameQuery } from "../api/queries";
import type { Selection } from "../api/types";
import { useOpenCase } from "../cases/openCase";
import { Gradually } from "../controls/Loading";
import { useAddressOf, useLens } from "../workbench/place";

/** Leads to an element or link on the canvas. */
export function CanvasLink(props: { to: Selection; className?: string; children: ReactNode }) {
  const addressOf = useAddressOf();
  return (
    <Link to={addressOf(props.to)} className={props.className}>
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
  const name = useQuery(nameQuery({ caseId: kase.id, view: useLens().view }, id));
  // An old version may name what exists no longer.
  if (name.error) return <span className="chip">{id}</span>;
  return (
    <CanvasLink to={{ id, kind: "element" }} className="chip">
      {name.data === "" ? id : (name.data ?? "…")}
    </CanvasLink>
  );
}
