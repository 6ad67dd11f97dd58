import { useQuery } from "@tanstack/react-query";
import { Link } from "react-router";

import { Loaded } from "../controls/Loading";
import { Section } from "../shell/Sheet";
import { Items, MarkAllRead } from "./Items";
import { unreadQuery } from "./queries";

/** The top bar keeps this read up to date. */
export function NeedsYou() {
  const latest = useQuery(unreadQuery);
  const newest = latest.data?.items[0];
  return (
    <Section title="Needs you" actions={newest && <MarkAllRead newest={newest} />}>
      <Loaded read={latest}>
        {({ items, unread }) =>
          items.length ? (
            <>
              <Items items={items} />
              {unread > items.length && (
                <Link to="/inbox">Show all {unread.toLocaleString()} unread items</Link>
              )}
            </>
          ) : (
            <p className="card nothing">Nothing needs you right now.</p>
          )
        }
      </Loaded>
    </Section>
  );
}
