import { ElementNames } from "./ElementLink";
import { differences, type Fact, type Side } from "./facts";
import { WordDiff } from "./WordDiff";

interface Props {
  before: Side;
  after: Side;
  /** The labels of what the heading above says already. */
  omit?: string[];
}

/** Field by field, how a record differs. */
export function Differences({ before, after, omit = [] }: Props) {
  const rows = differences(before, after).filter(({ label }) => !omit.includes(label));
  if (!rows.length) return null;
  return (
    <dl className="facts">
      {rows.map((row) => (
        <div key={row.label}>
          <dt>{row.label}</dt>
          <dd>
            {before && after ? (
              <Difference {...row} />
            ) : (
              <Whole fact={before ? row.before : row.after} />
            )}
          </dd>
        </div>
      ))}
    </dl>
  );
}

/** Of a record that comes or goes altogether, no word is to stand out. */
function Whole({ fact }: { fact: Fact }) {
  if (typeof fact !== "string") return <ElementNames ids={fact} />;
  return (
    <p className="prose" dir="auto">
      {fact}
    </p>
  );
}

function Difference({ before, after }: { before: Fact; after: Fact }) {
  if (typeof before === "string" && typeof after === "string") {
    return <WordDiff before={before} after={after} />;
  }
  return (
    <>
      {typeof before !== "string" && before.length > 0 && (
        <p>
          Was <ElementNames ids={before} />
        </p>
      )}
      {typeof after !== "string" && after.length > 0 && (
        <p>
          {before.length > 0 && "Now "}
          <ElementNames ids={after} />
        </p>
      )}
    </>
  );
}
