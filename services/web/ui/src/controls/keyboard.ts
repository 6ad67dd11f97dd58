/**
 * Keys go where the person meant them to, however slow the network. Single letters are shortcuts
 * that edit the case, so text that misses its field must never reach them.
 */
import { cache } from "../api/cache";
import { notify } from "./Notices";

/** A letter that follows typed text within this time is more of that text. */
const BURST_MS = 700;
const IDLE_FRAMES = 10;
const MODIFIERS = ["Shift", "Control", "Alt", "Meta", "CapsLock", "Dead"];

/** These only open a field, so they may be pressed before the page is ready for them. */
const OPENERS = ["a", "e", "/"];

type TextField = HTMLInputElement | HTMLTextAreaElement;

let typedAt = -Infinity;
let held: KeyboardEvent[] | null = null;
/** What the held keys wait for. */
let awaited: Promise<unknown>[] = [];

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
      if (held && event.key === "Escape") held.length = 0;
      else if (held) {
        held.push(event);
        swallow(event);
      } else if (isText(event) && isBurst && !inField) swallow(event);
      typedAt = isText(event) && (inField || isBurst || held) ? performance.now() : -Infinity;
    },
    first,
  );
}

const nextFrame = () => new Promise(requestAnimationFrame);

/** While `work` goes on, keys are held. They then go where they would have gone, or nowhere. */
export async function holdKeys(work: () => Promise<unknown>) {
  if (held) {
    const nested = work();
    awaited.push(nested);
    await nested;
    return;
  }
  const keys: KeyboardEvent[] = (held = []);
  try {
    await work();
    await nextFrame();
    if (keys.length) await nextFrame();
    while (await caughtUp()) {
      const key = keys[0];
      if (!key || !(await replayWhenDrawn(key))) break;
      keys.shift();
      // So that the page has taken in each key before the next.
      await (isText(key) ? Promise.resolve() : nextFrame());
      if (key.key === "/") await nextFrame();
    }
  } finally {
    [held, awaited] = [null, []];
    if (keys.some(isText)) notify("Some keys came before the page was ready, and were not used.");
  }
}

/** False if something that a replayed key began has failed. */
async function caughtUp() {
  while (awaited.length) {
    const outcomes = await Promise.allSettled(awaited.splice(0));
    if (outcomes.some(({ status }) => status === "rejected")) return false;
    await nextFrame();
    await nextFrame();
  }
  return true;
}

/** Keeps what is typed next out of a dialog that is being sent. A refusal or a question drops it. */
export function holdKeysThrough(sending: Promise<unknown>) {
  const dialogs = () => document.querySelectorAll("dialog[open]").length;
  const before = dialogs();
  const closed = new Promise<void>((resolve, reject) => {
    const end = (isClosed: boolean) => {
      watch.disconnect();
      if (isClosed) resolve();
      else reject(new Error("The dialog stays open."));
    };
    const watch = new MutationObserver(() => dialogs() !== before && end(dialogs() < before));
    watch.observe(document.body, { subtree: true, childList: true, attributeFilter: ["open"] });
    sending.then(
      (outcome) => outcome === false && end(false),
      () => end(false),
    );
  });
  // The dialog shows its own failure.
  holdKeys(() => closed).catch(() => undefined);
}

/** An arrow steps from the selection, which the canvas may still be reading. */
async function replayWhenDrawn(event: KeyboardEvent) {
  for (let idleFrames = 0; !replay(event); idleFrames = cache.isFetching() ? 0 : idleFrames + 1) {
    if (!event.key.startsWith("Arrow") || idleFrames === IDLE_FRAMES) return false;
    await nextFrame();
  }
  return true;
}

/** False for a key that cannot be replayed. What follows it would then go to the wrong place. */
function replay(event: KeyboardEvent): boolean {
  const { key, shiftKey, ctrlKey, metaKey } = event;
  const target = document.activeElement ?? document.body;
  const isTaken = () => !target.dispatchEvent(new KeyboardEvent("keydown", event));
  if (!isField(target)) {
    // Nothing is confirmed or edited by a key that was pressed before it could be seen.
    const isHarmless = key.startsWith("Arrow") || OPENERS.includes(key);
    return isHarmless && !(shiftKey || ctrlKey || metaKey) && isTaken();
  }
  if (isTaken()) return true;
  const isBreak = key === "Enter" && target instanceof HTMLTextAreaElement;
  if (!isText(event) && !isBreak) return false;
  const [start, end] = [target.selectionStart ?? 0, target.selectionEnd ?? 0];
  if (key !== "Backspace") target.setRangeText(isBreak ? "\n" : key, start, end, "end");
  else target.setRangeText("", start === end ? Math.max(start - 1, 0) : start, end, "end");
  target.dispatchEvent(new InputEvent("input", { bubbles: true }));
  return true;
}
