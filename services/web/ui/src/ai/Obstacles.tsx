import { useQuery } from "@tanstack/react-query";
import { TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "react-router";

import { useOpenCase } from "../cases/openCase";
import { lacking } from "../cases/roles";
import { Loaded } from "../controls/Loading";
import { providerQuery } from "./runs";

/** Says what must be done before this case can be reviewed. Once nothing must, the children. */
export function Obstacles({ children }: { children: ReactNode }) {
  const { kase } = useOpenCase();
  return (
    <Loaded read={useQuery(providerQuery)}>
      {({ configured, next_action }) => (
        <>
          {!configured && <Obstacle title="No model provider is set up">{next_action}</Obstacle>}
          {!kase.consent.ai_review && (
            <Obstacle title="AI review is turned off for this case">
              {lacking(kase, "admin") ? "Ask an admin of this case to turn" : "Turn"} it on in{" "}
              <Link to={`/cases/${kase.id}/settings`}>Settings</Link>. Until then nothing is sent.
            </Obstacle>
          )}
          {configured && kase.consent.ai_review && children}
        </>
      )}
    </Loaded>
  );
}

function Obstacle({ title, children }: { title: string; children: ReactNode }) {
  return (
    <div className="callout advisory">
      <TriangleAlert />
      <div>
        <strong>{title}</strong>
        <p>{children}</p>
      </div>
    </div>
  );
}
