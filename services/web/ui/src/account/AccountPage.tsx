import { answer, api } from "../api/client";
import { Field } from "../controls/Field";
import { Form } from "../controls/Form";
import { Notices, notify } from "../controls/Notices";
import { Prompts } from "../controls/Prompts";
import { Section, Sheet } from "../shell/Sheet";
import { TopBar } from "../shell/TopBar";
import { useMe } from "./Session";
import { Tokens } from "./Tokens";

export function AccountPage() {
  const me = useMe();
  return (
    <Prompts>
      <title>Account · Casewright</title>
      <TopBar />
      <Sheet
        title="Account"
        lead={`Signed in as ${me.username}${me.site_admin ? ", a site admin" : ""}.`}
      >
        <Tokens />
        {me.site_admin && <NewUser />}
      </Sheet>
      <Notices />
    </Prompts>
  );
}

function NewUser() {
  return (
    <Section
      title="Users"
      lead="A new user sees no case until an admin of that case adds them as a member."
    >
      <Form
        action="Create user"
        className="card inline-form"
        onSubmit={async (value) => {
          const body = { username: value("username").trim(), password: value("password") };
          const user = await answer(api.POST("/api/v1/users", { body }));
          notify(`Created the user ${user.username}.`);
        }}
      >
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
    </Section>
  );
}
