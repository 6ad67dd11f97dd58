import "./registers.css";

import { useQuery } from "@tanstack/react-query";
import { useId, useState } from "react";

import { casesQuery } from "../api/queries";
import type { Brief } from "../api/types";
import { nameOf } from "../argument/words";
import { useOpenCase } from "../cases/openCase";
import { Field, Tick } from "../controls/Field";
import { FormDialog, type Values } from "../controls/Form";
import { Loaded } from "../controls/Loading";
import { ElementPicker, type Picked } from "../editing/ElementPicker";
import { patternsQuery, registersQuery, type Pattern, type Register } from "./queries";
import { useStaging } from "./staging";

interface Props {
  register?: string;
  parent?: Pick<Brief, "id" | "name" | "role">;
  onStaged?: () => void;
  onClose: () => void;
}

const same = (a: string, b: string) => a.trim().toLowerCase() === b.trim().toLowerCase();

export function UsePattern({ onStaged, onClose, ...given }: Props) {
  const { kase } = useOpenCase();
  const staging = useStaging();
  const lens = { caseId: kase.id, view: "working" } as const;
  const [source, setSource] = useState("");
  const [chosen, setChosen] = useState("");
  const [name, setName] = useState(given.register ?? "");
  const [picked, setPicked] = useState<Picked>();
  const others = useQuery(casesQuery).data?.filter(({ id }) => id !== kase.id) ?? [];
  const registers = useQuery(registersQuery(lens)).data ?? [];
  const found = useQuery(patternsQuery(source ? { caseId: source, view: "accepted" } : lens));
  const patterns = found.data?.filter((each) => !(source && each.built_in)) ?? [];
  const pattern = patterns.find(({ id }) => id === chosen) ?? patterns[0];
  const register = registers.find((each) => each.name === name);
  const parent = given.parent ?? picked;
  const parameters = pattern?.parameters.filter((p) => !(register && same(p.name, "key"))) ?? [];
  const isArgued = register && register.counts.uncovered !== register.row_count;

  async function stage(value: Values) {
    if (!pattern || !parent) return false;
    const said = parameters.map(({ name }) => [name, value(`value ${name}`).trim()] as const);
    const values = said.filter(([, text]) => text);
    await staging.instantiate({
      pattern: pattern.id,
      pattern_case: source || undefined,
      parent: parent.id,
      register: register?.name,
      values: values.length ? Object.fromEntries(values) : undefined,
      uncovered_only: value("gaps") ? true : undefined,
      group_id: value("group") || undefined,
    });
    onStaged?.();
  }

  return (
    <FormDialog
      title={given.parent ? `Use a pattern under ${nameOf(given.parent)}` : "Use a pattern"}
      action="Stage"
      wide
      reason={
        !pattern ? "Pick a pattern." : (pattern.obstacle ?? (parent ? null : "Pick a parent."))
      }
      onSubmit={stage}
      onClose={onClose}
    >
      <div className="in-threes">
        <Field label="From">
          <select value={source} onChange={({ target }) => setSource(target.value)}>
            <option value="">This case, or built in</option>
            {others.map(({ id, name }) => (
              <option key={id} value={id}>
                {name}
              </option>
            ))}
          </select>
        </Field>
        <Field label="Pattern">
          <select value={pattern?.id ?? ""} onChange={({ target }) => setChosen(target.value)}>
            {patterns.map(({ id, title, built_in }) => (
              <option key={id} value={id}>
                {title + (built_in ? " (built in)" : "")}
              </option>
            ))}
          </select>
        </Field>
        <Field label="Once for each row of">
          <select value={register?.name ?? ""} onChange={({ target }) => setName(target.value)}>
            <option value="">No register: just once</option>
            {registers.map((each) => (
              <option key={each.name} value={each.name}>
                {each.name}
              </option>
            ))}
          </select>
        </Field>
      </div>
      <Loaded read={found}>
        {() =>
          pattern ? (
            <pre className="pattern-outline" tabIndex={0} role="group" aria-label="Its outline">
              {pattern.outline}
            </pre>
          ) : (
            <p className="nothing">That case has accepted no pattern.</p>
          )
        }
      </Loaded>
      <div className="in-threes" key={`${source} ${pattern?.id ?? ""} ${name}`}>
        {parameters.map((each) => (
          <Setting key={each.name} parameter={each} {...{ register, registers }} />
        ))}
      </div>
      {!given.parent && (
        <ElementPicker
          label="The goal or strategy to put it under"
          lens={lens}
          offer={({ role, abstract }) => !abstract && (role === "goal" || role === "strategy")}
          picked={picked}
          onPick={setPicked}
        />
      )}
      {isArgued && !register.instances.length && (
        <Tick name="gaps" defaultChecked label="Only for the rows that have no argument yet" />
      )}
      {staging.group && (
        <Tick
          name="group"
          value={staging.group.id}
          defaultChecked
          label={`Add it to my group “${staging.group.title}”`}
        />
      )}
      <p className="destination working">This is staged in the working draft, for review.</p>
    </FormDialog>
  );
}

const HINTS = {
  text: "A text, or a {Column}.",
  optional: "yes, no, or a {Column}.",
  many: "A register, a {Column} of keys, or a list.",
  choice: "An alternative, or a {Column} that names it.",
};

function Setting(props: {
  parameter: Pattern["parameters"][number];
  register?: Register;
  registers: Register[];
}) {
  const { name, kind, options, about } = props.parameter;
  const list = useId();
  const columns = props.register?.columns ?? [];
  const own = {
    text: [],
    optional: ["yes", "no"],
    choice: options,
    many: props.registers.map((r) => r.name),
  };
  const isColumn = columns.some((column) => same(column, name));
  return (
    <div>
      <Field label={name} hint={HINTS[kind]}>
        <input
          name={`value ${name}`}
          list={list}
          title={about}
          autoComplete="off"
          placeholder={isColumn ? "From the column of this name" : ""}
        />
      </Field>
      <datalist id={list}>
        {[...own[kind], ...columns.map((column) => `{${column}}`)].map((each) => (
          <option key={each} value={each} />
        ))}
      </datalist>
    </div>
  );
}
