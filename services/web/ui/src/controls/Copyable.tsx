import { Check, Copy } from "lucide-react";
import { useRef, useState } from "react";

import { Button } from "./Button";

export function Copyable({ label, text }: { label: string; text: string }) {
  const block = useRef<HTMLPreElement>(null);
  const [copied, setCopied] = useState(false);
  // A page served over plain HTTP has no clipboard. Selected, the text is one keystroke away.
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(text);
      setCopied(true);
    } catch {
      if (block.current) getSelection()?.selectAllChildren(block.current);
    }
  };
  return (
    <figure className="copyable" aria-label={label}>
      <figcaption>
        {label}
        <Button look="quiet" aria-label={`Copy: ${label}`} onClick={() => void copy()}>
          {copied ? <Check /> : <Copy />} {copied ? "Copied" : "Copy"}
        </Button>
      </figcaption>
      <pre ref={block}>{text}</pre>
    </figure>
  );
}
