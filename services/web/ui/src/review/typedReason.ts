import type { ComponentProps } from "react";

import { useMe } from "../account/Session";
import { useOpenCase } from "../cases/openCase";
import { kept } from "../controls/kept";

/** A reason outlasts its dialog until it has been sent, so that one can close it and look again. */
export function useTypedReason(purpose: string) {
  const typed = kept<string>(`reason ${useOpenCase().kase.id} ${useMe().username} ${purpose}`);
  const field: ComponentProps<"textarea"> = {
    name: "reason",
    dir: "auto",
    defaultValue: typed.get() ?? undefined,
    onChange: ({ target }) => typed.set(target.value),
  };
  return { field, forget: () => typed.set(null) };
}
