import { Check, CircleHelp, X } from "lucide-react";

const RESULTS = {
  passed: { word: "Passed", look: "added", Icon: Check },
  failed: { word: "Failed", look: "problem", Icon: X },
  unknown: { word: "Unknown", look: "advisory", Icon: CircleHelp },
};

/** An imported file may hold any word, and only one of them is a pass. */
export function resultOf({ result, criterion }: { result?: string; criterion?: string }) {
  if (!result && !criterion) return null;
  if (result?.toLowerCase() === "failed") return "failed";
  return result === "passed" ? result : "unknown";
}

export function ResultBadge({ of }: { of: { result?: string; criterion?: string } }) {
  const result = resultOf(of);
  if (!result) return null;
  const { word, look, Icon } = RESULTS[result];
  return (
    <span className={`badge ${look}`}>
      <Icon /> {word}
    </span>
  );
}
