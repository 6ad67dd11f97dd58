import { useInfiniteQuery } from "@tanstack/react-query";
import { useState } from "react";
import { Link } from "react-router";

import { Pages } from "../controls/Loading";
import { Notices } from "../controls/Notices";
import { Segmented } from "../controls/Segmented";
import { Sheet } from "../shell/Sheet";
import { TopBar } from "../shell/TopBar";
import { Items, MarkAllRead } from "./Items";
import { itemsQuery, LIVE } from "./queries";

export function InboxPage() {
  const [shown, setShown] = useState<"all" | "unread">("all");
  const read = useInfiniteQuery({ ...itemsQuery(shown === "unread"), ...LIVE });
  const first = read.data?.pages[0];
  const newest = first?.unread ? first.items[0] : undefined;
  return (
    <>
      <title>Inbox · Casewright</title>
      <TopBar />
      <Sheet
        title="Inbox"
        lead="What has happened in your cases in the last 90 days."
        actions={
          <>
            {newest && <MarkAllRead newest={newest} />}
            <Segmented
              label="Show"
              options={[
                { value: "all", label: "All" },
                { value: "unread", label: "Unread" },
              ]}
              value={shown}
              onChange={setShown}
            />
          </>
        }
      >
        <Pages
          read={read}
          empty={
            shown === "unread" ? (
              "You have read everything."
            ) : (
              <>
                Nothing yet. Groups to review, replies and changes of status will be listed here.{" "}
                <Link to="/">Go to your cases</Link> to start or open one.
              </>
            )
          }
        >
          {(items) => <Items items={items} />}
        </Pages>
      </Sheet>
      <Notices />
    </>
  );
}
