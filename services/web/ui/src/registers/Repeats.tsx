/** What a group repeats over rows, told once. */
import "./registers.css";

import type { Ref } from "react";
import { Link } from "react-router";

import type { Schemas } from "../api/client";
import { MarkBadge, RoleIcon } from "../argument/Badges";
import { CanvasLink } from "../argument/ElementLink";
import { counted } from "../argument/words";
import { useOpenCase } from "../cases/openCase";
import { registerAddress } from "./queries";

type Props = Pick<Schemas["Card"], "repeats" | "new_rows"> & { rowRef?: Ref<HTMLLIElement> };

function Keys({ name, keys, count }: { name: string; keys: string[]; count: number }) {
  const address = registerAddress(useOpenCase().kase.id, { name, changed: "yes" });
  return (
    <p className="muted">
      <bdi>{keys.join(", ")}</bdi>
      {count > keys.length && ` and ${(count - keys.length).toLocaleString()} more`}.{" "}
      <Link to={address}>Read them in {name}</Link>
    </p>
  );
}

function Template({ text }: { text: string }) {
  const pieces = text.split(/(\{[^{}\n]+\})/);
  return <bdi>{pieces.map((piece, at) => (at % 2 ? <var key={at}>{piece}</var> : piece))}</bdi>;
}

export function Repeats({ repeats, new_rows, rowRef }: Props) {
  if (!repeats.length && !new_rows.length) return null;
  return (
    <ul className="changes">
      {new_rows.map((rows) => (
        <li key={rows.name} ref={rowRef}>
          <div className="change-head">
            <MarkBadge mark="added" />
            <b>
              {counted(rows.count, "row")} of {rows.name}
            </b>
          </div>
          <Keys {...rows} />
        </li>
      ))}
      {repeats.map((repeat, at) => (
        <li key={at} ref={rowRef}>
          <div className="change-head">
            <MarkBadge mark="added" />
            <b>
              {counted(repeat.element_count, "element")} from “{repeat.title}”
            </b>
            <span className="muted">Each says exactly this, with its row’s cells filled in.</span>
          </div>
          <ul className="repeat">
            {repeat.lines.map((line) => (
              <li key={line.example} style={{ paddingInlineStart: `${line.depth * 20}px` }}>
                <RoleIcon role={line.role} />
                <span>
                  <Template text={line.text} />{" "}
                  {line.remarks.map((remark) => (
                    <small key={remark} className="remark">
                      {remark}
                    </small>
                  ))}
                </span>
                <CanvasLink to={{ id: line.example, kind: "element" }}>
                  <span title="Show one of them">× {line.count.toLocaleString()}</span>
                </CanvasLink>
              </li>
            ))}
          </ul>
          {Object.entries(repeat.keys).map(([name, keys]) => (
            <Keys key={name} {...{ name, keys }} count={repeat.row_counts[name] ?? 0} />
          ))}
        </li>
      ))}
    </ul>
  );
}
