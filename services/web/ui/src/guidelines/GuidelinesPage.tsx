import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { Link, useLocation } from "react-router";

import type { Role } from "../api/types";
import { ROLES } from "../argument/words";
import { Loaded } from "../controls/Loading";
import { Notices } from "../controls/Notices";
import { Section, Sheet } from "../shell/Sheet";
import { TopBar } from "../shell/TopBar";
import { catalogueQuery, SUBJECTS, type Guideline } from "./catalogue";
import { Credit, GuidelineText } from "./GuidelineText";

function holdsEvery(words: string, { id, summary, question, official }: Guideline): boolean {
  const text = [id, summary, question, official?.title, official?.guideline].join(" ");
  return words.split(/\s+/).every((word) => text.toLowerCase().includes(word.toLowerCase()));
}

export function GuidelinesPage() {
  const catalogue = useQuery(catalogueQuery);
  const [words, setWords] = useState("");
  const [role, setRole] = useState<Role | "">("");
  const roles = new Set(catalogue.data?.items.flatMap((each) => each.roles));
  const wanted = (each: Guideline) =>
    holdsEvery(words, each) && (!role || each.roles.includes(role));
  const filters = (
    <>
      <input
        type="search"
        aria-label="Search the guidelines"
        placeholder="Search"
        value={words}
        onChange={({ target }) => setWords(target.value)}
      />
      <select
        aria-label="Applies to"
        value={role}
        onChange={({ target }) => setRole(target.value as Role | "")}
      >
        <option value="">Any element</option>
        {[...roles].map((each) => (
          <option key={each} value={each}>
            {ROLES[each]}
          </option>
        ))}
      </select>
    </>
  );
  return (
    <>
      <title>Guidelines · Casewright</title>
      <TopBar />
      <Sheet
        title="Guidelines"
        lead="What the checks and AI review go by. The answer to each question should be yes."
        actions={filters}
      >
        <Loaded read={catalogue}>
          {(read) => (
            <>
              <Credit catalogue={read} />
              <Subjects guidelines={read.items.filter(wanted)} />
            </>
          )}
        </Loaded>
      </Sheet>
      <Notices />
    </>
  );
}

// The browser looks for the address's fragment before the catalogue has arrived.
const reveal = (entry: HTMLElement | null) => entry?.scrollIntoView({ block: "center" });

function Subjects({ guidelines }: { guidelines: Guideline[] }) {
  const asked = useLocation().hash.slice(1);
  if (!guidelines.length) return <p className="card nothing">No guideline matches.</p>;
  return Object.entries(SUBJECTS).map(([letters, subject]) => {
    const about = guidelines.filter((each) => each.id.startsWith(`${letters}.`));
    if (!about.length) return null;
    return (
      <Section key={letters} title={subject}>
        <ul className="card flush guidelines">
          {about.map((each) => (
            <li
              key={each.id}
              aria-current={each.id === asked}
              ref={each.id === asked ? reveal : undefined}
            >
              <Link to={`#${each.id}`} replace>
                {each.id}
              </Link>
              <div>
                <h3>{each.summary}</h3>
                <GuidelineText guideline={each} />
              </div>
            </li>
          ))}
        </ul>
      </Section>
    );
  });
}
