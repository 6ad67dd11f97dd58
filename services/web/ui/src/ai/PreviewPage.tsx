import { useMutation, useQuery } from "@tanstack/react-query";
import { FilePen, ShieldCheck } from "lucide-react";
import { useState } from "react";
import { Link, useNavigate, useSearchParams } from "react-router";

import { answer, api, refusedWith, type Schemas } from "../api/client";
import { CASE, inCase } from "../api/queries";
import { Author } from "../argument/Badges";
import { counted } from "../argument/words";
import { useOpenCase } from "../cases/openCase";
import { lacking } from "../cases/roles";
import { Button } from "../controls/Button";
import { Failure } from "../controls/Failure";
import { Loaded } from "../controls/Loading";
import { Sheet } from "../shell/Sheet";
import { Banner } from "../workbench/Banner";
import { Obstacles } from "./Obstacles";
import { Requests, sized } from "./Requests";
import { refreshRuns, runAddress } from "./runs";
import { scopeIn, type Scope } from "./scope";

type Preview = Schemas["Preview"];

const PROVIDERS: Record<Preview["provider"]["name"], string> = {
  openai: "OpenAI",
  anthropic: "Anthropic",
  "openai-compatible": "An OpenAI-compatible server",
};

export function PreviewPage() {
  const { kase } = useOpenCase();
  const [query] = useSearchParams();
  const reason = lacking(kase, "author");
  return (
    <div className="workbench">
      {!lacking(kase, "viewer") && <Banner revision={kase.working_revision} />}
      <Sheet title="Preview the AI review" lead="Nothing is sent until you confirm.">
        {reason ?? (
          <Obstacles>
            <Confirming key={query.toString()} scope={scopeIn(query)} />
          </Obstacles>
        )}
      </Sheet>
    </div>
  );
}

function Confirming({ scope }: { scope: Scope }) {
  const { kase } = useOpenCase();
  const navigate = useNavigate();
  const params = inCase(kase.id);
  // What a person is reading is never replaced unannounced, so no revision has it read again.
  const preview = useQuery({
    queryKey: ["preview", kase.id, scope],
    queryFn: () => answer(api.POST(`${CASE}/reviews/preview`, { params, body: scope })),
    staleTime: "static",
    gcTime: 0,
  });
  const [earlier, setEarlier] = useState<Preview>();
  const starting = useMutation({
    mutationFn: async (shown: Preview) => {
      const body = { preview_digest: shown.preview_digest };
      try {
        return await answer(api.POST(`${CASE}/reviews`, { params, body }));
      } catch (error) {
        if (!refusedWith(error, "preview-changed")) throw error;
        await preview.refetch({ throwOnError: true });
        setEarlier(shown);
        throw error;
      }
    },
    onSuccess: async (run) => {
      await refreshRuns(kase.id);
      await navigate(runAddress(kase.id, run.id), { replace: true });
    },
  });
  return (
    <Loaded read={preview}>
      {(shown) => (
        <>
          <Destination preview={shown} />
          <Unaccepted preview={shown} />
          <Requests requests={shown.requests} earlier={earlier?.requests} />
          <div className="card decision">
            <Failure error={starting.error} />
            <div role="status">
              <strong>
                {sized(shown.size)} to {shown.provider.model}
                {shown.includes_draft && ", with unaccepted content"}
              </strong>
              <p className="muted">Suggestions join the draft. Only a person can accept them.</p>
            </div>
            <Link className="button" to={`/cases/${kase.id}/ai-review`}>
              Cancel
            </Link>
            <Button look="primary" busy={starting.isPending} onClick={() => starting.mutate(shown)}>
              Send for review
            </Button>
          </div>
        </>
      )}
    </Loaded>
  );
}

function Destination({ preview: { provider, elements, requests, size } }: { preview: Preview }) {
  const facts = {
    Provider: `${PROVIDERS[provider.name]}, at ${provider.base_url}`,
    Model: provider.model,
    Covers: `${counted(elements.length, "element")}, in ${counted(requests.length, "request")}`,
    Size: counted(size, "byte"),
  };
  return (
    <dl className="card facts">
      {Object.entries(facts).map(([label, fact]) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>{fact}</dd>
        </div>
      ))}
    </dl>
  );
}

function Unaccepted({ preview }: { preview: Preview }) {
  if (!preview.includes_draft) {
    return (
      <p className="callout accepted-only">
        <ShieldCheck /> <strong>Only accepted content will be sent.</strong>
      </p>
    );
  }
  return (
    <section className="callout advisory" aria-label="Unaccepted content">
      <FilePen />
      <div>
        <strong>This includes draft content that nobody has accepted, from:</strong>
        <ul className="bullets">
          {preview.draft_groups.map((group) => (
            <li key={group.id}>
              <bdi>{group.title}</bdi> · <Author of={group} />
            </li>
          ))}
        </ul>
      </div>
    </section>
  );
}
