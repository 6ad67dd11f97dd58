import { cloneElement, useId, type ComponentProps, type ReactElement, type ReactNode } from "react";

interface FieldProps {
  label: string;
  hint?: string;
  children: ReactElement<{ id?: string; "aria-describedby"?: string }>;
}

export function Field({ label, hint, children }: FieldProps) {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      {cloneElement(children, { id, "aria-describedby": hint && `${id}-hint` })}
      {hint && <small id={`${id}-hint`}>{hint}</small>}
    </div>
  );
}

interface TickProps extends ComponentProps<"input"> {
  label: ReactNode;
}

/** A checkbox or radio button. The children explain it. */
export function Tick({ label, children, ...input }: TickProps) {
  const id = useId();
  return (
    <div className="tick">
      <input
        type="checkbox"
        id={id}
        aria-describedby={children ? `${id}-hint` : undefined}
        {...input}
      />
      <div>
        <label htmlFor={id}>{label}</label>
        {children && (
          <div className="hint" id={`${id}-hint`}>
            {children}
          </div>
        )}
      </div>
    </div>
  );
}

interface ChoiceProps<T> {
  legend: string;
  options: { value: T; label: ReactNode; reason?: string | null }[];
  value: T;
  onChange: (value: T) => void;
}

export function Choice<T extends string>({ legend, options, value, onChange }: ChoiceProps<T>) {
  const name = useId();
  const reasons = new Set(options.map((option) => option.reason).filter(Boolean));
  return (
    <fieldset className="field">
      <legend>{legend}</legend>
      <div className="choices">
        {options.map((option) => (
          <label key={option.value} title={option.reason ?? undefined}>
            <input
              type="radio"
              name={name}
              checked={option.value === value}
              disabled={Boolean(option.reason)}
              onChange={() => onChange(option.value)}
            />
            {option.label}
          </label>
        ))}
      </div>
      {reasons.size > 0 && <small>{[...reasons].join(" ")}</small>}
    </fieldset>
  );
}

/** The `option`s of a select, from the label of each value. */
export function Options({ labels }: { labels: Record<string, string> }) {
  return Object.entries(labels).map(([value, label]) => (
    <option key={value} value={value}>
      {label}
    </option>
  ));
}
