import type { ComponentProps } from "react";

import { useMe } from "../account/Session";
import { useOpenCase } from "../cases/openCase";

const typed = new Map<string, string>();

/** A reason outlasts its dialog until it has been sent, so that one can close it and look again. */
export function useTypedReason(purpose: string) {
  const key = `${useOpenCase().kase.id} ${useMe().username} ${purpose}`;
  const field: ComponentProps<"textarea"> = {
    name: "reason",
    dir: "auto",
    defaultValue: typed.get(key),
    onChange: ({ target }) => typed.set(key, target.value),
  };
  return { field, forget: () => void typed.delete(key) };
}
