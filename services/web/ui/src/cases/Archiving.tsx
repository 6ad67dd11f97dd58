import { useNavigate } from "react-router";

import { cache, refreshCase } from "../api/cache";
import { answer, api } from "../api/client";
import { CASE, casesQuery, inCase } from "../api/queries";
import { Button } from "../controls/Button";
import { FormDialog } from "../controls/Form";
import { useAsk } from "../controls/Prompts";
import { Section } from "../shell/Sheet";
import { useOpenCase } from "./openCase";
import { lacking } from "./roles";

/** The section of a case's settings. */
export function Archiving() {
  const { kase } = useOpenCase();
  const ask = useAsk();
  const navigate = useNavigate();
  const action = kase.archived ? "Unarchive" : "Archive";
  const toggle = async () => {
    const body = { archived: !kase.archived };
    await answer(api.PUT(`${CASE}/archived`, { params: inCase(kase.id), body }));
    await Promise.all([refreshCase(kase.id), cache.invalidateQueries(casesQuery)]);
  };
  const confirm = (close: () => void) => (
    <FormDialog title={`${action} this case?`} action={action} onSubmit={toggle} onClose={close}>
      <p>
        {kase.archived
          ? "Its members and their agents will be able to change it again."
          : "Nobody will be able to change it until an admin unarchives it. Nothing is deleted."}
      </p>
    </FormDialog>
  );
  const approved =
    kase.accepted_version > 1 ? "It has approved versions, so its record is kept." : null;
  const remove = async () => {
    await answer(api.DELETE(CASE, { params: inCase(kase.id) }));
    await navigate("/");
    await cache.invalidateQueries(casesQuery);
  };
  const confirmDeletion = (close: () => void) => (
    <FormDialog
      title={`Delete ${kase.name}?`}
      action="Delete for good"
      danger
      onSubmit={remove}
      onClose={close}
    >
      <p>
        Its file, its draft, its comments and its log go, for all its members. This cannot be
        undone.
      </p>
    </FormDialog>
  );
  return (
    <Section
      title={kase.archived ? "This case is archived" : "Archive"}
      lead="An archived case is listed apart, and can only be read and exported. Its draft is kept."
      actions={
        <>
          <Button reason={lacking(kase, "admin")} onClick={() => void ask(confirm)}>
            {action}…
          </Button>
          {kase.archived && (
            <Button
              reason={lacking(kase, "admin") ?? approved}
              onClick={() => void ask(confirmDeletion)}
            >
              Delete…
            </Button>
          )}
        </>
      }
    >
      {null}
    </Section>
  );
}
