import { keepPreviousData, useInfiniteQuery } from "@tanstack/react-query";
import { useId, useRef, useState } from "react";

import type { Schemas } from "../api/client";
import { elementsQuery } from "../api/queries";
import type { Lens } from "../api/types";
import { ElementLine } from "../argument/ElementLine";
import { Field } from "../controls/Field";
import { Pages } from "../controls/Loading";
import { useSettled } from "../controls/useSettled";
import { useWhenCurrent } from "../controls/useWhenCurrent";

export type Picked = Schemas["ElementView"];

interface Props {
  label: string;
  lens: Lens;
  /** Which elements are offered. */
  offer: (element: Picked) => boolean;
  picked: Picked | undefined;
  onPick: (element: Picked | undefined) => void;
}

export function ElementPicker({ label, lens, offer, picked, onPick }: Props) {
  const [words, setWords] = useState("");
  const query = useSettled(words.trim());
  const found = useInfiniteQuery({
    ...elementsQuery(lens, { query: query || undefined }),
    placeholderData: keepPreviousData,
  });
  const current = query === words.trim() && !found.isPlaceholderData && !found.isPending;
  const whenCurrent = useWhenCurrent(current);
  const list = useRef<HTMLDivElement>(null);
  const name = useId();
  return (
    <>
      <Field label={label}>
        <input
          type="search"
          placeholder="Search by name or wording"
          value={words}
          data-autofocus
          onChange={(event) => {
            setWords(event.target.value);
            // What is picked must be in sight.
            onPick(undefined);
          }}
          onKeyDown={(event) => {
            if (event.key !== "ArrowDown") return;
            event.preventDefault();
            whenCurrent(() => {
              const first = list.current?.querySelector("input");
              first?.focus();
              first?.click();
            });
          }}
        />
      </Field>
      <div
        className="picker"
        ref={list}
        role="radiogroup"
        aria-label="Elements"
        aria-busy={!current}
      >
        <Pages read={found} empty="Nothing holds those words.">
          {(elements) => {
            const offered = elements.filter(offer);
            if (!offered.length) return <p className="nothing">None of these can go there.</p>;
            return offered.map((element) => (
              <label key={element.id} className="line">
                <input
                  type="radio"
                  name={name}
                  disabled={!current}
                  checked={element.id === picked?.id}
                  onChange={() => onPick(element)}
                />
                <ElementLine element={element} />
              </label>
            ));
          }}
        </Pages>
      </div>
    </>
  );
}
