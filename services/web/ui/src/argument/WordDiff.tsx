import { diffArrays } from "diff";
import { useMemo } from "react";

// Japanese and Thai have no spaces to split at.
const WORDS = new Intl.Segmenter(undefined, { granularity: "word" });
const words = (text: string) => Array.from(WORDS.segment(text), ({ segment }) => segment);
// Past this, the texts have too little in common for a comparison to be worth its time.
const MOST_EDITS = 600;

type Run = { same: string } | { removed: string; added: string };

function compare(before: string, after: string): Run[] {
  const parts = diffArrays(words(before), words(after), { maxEditLength: MOST_EDITS });
  if (!parts) return [{ removed: before, added: after }];
  const runs: Run[] = [];
  parts.forEach((part, index) => {
    const text = part.value.join("");
    const last = runs.at(-1);
    const open = last && "added" in last ? last : undefined;
    // A space that both texts happen to share would cut one rewritten phrase into confetti.
    const bridge = open && !text.trim() && index < parts.length - 1;
    if (!part.added && !part.removed && !bridge) {
      runs.push({ same: text });
      return;
    }
    const run = open ?? { removed: "", added: "" };
    if (!open) runs.push(run);
    if (!part.added) run.removed += text;
    if (!part.removed) run.added += text;
  });
  return runs;
}

export function WordDiff({ before, after }: { before: string; after: string }) {
  const runs = useMemo(() => compare(before, after), [before, after]);
  return (
    <p className="prose" dir="auto">
      {runs.map((run, index) => ("same" in run ? run.same : <Replacement key={index} {...run} />))}
    </p>
  );
}

function Replacement({ removed, added }: { removed: string; added: string }) {
  // The space after whole words is left unmarked, or the mark runs into the next word.
  const spaced = [removed, added].every((text) => !text || /\S $/.test(text));
  const [before, after] = spaced ? [removed.trimEnd(), added.trimEnd()] : [removed, added];
  return (
    <>
      {before && <del>{before}</del>}
      {after && <ins>{after}</ins>}
      {spaced && " "}
    </>
  );
}
