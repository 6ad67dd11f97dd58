import { useQuery } from "@tanstack/react-query";
import { createContext, use, type ReactNode } from "react";

import { refusedWith, type Schemas } from "../api/client";
import { meQuery } from "../api/queries";
import { Dialog } from "../controls/Dialog";
import { Loaded } from "../controls/Loading";
import { HelpLink } from "../help/HelpLink";
import icon from "../styles/icon.svg";
import { SignIn } from "./SignIn";

const MeContext = createContext<Schemas["Me"] | null>(null);

export function useMe() {
  const me = use(MeContext);
  if (!me) throw new Error("Nobody is signed in.");
  return me;
}

/** Signs in at any address. A session that ends is renewed over the page, which loses nothing. */
export function Session({ children }: { children: ReactNode }) {
  // Reading again would clear the refusal, and with it a form that is half filled in.
  const me = useQuery({ ...meQuery, refetchOnWindowFocus: false, refetchOnReconnect: false });
  const signedOut = refusedWith(me.error, "unauthenticated");
  if (!me.data && (signedOut || (me.isFetching && me.errorUpdateCount > 0))) {
    return (
      <main className="sign-in">
        <title>Sign in · Casewright</title>
        <div className="card">
          <h1 className="brand">
            <img src={icon} alt="" width={32} height={32} />
            Casewright
          </h1>
          <p className="muted">Sign in to work on your assurance cases.</p>
          <SignIn />
          <HelpLink>Read the manual</HelpLink>
        </div>
      </main>
    );
  }
  return (
    <Loaded read={me}>
      {(identity) => (
        <MeContext key={identity.username} value={identity}>
          {children}
          {signedOut && (
            <Dialog title="Your session has ended">
              <SignIn previous={identity.username} />
            </Dialog>
          )}
        </MeContext>
      )}
    </Loaded>
  );
}
