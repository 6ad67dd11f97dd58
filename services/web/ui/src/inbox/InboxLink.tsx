import { useQuery } from "@tanstack/react-query";
import { Inbox } from "lucide-react";
import { NavLink } from "react-router";

import "./inbox.css";
import { LIVE, unreadQuery } from "./queries";

export function InboxLink({ brief }: { brief: boolean }) {
  const unread = useQuery({ ...unreadQuery, ...LIVE }).data?.unread ?? 0;
  const name = unread ? `Inbox, ${unread.toLocaleString()} unread` : "Inbox";
  return (
    <NavLink to="/inbox" className="button quiet" title={name} aria-label={name}>
      <Inbox /> {!brief && "Inbox"}
      {unread > 0 && <span className="count inbox-count">{unread > 99 ? "99+" : unread}</span>}
    </NavLink>
  );
}
