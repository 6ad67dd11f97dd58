/**
 * Keys go where the person meant them to, however slow the network. Single letters are shortcuts
 * that edit the case, so text that misses its field must never reach them.
 */

/** A letter that follows typed text within this time is more of that text. */
const BURST_MS = 700;
const MODIFIERS = ["Shift", "Control", "Alt", "Meta", "CapsLock", "Dead"];

type TextField = HTMLInputElement | HTMLTextAreaElement;

let typedAt = -Infinity;
let held: KeyboardEvent[] | null = null;

const isField = (target: unknown): target is TextField =>
  target instanceof HTMLTextAreaElement ||
  (target instanceof HTMLInputElement && target.selectionStart !== null);
const isText = ({ key, ctrlKey, metaKey }: KeyboardEvent) =>
  (Array.from(key).length === 1 || key === "Backspace") && !ctrlKey && !metaKey;

function swallow(event: KeyboardEvent) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

export function watchKeyboard() {
  const first = { capture: true };
  addEventListener("pointerdown", () => (typedAt = -Infinity), first);
  addEventListener(
    "keydown",
    (event) => {
      if (!event.isTrusted || MODIFIERS.includes(event.key)) return;
      const isBurst = performance.now() - typedAt < BURST_MS;
      const inField = isField(event.target);
      if (held) {
        held.push(event);
        swallow(event);
      } else if (isText(event) && isBurst && !inField) swallow(event);
      typedAt = isText(event) && (inField || isBurst || held) ? performance.now() : -Infinity;
    },
    first,
  );
}

const nextFrame = () => new Promise(requestAnimationFrame);

/** While `work` goes on, keys are held. Text then goes in the field that it opened, or nowhere. */
export async function holdKeys(work: () => Promise<unknown>) {
  if (held) {
    await work();
    return;
  }
  const keys: KeyboardEvent[] = (held = []);
  try {
    await work();
    await nextFrame();
    if (keys.length) await nextFrame();
    for (let key; (key = keys.shift());) {
      replay(key);
      // So that the page has taken in each key before the next.
      await Promise.resolve();
    }
  } finally {
    held = null;
  }
}

function replay(event: KeyboardEvent) {
  const target = document.activeElement;
  if (!isField(target)) {
    // Nothing is confirmed or edited by a key that was pressed before it could be seen.
    if (event.key.startsWith("Arrow") && !event.shiftKey) {
      target?.dispatchEvent(new KeyboardEvent("keydown", event));
    }
    return;
  }
  if (!target.dispatchEvent(new KeyboardEvent("keydown", event))) return;
  const isBreak = event.key === "Enter" && target instanceof HTMLTextAreaElement;
  if (!isText(event) && !isBreak) return;
  const [start, end] = [target.selectionStart ?? 0, target.selectionEnd ?? 0];
  if (event.key !== "Backspace") target.setRangeText(isBreak ? "\n" : event.key, start, end, "end");
  else target.setRangeText("", start === end ? Math.max(start - 1, 0) : start, end, "end");
  target.dispatchEvent(new InputEvent("input", { bubbles: true }));
}
