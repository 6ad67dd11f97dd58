import type { Schemas } from "../api/client";
import { ElementNames } from "../argument/ElementLink";
import { counted } from "../argument/words";
import { Copyable } from "../controls/Copyable";
import { Disclosure } from "../controls/Disclosure";
import { Gradually } from "../controls/Loading";
import { Section } from "../shell/Sheet";
import { PASSES } from "./runs";

type Request = Schemas["ReviewRequest"];

const KILOBYTES = new Intl.NumberFormat(undefined, {
  style: "unit",
  unit: "kilobyte",
  maximumFractionDigits: 1,
});
export const sized = (bytes: number) => KILOBYTES.format(bytes / 1000);

interface Props {
  requests: Request[];
  /** Those of the preview that this one replaced. */
  earlier?: Request[];
}

/** Every request exactly as it will go out, by the element that it reviews. */
export function Requests({ requests, earlier }: Props) {
  const elements = [...new Set(requests.map((request) => request.element))];
  const known = new Set(earlier?.map((request) => request.content));
  return (
    <Section
      title="What will be sent"
      lead="Each request holds one element, what surrounds it, and the guidelines to judge it by."
    >
      <Gradually items={elements} step={20}>
        {(shown) =>
          shown.map((element) => {
            const about = requests.filter((request) => request.element === element);
            const changed = earlier && about.some((request) => !known.has(request.content));
            return (
              <div key={element} className="card flush group">
                <div className="card-head">
                  <ElementNames ids={[element]} />
                  {changed && <span className="badge changed">Changed since you read it</span>}
                </div>
                {about.map((request) => (
                  <Sent
                    key={request.review_pass}
                    request={request}
                    startsOpen={request === requests[0]}
                  />
                ))}
              </div>
            );
          })
        }
      </Gradually>
    </Section>
  );
}

function Sent({ request, startsOpen }: { request: Request; startsOpen: boolean }) {
  const summary = (
    <>
      {PASSES[request.review_pass]}
      <span className="tools">
        {counted(request.guidelines.length, "guideline")} · {sized(request.size)}
      </span>
    </>
  );
  return (
    <Disclosure summary={summary} startsOpen={startsOpen}>
      <div className="request">
        <div className="side-by-side">
          <Copyable label="From the case" text={request.content} />
          <Copyable label="Instructions" text={request.instructions} />
        </div>
        <Disclosure summary="The form that the answer must take">
          <Copyable label="Answer schema" text={JSON.stringify(request.answer_schema)} />
        </Disclosure>
      </div>
    </Disclosure>
  );
}
