import { useMutation, useQuery } from "@tanstack/react-query";

import { useMe } from "../account/Session";
import { refreshCase } from "../api/cache";
import { answer, api } from "../api/client";
import { CASE, membersQuery } from "../api/queries";
import type { MemberRole } from "../api/types";
import { useOpenCase } from "../cases/openCase";
import { lacking, MEMBER_ROLES } from "../cases/roles";
import { Button } from "../controls/Button";
import { Failure } from "../controls/Failure";
import { Field, Options } from "../controls/Field";
import { Form, FormDialog } from "../controls/Form";
import { Loaded } from "../controls/Loading";
import { useAsk } from "../controls/Prompts";
import { Section } from "../shell/Sheet";

const RIGHTS: Record<MemberRole, string> = {
  assessor: "Reads the accepted case and its history",
  viewer: "Reads the case and the working draft",
  author: "Edits the working draft",
  approver: "Edits, and approves plans",
  admin: "Edits, approves, and changes these settings",
};

export function Members() {
  const { kase } = useOpenCase();
  const me = useMe();
  const ask = useAsk();
  const members = useQuery(membersQuery(kase.id));
  const reason = lacking(kase, "admin");

  const setRole = async ({ username, role }: { username: string; role: MemberRole | null }) => {
    const address = `${CASE}/members/{username}` as const;
    const params = { path: { case_id: kase.id, username } };
    if (role) await answer(api.PUT(address, { params, body: { role } }));
    else await answer(api.DELETE(address, { params }));
    await refreshCase(kase.id);
  };
  const changing = useMutation({ mutationFn: setRole });
  const confirm = (username: string, role: MemberRole | null) =>
    void ask((close) => (
      <FormDialog
        title={role ? "Give up being an admin?" : `Remove ${username}?`}
        action={role ? "Change my role" : "Remove"}
        danger
        onSubmit={() => setRole({ username, role })}
        onClose={close}
      >
        <p>
          {role
            ? "Only another admin can make you one again."
            : "They and their tokens lose this case at once. What they have staged stays in the draft."}
        </p>
      </FormDialog>
    ));

  return (
    <Section title="Members">
      <Loaded read={members}>
        {(all) => (
          <table className="table">
            <thead>
              <tr>
                <th>User</th>
                <th>Role</th>
                <th>May</th>
                <td />
              </tr>
            </thead>
            <tbody>
              {all.map(({ username, role }) => (
                <tr key={username}>
                  <th scope="row">
                    {username} {username === me.username && <span className="badge">You</span>}
                  </th>
                  <td>
                    <select
                      aria-label={`Role of ${username}`}
                      value={role}
                      disabled={reason !== null}
                      title={reason ?? undefined}
                      onChange={({ target }) => {
                        const chosen = target.value as MemberRole;
                        if (username === me.username) confirm(username, chosen);
                        else changing.mutate({ username, role: chosen });
                      }}
                    >
                      <Options labels={MEMBER_ROLES} />
                    </select>
                  </td>
                  <td className="muted">{RIGHTS[role]}</td>
                  <td className="end">
                    <Button
                      aria-label={`Remove ${username}`}
                      reason={reason}
                      onClick={() => confirm(username, null)}
                    >
                      Remove
                    </Button>
                  </td>
                </tr>
              ))}
            </tbody>
          </table>
        )}
      </Loaded>
      <Failure error={changing.error} />
      {!reason && (
        <Form
          action="Add member"
          className="card inline-form"
          onSubmit={(value) =>
            setRole({ username: value("username").trim(), role: value("role") as MemberRole })
          }
        >
          <Field label="User name">
            <input name="username" autoComplete="off" pattern=".*\S.*" required />
          </Field>
          <Field label="Role">
            <select name="role" defaultValue="author">
              <Options labels={MEMBER_ROLES} />
            </select>
          </Field>
        </Form>
      )}
    </Section>
  );
}
