import { useMutation, useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useLocation } from "react-router";

import { answer, api } from "../api/client";
import { signInWaysQuery } from "../api/queries";
import { Button } from "../controls/Button";
import { Failure } from "../controls/Failure";
import "./sign-in.css";

const FAILURE_COOKIE = "casewright_sign_in_failure";

/** Why single sign-on has just sent this page back without a session. It is told once. */
function takeFailure(): Error | null {
  const said = new RegExp(`(?:^|; )${FAILURE_COOKIE}=([^;]+)`).exec(document.cookie)?.[1];
  if (!said) return null;
  document.cookie = `${FAILURE_COOKIE}=; path=/; max-age=0`;
  return new Error(new URLSearchParams(`said=${said}`).get("said") ?? "");
}
const failure = takeFailure();

interface Props {
  /** For a page that must not be left: called once the person has signed in from another tab. */
  onRenewed?: (username: string) => Promise<void>;
  /** The password form. */
  children: ReactNode;
}

export function SignInWays({ onRenewed, children }: Props) {
  const ways = useQuery(signInWaysQuery);
  const { pathname, search, hash } = useLocation();
  const resuming = useMutation({
    mutationFn: async () => onRenewed?.((await answer(api.GET("/api/v1/me"))).username),
  });
  const oidc = ways.data?.oidc;
  const password = ways.data?.password ?? true;
  const query = new URLSearchParams({ return_to: pathname + search + hash });
  return (
    <div className="stack sign-in-ways">
      <Failure error={onRenewed ? resuming.error : failure} />
      {oidc && (
        <a
          className={password ? "button" : "button primary"}
          href={`${oidc.url}?${query.toString()}`}
          target={onRenewed && "_blank"}
        >
          Sign in with {oidc.name}
        </a>
      )}
      {oidc && onRenewed && (
        <Button busy={resuming.isPending} onClick={() => resuming.mutate()}>
          I have signed in, in the other tab
        </Button>
      )}
      {oidc && password && <p className="otherwise">or with a password</p>}
      {password && children}
    </div>
  );
}
