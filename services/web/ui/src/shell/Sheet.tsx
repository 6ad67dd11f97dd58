import type { ReactNode } from "react";

interface Props {
  title: string;
  lead?: ReactNode;
  actions?: ReactNode;
  children: ReactNode;
}

/** A page that reads from top to bottom. */
export function Sheet({ title, lead, actions, children }: Props) {
  return (
    <main className="sheet">
      <div className="sheet-body">
        <header className="sheet-head">
          <div>
            <h1>{title}</h1>
            {lead && <p className="muted">{lead}</p>}
          </div>
          <div className="row">{actions}</div>
        </header>
        {children}
      </div>
    </main>
  );
}

export function Section({ title, lead, actions, children }: Props) {
  return (
    <section className="section" aria-label={title}>
      <header className="section-head">
        <div>
          <h2>{title}</h2>
          {lead && <p className="muted">{lead}</p>}
        </div>
        {actions}
      </header>
      {children}
    </section>
  );
}
