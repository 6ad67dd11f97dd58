import { useQuery } from "@tanstack/react-query";

import { cache } from "../api/cache";
import { answer, api } from "../api/client";
import { signInWaysQuery } from "../api/queries";
import { Field } from "../controls/Field";
import { Form } from "../controls/Form";

/** `previous` is who was signed in on this page until just now. */
export function SignIn({ previous }: { previous?: string }) {
  const ways = useQuery(signInWaysQuery).data;
  const back = new URLSearchParams({ return_to: location.pathname + location.search });
  return (
    <div className="stack">
      {ways?.oidc && (
        <a className="button" href={`${ways.oidc.url}?${back.toString()}`}>
          Sign in with {ways.oidc.name}
        </a>
      )}
      {ways?.password !== false && <WithPassword previous={previous} />}
    </div>
  );
}

function WithPassword({ previous }: { previous?: string }) {
  return (
    <Form
      action="Sign in"
      onSubmit={async (value) => {
        const body = { username: value("username").trim(), password: value("password") };
        const session = await answer(api.POST("/api/v1/login", { body }));
        if (previous && previous !== session.username) location.reload();
        else await cache.invalidateQueries();
      }}
    >
      <Field label="User name">
        <input
          name="username"
          autoComplete="username"
          autoCapitalize="none"
          defaultValue={previous}
          autoFocus={!previous}
          required
        />
      </Field>
      <Field label="Password">
        <input
          name="password"
          type="password"
          autoComplete="current-password"
          data-autofocus
          required
        />
      </Field>
    </Form>
  );
}
