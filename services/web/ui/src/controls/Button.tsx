import type { ComponentProps } from "react";

import { notify } from "./Notices";

interface Props extends ComponentProps<"button"> {
  look?: "primary" | "danger" | "quiet";
  /** Why it cannot be used. It stays focusable, so that the reason can be found by keyboard. */
  reason?: string | null;
  busy?: boolean;
}

export function Button({ look, reason, busy, onClick, title, ...rest }: Props) {
  return (
    <button
      type="button"
      className={`button ${look ?? ""}`}
      aria-disabled={Boolean(reason) || busy}
      aria-busy={busy}
      title={reason ?? title ?? rest["aria-label"]}
      onClick={(event) => {
        // The second click of a double click would land on whatever the first has put there.
        const isEcho = event.detail > 1 && (look === "primary" || look === "danger");
        if (reason || busy || isEcho) event.preventDefault();
        else onClick?.(event);
        if (reason) notify(reason);
      }}
      {...rest}
    />
  );
}
