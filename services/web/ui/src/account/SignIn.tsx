import { cache } from "../api/cache";
import { answer, api } from "../api/client";
import { Field } from "../controls/Field";
import { Form } from "../controls/Form";
import { SignInWays } from "./SignInWays";

/** `previous` is who was signed in on this page until just now. */
export function SignIn({ previous }: { previous?: string }) {
  const resume = async (username: string) => {
    if (previous && previous !== username) location.reload();
    else await cache.invalidateQueries();
  };
  return (
    <SignInWays onRenewed={previous ? resume : undefined}>
      <WithPassword previous={previous} onSignedIn={resume} />
    </SignInWays>
  );
}

interface WithPasswordProps {
  previous?: string;
  onSignedIn: (username: string) => Promise<void>;
}

function WithPassword({ previous, onSignedIn }: WithPasswordProps) {
  return (
    <Form
      action="Sign in"
      onSubmit={async (value) => {
        const body = { username: value("username").trim(), password: value("password") };
        const session = await answer(api.POST("/api/v1/login", { body }));
        await onSignedIn(session.username);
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
