import { useQuery } from "@tanstack/react-query";

import { cache } from "../api/cache";
import { answer, api, type Schemas } from "../api/client";
import { meQuery, usersQuery } from "../api/queries";
import { Button } from "../controls/Button";
import { Field, Tick } from "../controls/Field";
import { Form, FormDialog, type Values } from "../controls/Form";
import { Gradually, Loaded } from "../controls/Loading";
import { notify } from "../controls/Notices";
import { useAsk } from "../controls/Prompts";
import { When } from "../controls/When";
import { Section } from "../shell/Sheet";

type User = Schemas["User"];

export function Users() {
  const users = useQuery(usersQuery);
  const create = async (value: Values) => {
    const body = { username: value("username").trim(), password: value("password") };
    const user = await answer(api.POST("/api/v1/users", { body }));
    notify(`Created the user ${user.username}.`);
    await cache.invalidateQueries(usersQuery);
  };
  return (
    <Section
      title="Users"
      lead="A new user sees no case until an admin of that case adds them as a member."
    >
      <Form action="Create user" className="card inline-form" onSubmit={create}>
        <Field label="User name">
          <input
            name="username"
            autoComplete="off"
            pattern="\s*[\p{L}\p{N}_][\p{L}\p{M}\p{N}_.@+\-]*\s*"
            title="Letters, digits and _ . @ + -"
            required
          />
        </Field>
        <Field label="Password (8 characters or more)">
          <input
            name="password"
            type="password"
            autoComplete="new-password"
            minLength={8}
            required
          />
        </Field>
      </Form>
      <Loaded read={users}>
        {(all) => (
          <Gradually items={all} step={100}>
            {(shown) => (
              <table className="table">
                <thead>
                  <tr>
                    <th>User</th>
                    <th>Signs in with</th>
                    <th>Last signed in</th>
                    <td />
                  </tr>
                </thead>
                <tbody>
                  {shown.map((user) => (
                    <UserRow key={user.username} user={user} />
                  ))}
                </tbody>
              </table>
            )}
          </Gradually>
        )}
      </Loaded>
    </Section>
  );
}

function UserRow({ user }: { user: User }) {
  const ask = useAsk();
  return (
    <tr>
      <th scope="row">
        {user.username} {user.site_admin && <span className="badge">Site admin</span>}{" "}
        {user.disabled && <span className="badge problem">Disabled</span>}
        <small>{user.display_name}</small>
      </th>
      <td>{user.signs_in_with === "oidc" ? "Single sign-on" : "A password"}</td>
      <td>{user.signed_in_at ? <When at={user.signed_in_at} /> : "Never"}</td>
      <td className="end">
        <Button
          aria-label={`Change ${user.username}`}
          onClick={() => void ask((close) => <ChangeUser user={user} onClose={close} />)}
        >
          Change…
        </Button>
      </td>
    </tr>
  );
}

function ChangeUser({ user, onClose }: { user: User; onClose: () => void }) {
  const save = async (value: Values) => {
    const params = { path: { username: user.username } };
    const changed = (flag: "disabled" | "site_admin") =>
      Boolean(value(flag)) === user[flag] ? undefined : !user[flag];
    const [password, body] = [
      value("password"),
      { disabled: changed("disabled"), site_admin: changed("site_admin") },
    ];
    if (password)
      await answer(api.PUT("/api/v1/users/{username}/password", { params, body: { password } }));
    await answer(api.PUT("/api/v1/users/{username}", { params, body }));
    await cache.invalidateQueries(meQuery);
    await cache.invalidateQueries(usersQuery);
  };
  return (
    <FormDialog title={`Change ${user.username}`} action="Save" onSubmit={save} onClose={onClose}>
      <Tick name="site_admin" label="Site admin" defaultChecked={user.site_admin}>
        Manages users. It gives no rights in any case.
      </Tick>
      <Tick name="disabled" label="Disabled" defaultChecked={user.disabled}>
        They cannot sign in. Their sessions and tokens end at once, and enabling them again brings
        none back.
      </Tick>
      {user.signs_in_with === "password" && (
        <Field label="New password" hint="Left empty, it stays as it is.">
          <input name="password" type="password" autoComplete="new-password" minLength={8} />
        </Field>
      )}
    </FormDialog>
  );
}
