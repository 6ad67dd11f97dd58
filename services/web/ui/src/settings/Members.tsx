import { useQuery } from "@tanstack/react-query";

import { useMe } from "../account/Session";
import { refreshCase } from "../api/cache";
import { answer, api } from "../api/client";
import { CASE, membersQuery } from "../api/queries";
import type { MemberRole } from "../api/types";
import { useOpenCase } from "../cases/openCase";
import { lacking, MEMBER_ROLES } from "../cases/roles";
import { Button } from "../controls/Button";
import { Field, Options, Tick } from "../controls/Field";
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

  const setRole = async (username: string, role: MemberRole | null, was: MemberRole | "none") => {
    const address = `${CASE}/members/{username}` as const;
    const params = { path: { case_id: kase.id, username } };
    try {
      if (role) await answer(api.PUT(address, { params, body: { role, expected_role: was } }));
      else await answer(api.DELETE(address, { params }));
    } finally {
      await refreshCase(kase.id);
    }
  };
  const change = (username: string, role: MemberRole) =>
    void ask((close) => (
      <FormDialog
        title={`Change the role of ${username}`}
        action="Change role"
        onSubmit={(value) => setRole(username, value("role") as MemberRole, role)}
        onClose={close}
      >
        {Object.entries(MEMBER_ROLES).map(([value, label]) => (
          <Tick
            key={value}
            type="radio"
            name="role"
            value={value}
            label={label}
            defaultChecked={value === role}
          >
            {RIGHTS[value as MemberRole]}
          </Tick>
        ))}
        {username === me.username && <p>This is you. Only another admin can make you one again.</p>}
      </FormDialog>
    ));
  const remove = (username: string, role: MemberRole) =>
    void ask((close) => (
      <FormDialog
        title={`Remove ${username}?`}
        action="Remove"
        danger
        onSubmit={() => setRole(username, null, role)}
        onClose={close}
      >
        <p>
          They and their tokens lose this case at once. What they have staged stays in the draft.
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
              {all.map(({ username, role, disabled, via_group }) => (
                <tr key={username}>
                  <th scope="row">
                    {username} {username === me.username && <span className="badge">You</span>}
                    {disabled && <span className="badge problem">Disabled</span>}
                    {via_group && <small>Through the group {via_group}</small>}
                  </th>
                  <td>{MEMBER_ROLES[role]}</td>
                  <td className="muted">{disabled ? "Nothing, while disabled" : RIGHTS[role]}</td>
                  <td className="end whole">
                    <Button
                      aria-label={`Change role of ${username}`}
                      reason={reason}
                      onClick={() => change(username, role)}
                    >
                      Change role
                    </Button>{" "}
                    <Button
                      aria-label={`Remove ${username}`}
                      reason={reason ?? (via_group ? "The role comes from a group" : null)}
                      onClick={() => remove(username, role)}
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
      {!reason && (
        <Form
          action="Add member"
          className="card inline-form"
          onSubmit={(value) =>
            setRole(value("username").trim(), value("role") as MemberRole, "none")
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
