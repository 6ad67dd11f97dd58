import type { KeyboardEvent, ReactNode } from "react";

import type { Selection } from "../api/types";
import { ElementLine, type Listed } from "../argument/ElementLine";
import { useGo, usePlace } from "./place";

interface Line {
  key: string;
  selection: Selection | null;
  content: ReactNode;
}

export const lineOf = (element: Listed): Line => ({
  key: element.id,
  selection: { id: element.id, kind: "element" },
  content: <ElementLine element={element} />,
});

/** A list of things to select. It is one stop for the Tab key, and the arrow keys walk it. */
export function Lines({ lines }: { lines: Line[] }) {
  const selectedId = usePlace().selection?.id;
  const go = useGo();
  const current = lines.findIndex(({ selection }) => selection && selection.id === selectedId);
  const stop = current >= 0 ? current : lines.findIndex(({ selection }) => selection);
  return (
    <ul className="lines" onKeyDown={walk}>
      {lines.map(({ key, selection, content }, index) => (
        <li key={key}>
          {selection ? (
            <button
              type="button"
              className="line"
              tabIndex={index === stop ? 0 : -1}
              aria-current={index === current}
              onClick={() => go({ selection })}
            >
              {content}
            </button>
          ) : (
            <div className="line">{content}</div>
          )}
        </li>
      ))}
    </ul>
  );
}

function walk(event: KeyboardEvent<HTMLElement>) {
  const buttons = [...event.currentTarget.querySelectorAll("button")];
  const at = buttons.indexOf(event.target as HTMLButtonElement);
  const to = { ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: buttons.length - 1 }[event.key];
  if (to === undefined) return;
  event.preventDefault();
  buttons[to]?.focus();
}
