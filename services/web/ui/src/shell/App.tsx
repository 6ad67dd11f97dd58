import { QueryClientProvider } from "@tanstack/react-query";
import { BrowserRouter, matchRoutes, useLocation, useRoutes } from "react-router";

import { Session } from "../account/Session";
import { cache } from "../api/cache";
import { HelpContext } from "../help/HelpLink";
import { Crash } from "./Crash";
import { SCREENS } from "./screens";

export function App() {
  return (
    <Crash>
      <QueryClientProvider client={cache}>
        {/* The selection is in the address, and must change in the same render as the rest. */}
        <BrowserRouter useTransitions={false}>
          <Session>
            <Screen />
          </Session>
        </BrowserRouter>
      </QueryClientProvider>
    </Crash>
  );
}

function Screen() {
  const { help } = matchRoutes(SCREENS, useLocation())?.at(-1)?.route.handle as { help: string };
  return <HelpContext value={help}>{useRoutes(SCREENS)}</HelpContext>;
}
