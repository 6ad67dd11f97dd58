import { useQuery } from "@tanstack/react-query";

import { refreshCase } from "../api/cache";
import { answer, api } from "../api/client";
import { CASE, caseKey, inCase, read, signInWaysQuery } from "../api/queries";
import type { MemberRole } from "../api/types";
import { useOpenCase } from "../cases/openCase";
import { lacking, MEMBER_ROLES } from "../cases/roles";
import { Button } from "../controls/Button";
import { Field, Options } from "../controls/Field";
import { Form, FormDialog } from "../controls/Form";
import { Loaded } from "../controls/Loading";
import { useAsk } from "../controls/Prompts";
import { Section } from "../shell/Sheet";

const ADDRESS = `${CASE}/group-roles` as const;

/** Shown only on a site with single sign-on. */
export function GroupRoles() {
  const { kase } = useOpenCase();
  const ask = useAsk();
  const params = inCase(kase.id);
  const load = async () => Object.entries((await answer(api.GET(ADDRESS, { params }))).roles);
  const issuer = useQuery(signInWaysQuery).data?.oidc;
  const given = useQuery({
    ...read([...caseKey(kase.id), "group roles"], load),
    enabled: !!issuer,
  });
  const reason = lacking(kase, "admin");
  if (!issuer) return null;

  const setRole = async (group: string, role: MemberRole | null) => {
    // Read afresh, since the whole list is sent and another admin may have changed it.
    const others = (await load()).filter(([name]) => name !== group);
    const roles = Object.fromEntries(role ? [...others, [group, role]] : others);
    await answer(api.PUT(ADDRESS, { params, body: { roles } }));
    await refreshCase(kase.id);
  };
  const remove = (group: string) =>
    void ask((close) => (
      <FormDialog
        title={`Remove the group ${group}?`}
        action="Remove"
        danger
        onSubmit={() => setRole(group, null)}
        onClose={close}
      >
        <p>Those who have no other role here lose this case at once, and so do their tokens.</p>
      </FormDialog>
    ));

  return (
    <Section
      title="Sign-on groups"
      lead={`Whoever signs in with ${issuer.name} has their group’s role here, from their next sign-in at the latest. A role given to them by name wins.`}
    >
      <Loaded read={given}>
        {(all) =>
          all.length ? (
            <table className="table">
              <thead>
                <tr>
                  <th>Group</th>
                  <th>Role</th>
                  <td />
                </tr>
              </thead>
              <tbody>
                {all.map(([group, role]) => (
                  <tr key={group}>
                    <th scope="row">{group}</th>
                    <td>{MEMBER_ROLES[role]}</td>
                    <td className="end">
                      <Button
                        aria-label={`Remove the group ${group}`}
                        reason={reason}
                        onClick={() => remove(group)}
                      >
                        Remove
                      </Button>
                    </td>
                  </tr>
                ))}
              </tbody>
            </table>
          ) : (
            <p className="card nothing">No group has a role in this case.</p>
          )
        }
      </Loaded>
      {!reason && (
        <Form
          action="Set the group’s role"
          className="card inline-form"
          onSubmit={(value) => setRole(value("group").trim(), value("role") as MemberRole)}
        >
          <Field label="Group">
            <input name="group" autoComplete="off" pattern=".*\S.*" maxLength={300} required />
          </Field>
          <Field label="Its role">
            <select name="role" defaultValue="viewer">
              <Options labels={MEMBER_ROLES} />
            </select>
          </Field>
        </Form>
      )}
    </Section>
  );
}
