import {
  AtSign,
  CalendarClock,
  Check,
  CheckCheck,
  CircleCheck,
  CircleX,
  Flag,
  GitPullRequestArrow,
  History,
  MessageSquare,
  PencilLine,
  Reply,
  Stamp,
  TrendingDown,
  Undo2,
  type LucideIcon,
} from "lucide-react";
import { Link } from "react-router";

import { Button } from "../controls/Button";
import { notifyFailure } from "../controls/Notices";
import { When } from "../controls/When";
import "./inbox.css";
import { markAllRead, markRead, type Item } from "./queries";

const ICONS: Record<Item["kind"], LucideIcon> = {
  "group-ready": GitPullRequestArrow,
  "changes-requested": PencilLine,
  "group-rejected": CircleX,
  "group-promoted": CircleCheck,
  "group-reverted": Undo2,
  "new-thread": MessageSquare,
  reply: Reply,
  mention: AtSign,
  "status-worse": TrendingDown,
  "evidence-expiring": CalendarClock,
  "sign-in-due": CalendarClock,
  "verdict-against": CircleX,
  "verdicts-lapsed": History,
  "signed-off": Stamp,
  "nonconformity-raised": Flag,
  "nonconformity-assigned": Flag,
  "nonconformity-answered": Reply,
  "nonconformity-overdue": CalendarClock,
  "nonconformity-closed": CircleCheck,
};

export function Items({ items }: { items: Item[] }) {
  return (
    <ol className="card flush inbox">
      {items.map((item) => (
        <Row key={item.id} item={item} />
      ))}
    </ol>
  );
}

function Row({ item }: { item: Item }) {
  const Icon = ICONS[item.kind];
  const read = () => {
    if (!item.read) markRead(item).catch(notifyFailure);
  };
  return (
    <li data-kind={item.kind} className={item.read ? undefined : "is-unread"}>
      <Icon />
      <div>
        <Link to={item.link} onClick={read}>
          {item.summary}
        </Link>
        {item.note && <p className="inbox-note">{item.note}</p>}
        <small className="muted">
          {item.case_name} · <When at={item.at} />
        </small>
      </div>
      {item.settled && <span className="badge">No longer waiting</span>}
      {!item.read && (
        <Button look="quiet" aria-label="Mark as read" onClick={read}>
          <Check />
        </Button>
      )}
    </li>
  );
}

export function MarkAllRead({ newest }: { newest: Item }) {
  return (
    <Button onClick={() => void markAllRead(newest).catch(notifyFailure)}>
      <CheckCheck /> Mark all as read
    </Button>
  );
}
