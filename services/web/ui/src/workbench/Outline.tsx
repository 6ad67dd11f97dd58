import { useInfiniteQuery, useQuery } from "@tanstack/react-query";
import { Pencil, Trash2 } from "lucide-react";

import type { Schemas } from "../api/client";
import { changesQuery, elementsQuery, modulesQuery } from "../api/queries";
import { MarkBadge } from "../argument/Badges";
import { ChangeHeading, selectionOf } from "../argument/ChangeList";
import { latestSide } from "../argument/facts";
import type { Boxes } from "../canvas/scene";
import { Button } from "../controls/Button";
import { Disclosure } from "../controls/Disclosure";
import { Gradually, Loaded, Pages } from "../controls/Loading";
import type { Editor } from "../editing/editor";
import { moduleName, RemoveModule, RenameModule } from "../editing/Modules";
import { lineOf, Lines } from "./Lines";
import { useLens } from "./place";

type Module = Schemas["CountedModule"];

export function Outline({ editor }: { editor: Editor }) {
  const modules = useQuery(modulesQuery(useLens()));
  return (
    <Loaded read={modules}>
      {(all) => {
        if (!all.length) return <p className="nothing">No elements yet.</p>;
        const first = all.find((module) => module.element_count > 0) ?? all[0];
        return (
          <Gradually items={all} step={100}>
            {(shown) =>
              shown.map((module) => (
                <div key={module.id} className="module">
                  <Disclosure
                    startsOpen={module === first}
                    summary={
                      <ModuleLine
                        module={module}
                        within={all.find(({ id }) => id === module.parent)}
                      />
                    }
                  >
                    <Elements module={module} />
                  </Disclosure>
                  {!editor.reason && module.change !== "removed" && (
                    <ModuleTools editor={editor} module={module} />
                  )}
                </div>
              ))
            }
          </Gradually>
        );
      }}
    </Loaded>
  );
}

function ModuleLine({ module, within }: { module: Module; within?: Module }) {
  const name = moduleName(module);
  return (
    <>
      <span className="clipped" title={within?.name ? `${name}, in ${within.name}` : name}>
        {name}
      </span>
      <MarkBadge mark={module.change} compact />
      <span className="count">{module.element_count.toLocaleString()}</span>
    </>
  );
}

function ModuleTools({ editor, module }: { editor: Editor; module: Module }) {
  const tool = (
    verb: string,
    Icon: typeof Pencil,
    Dialog: typeof RenameModule,
    reason?: string,
  ) => (
    <Button
      look="quiet"
      aria-label={`${verb} the module ${moduleName(module)}`}
      reason={reason}
      onClick={() => void editor.ask((close) => <Dialog {...{ editor, module }} onClose={close} />)}
    >
      <Icon />
    </Button>
  );
  const held = module.element_count ? "Move or remove its elements first." : undefined;
  return (
    <span className="tools">
      {tool("Rename", Pencil, RenameModule)}
      {tool("Remove", Trash2, RemoveModule, held)}
    </span>
  );
}

function Elements({ module }: { module: Module }) {
  const elements = useInfiniteQuery(elementsQuery(useLens(), { module: module.id }));
  return (
    <Pages read={elements} empty="No elements yet.">
      {(items) => <Lines lines={items.map(lineOf)} />}
    </Pages>
  );
}

/** A change is told without a status, so each takes the one that the canvas has read. */
export function ChangeOutline({ drawn }: { drawn: Boxes | null }) {
  const changes = useInfiniteQuery(changesQuery(useLens().caseId));
  return (
    <Pages read={changes} empty="The draft changes nothing.">
      {(items) => (
        <Lines
          lines={items.map((change) => {
            const side = latestSide(change);
            if (side && "role" in side) {
              const status = drawn?.get(side.id)?.status ?? null;
              return lineOf({ ...side, status, change: change.change });
            }
            return {
              key: change.id + change.summary,
              selection: selectionOf(change),
              content: (
                <>
                  <span className="line-text">
                    <ChangeHeading change={change} />
                  </span>
                  <MarkBadge mark={change.change} compact />
                </>
              ),
            };
          })}
        />
      )}
    </Pages>
  );
}
