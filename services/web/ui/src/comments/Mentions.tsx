import { useQuery } from "@tanstack/react-query";

import { membersQuery } from "../api/queries";
import { useOpenCase } from "../cases/openCase";
import { Button } from "../controls/Button";

const BEING_TYPED = /(?<![^\s(])@([^\s@]*)$/;
const MOST_OFFERED = 6;

interface Props {
  text: string;
  forAssessors: boolean;
  onChange: (text: string) => void;
}

/** The members who could be meant by an @ at the end of the text, and who could read it. */
export function MentionChoices({ text, forAssessors, onChange }: Props) {
  const begun = BEING_TYPED.exec(text)?.[1]?.toLowerCase();
  const query = membersQuery(useOpenCase().kase.id);
  const members = useQuery({ ...query, enabled: begun !== undefined }).data ?? [];
  if (begun === undefined) return null;
  const offered = members
    .filter(({ role, disabled }) => !disabled && (forAssessors || role !== "assessor"))
    .filter(({ username }) => username.toLowerCase().startsWith(begun));
  return (
    <div className="row compact" role="group" aria-label="Mention">
      {offered.slice(0, MOST_OFFERED).map(({ username }) => (
        <Button
          key={username}
          look="quiet"
          onClick={() => onChange(text.replace(BEING_TYPED, () => `@${username} `))}
        >
          @{username}
        </Button>
      ))}
    </div>
  );
}

export function WithMentions({ text, mentions }: { text: string; mentions: string[] }) {
  const named = new Set(mentions.map((name) => `@${name.toLowerCase()}`));
  return text
    .split(/(@[\p{L}\p{N}_.@+-]*[\p{L}\p{N}_])/u)
    .map((part, index) => (named.has(part.toLowerCase()) ? <b key={index}>{part}</b> : part));
}
