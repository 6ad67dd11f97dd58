import { useQuery } from "@tanstack/react-query";
import { Link } from "react-router";

import { Button } from "../controls/Button";
import { Dialog } from "../controls/Dialog";
import { Loaded } from "../controls/Loading";
import { useAsk } from "../controls/Prompts";
import { catalogueQuery } from "./catalogue";
import { Credit, GuidelineText } from "./GuidelineText";

/** Shows the guideline over the page, so that nobody loses their place to read it. */
export function GuidelineLink({ id }: { id: string }) {
  const ask = useAsk();
  return (
    <button
      type="button"
      className="text-button"
      aria-haspopup="dialog"
      onClick={() => void ask((close) => <GuidelineDialog id={id} onClose={close} />)}
    >
      SCCG {id}
    </button>
  );
}

function GuidelineDialog({ id, onClose }: { id: string; onClose: () => void }) {
  return (
    <Dialog title={`Guideline ${id}`} wide onClose={onClose}>
      <div className="stack">
        <Loaded read={useQuery(catalogueQuery)}>
          {(catalogue) => {
            const guideline = catalogue.items.find((each) => each.id === id);
            if (!guideline) return <p>The catalogue has no such guideline.</p>;
            return (
              <>
                <div>
                  <h3>{guideline.summary}</h3>
                  <GuidelineText guideline={guideline} />
                </div>
                <Credit catalogue={catalogue} />
              </>
            );
          }}
        </Loaded>
        <div className="form-actions">
          <Link className="button" to={`/guidelines#${id}`}>
            Show in the catalogue
          </Link>
          <Button look="primary" data-autofocus onClick={onClose}>
            Close
          </Button>
        </div>
      </div>
    </Dialog>
  );
}
