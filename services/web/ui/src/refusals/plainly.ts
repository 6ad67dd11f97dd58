/** Taking what is meant for programs out of a sentence of the server's. */
import { fieldName, LINK_KINDS } from "../argument/words";

const FOR_PROGRAMS =
  /`(?!casewright )|\b(?:GET|PUT|POST|DELETE) \/|[a-z]_[a-z]|\b[A-Z][a-z]+(?:[A-Z][a-z]+)+\b|\b(?:request|call|batch|id|input|idempotency|openapi)\b/;
// What people wrote stays as they wrote it.
const QUOTATION = /(“[^”]*”|(?<!\w)'[^']*'(?!\w))/;

const isQuotation = (index: number) => index % 2 === 1;

export const isForPrograms = (sentence: string) =>
  sentence.split(QUOTATION).some((part, index) => !isQuotation(index) && FOR_PROGRAMS.test(part));

const TIME = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** The cause is always kept: only advice is ever dropped. */
export function plainly(sentence: string): string {
  const told = sentence
    .replace(/^Operation \d+(?: \(\w+\))?: /, "")
    .replace(/[;:] (?:use|give) [^;:]*?(\.?)$/, (advice, stop: string) =>
      isForPrograms(advice) ? stop : advice,
    )
    .split(QUOTATION)
    .map((part, index) => (isQuotation(index) ? part : translated(part)))
    .join("");
  // A sentence may also start with a file's or a person's name.
  return told.replace(/^(?:there|only|the|an?|no|it|give) /, (word) =>
    word.replace(/^./, (letter) => letter.toUpperCase()),
  );
}

function translated(words: string): string {
  return words
    .replace(/`(\w+)`/g, (_, field: string) => `“${fieldName(field)}”`)
    .replace(/\b(?:supported_by|in_context_of|challenged_by)\b/g, (kind) =>
      LINK_KINDS[kind as keyof typeof LINK_KINDS].toLowerCase(),
    )
    .replace(/\bL-[0-9a-f]{16}\b/g, "that link")
    .replace(/ \(sha256:[0-9a-f]{64}\)/g, "")
    .replace(/\b\d{4}-\d\d-\d\dT[\d:.]+Z/g, (time) =>
      Number.isNaN(Date.parse(time)) ? time : TIME.format(new Date(time)),
    );
}
