/** Rewordings on the canvas. Each belongs to the target and language that it was begun in. */
import { useMe } from "../account/Session";
import { useOpenCase, type Target } from "../cases/openCase";
import { kept, useKept } from "../controls/kept";

export interface Rewording {
  id: string;
  target: Target;
  language: string | null;
}

export interface Typed {
  name: string;
  from: string;
  text: string;
}

export const isSame = (one: Rewording, other: Rewording) =>
  one.id === other.id && one.target === other.target && one.language === other.language;

/** Those that were typed and not saved. They outlast their editor, and a reload of the tab. */
export function useUnsaved() {
  const store = kept<(Rewording & Typed)[]>(
    `unsaved rewordings ${useOpenCase().kase.id} ${useMe().username}`,
  );
  return {
    unsaved: useKept(store) ?? [],
    keep: (rewording: Rewording, typed: Typed | null) => {
      const others = store.get()?.filter((each) => !isSame(each, rewording)) ?? [];
      const isChanged = typed && typed.text !== typed.from;
      store.set(isChanged ? [...others, { ...rewording, ...typed }] : others);
    },
  };
}
