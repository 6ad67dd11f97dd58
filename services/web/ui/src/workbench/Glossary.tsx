import { useInfiniteQuery } from "@tanstack/react-query";
import { Pencil, Plus, TextCursorInput, Trash2 } from "lucide-react";
import { useEffect } from "react";

import type { Schemas } from "../api/client";
import { termsQuery } from "../api/queries";
import { MarkBadge } from "../argument/Badges";
import { Button } from "../controls/Button";
import { Pages } from "../controls/Loading";
import type { Editor } from "../editing/editor";
import { AddTerm, RemoveTerm, RewordTerm } from "../editing/Terms";
import { useGo, useLens, usePlace } from "./place";

export function Glossary({ editor }: { editor: Editor }) {
  const terms = useInfiniteQuery(termsQuery(useLens()));
  const soughtId = usePlace().term;
  const sought = terms.data?.pages.flatMap(({ items }) => items).find(({ id }) => id === soughtId);
  const { hasNextPage, isFetching, isError, fetchNextPage } = terms;
  const lookFurther = soughtId !== null && !sought && hasNextPage && !isFetching && !isError;
  useEffect(() => {
    if (lookFurther) void fetchNextPage();
  }, [lookFurther, fetchNextPage]);
  return (
    <>
      <div className="panel-note">
        <Button
          reason={editor.reason}
          onClick={() => void editor.ask((close) => <AddTerm editor={editor} onClose={close} />)}
        >
          <Plus /> Define a term
        </Button>
      </div>
      <Pages
        read={terms}
        empty="No terms are defined. A term’s meaning is shown with every element that uses it."
      >
        {(items) => (
          <ul className="glossary">
            {items.map((term) => (
              <Definition key={term.id} term={term} editor={editor} sought={sought} />
            ))}
          </ul>
        )}
      </Pages>
    </>
  );
}

type Term = Schemas["TermView"];

export function FoundTerms({ terms }: { terms: Term[] }) {
  const go = useGo();
  if (!terms.length) return null;
  return (
    <section aria-label="Terms found">
      <p className="panel-note">In the glossary</p>
      {terms.map(({ id, name, text }) => (
        <button key={id} type="button" className="line" onClick={() => go({ term: id })}>
          <span className="line-text">
            <b>{name} </b>
            <bdi>{text}</bdi>
          </span>
        </button>
      ))}
    </section>
  );
}

const reveal = (item: HTMLElement | null) => item?.scrollIntoView({ block: "nearest" });

function Definition({ term, editor, sought }: { term: Term; editor: Editor; sought?: Term }) {
  // A word may be defined twice, and then both are what the person came for.
  const marked = term.name.toLowerCase() === sought?.name.toLowerCase();
  const tool = (verb: string, Icon: typeof Pencil, field?: "name" | "text") => (
    <Button
      look="quiet"
      aria-label={`${verb} ${term.name}`}
      reason={editor.reason}
      onClick={() =>
        void editor.ask((close) => {
          const props = { editor, term, onClose: close };
          return field ? <RewordTerm {...props} field={field} /> : <RemoveTerm {...props} />;
        })
      }
    >
      <Icon />
    </Button>
  );
  return (
    <li aria-current={marked} ref={term === sought ? reveal : undefined}>
      <div className="row compact">
        <b>{term.name}</b>
        <MarkBadge mark={term.change} compact />
        {term.change !== "removed" && (
          <span className="tools">
            {tool("Reword", Pencil, "text")}
            {tool("Rename", TextCursorInput, "name")}
            {tool("Remove", Trash2)}
          </span>
        )}
      </div>
      <p className="prose muted" dir="auto">
        {term.text}
      </p>
    </li>
  );
}
