import { useEffect, useEffectEvent } from "react";

/** Single letters, wherever they would not be text. Only those that move repeat when held. */
export function useKeys(actions: Record<string, (() => unknown) | undefined>) {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const { key, ctrlKey, metaKey, altKey, repeat } = event;
    const isTyping = (event.target as Element).closest("input, textarea, select");
    if (ctrlKey || metaKey || altKey || isTyping || document.querySelector("dialog[open]")) return;
    const action = Object.hasOwn(actions, key) ? actions[key] : undefined;
    if (!action || (repeat && key !== "j" && key !== "k")) return;
    event.preventDefault();
    action();
  });
  useEffect(() => {
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);
}
