import type { Schemas } from "../api/client";
import { RoleIcon } from "../argument/Badges";
import { ROLES } from "../argument/words";
import { Disclosure } from "../controls/Disclosure";
import type { Guideline } from "./catalogue";
import "./guidelines.css";

/** All of a guideline but its id and summary. */
export function GuidelineText({ guideline }: { guideline: Guideline }) {
  return (
    <div className="guideline-text">
      <p>{guideline.question}</p>
      <div className="finding-facts">
        {guideline.roles.map((role) => (
          <span key={role} className="guideline-role">
            <RoleIcon role={role} decorative /> {ROLES[role]}
          </span>
        ))}
        {guideline.retired && <span className="badge advisory">Not in this site’s edition</span>}
      </div>
      {guideline.official && (
        <Disclosure summary="Official text">
          <Official text={guideline.official} />
        </Disclosure>
      )}
    </div>
  );
}

function Official({ text }: { text: Schemas["OfficialText"] }) {
  const parts = {
    Title: text.title,
    Guideline: text.guideline,
    Why: text.why,
    Prompts: text.review_prompts.join("\n"),
    "Bad example": text.example?.bad,
    "Its fault": text.example?.problem,
    "Good example": text.example?.good,
  };
  return (
    <dl className="facts quoted">
      {Object.entries(parts).map(
        ([label, said]) =>
          said && (
            <div key={label}>
              <dt>{label}</dt>
              <dd className="prose">{said.trim()}</dd>
            </div>
          ),
      )}
    </dl>
  );
}

export function Credit({ catalogue }: { catalogue: Schemas["Guidelines"] }) {
  const link = catalogue.items[0]?.link;
  const [before, after] = link ? catalogue.credit.split(link) : [catalogue.credit];
  return (
    <p className="muted credit">
      {before}
      {after !== undefined && (
        <a href={link} target="_blank" rel="noreferrer">
          {link}
        </a>
      )}
      {after}
    </p>
  );
}
