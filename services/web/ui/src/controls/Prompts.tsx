import { createContext, Fragment, use, useCallback, useRef, useState, type ReactNode } from "react";

/** Shows a dialog until it closes. Gives what it last passed to `reply`, if anything. */
export type Ask = <T>(
  render: (close: () => void, reply: (answer: T) => Promise<void>) => ReactNode,
) => Promise<T | undefined>;

const AskContext = createContext<Ask>(() => Promise.reject(new Error("Prompts is missing.")));

export const useAsk = () => use(AskContext);

/** Holds the open dialogs, so that one outlives whatever opened it when a live update lands. */
export function Prompts({ children }: { children: ReactNode }) {
  const [open, setOpen] = useState<{ key: number; dialog: ReactNode }[]>([]);
  const counter = useRef(0);
  const ask = useCallback<Ask>(
    (render) =>
      new Promise((resolve) => {
        const key = ++counter.current;
        const close = () => {
          setOpen((all) => all.filter((each) => each.key !== key));
          resolve(undefined);
        };
        const dialog = render(close, (given) => {
          resolve(given);
          return Promise.resolve();
        });
        setOpen((all) => [...all, { key, dialog }]);
      }),
    [],
  );
  return (
    <AskContext value={ask}>
      {children}
      {open.map(({ key, dialog }) => (
        <Fragment key={key}>{dialog}</Fragment>
      ))}
    </AskContext>
  );
}
