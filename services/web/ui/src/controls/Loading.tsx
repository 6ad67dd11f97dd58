import type { InfiniteData, UseInfiniteQueryResult, UseQueryResult } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";

import type { Page } from "../api/types";
import { Button } from "./Button";
import { Failure } from "./Failure";

type Read<T> = Pick<UseQueryResult<T>, "data" | "error"> & { refetch: () => Promise<unknown> };

/** Goes on showing what was read, should reading it again fail. */
export function Loaded<T>({ read, children }: { read: Read<T>; children: (data: T) => ReactNode }) {
  if (read.data !== undefined) return children(read.data);
  if (!read.error) return <p className="loading">Loading…</p>;
  return (
    <div className="stack load-failure">
      <Failure error={read.error} />
      <Button onClick={() => void read.refetch()}>Try again</Button>
    </div>
  );
}

interface PagesProps<T> {
  read: UseInfiniteQueryResult<InfiniteData<Page<T>>>;
  empty: ReactNode;
  children: (items: T[], total: number) => ReactNode;
}

export function Pages<T>({ read, empty, children }: PagesProps<T>) {
  return (
    <Loaded read={read}>
      {({ pages }) => {
        const items = pages.flatMap((page) => page.items);
        const total = pages.at(-1)?.total ?? 0;
        if (!items.length) return <p className="nothing">{empty}</p>;
        return (
          <>
            {children(items, total)}
            <More left={total - items.length} onClick={() => void read.fetchNextPage()} />
          </>
        );
      }}
    </Loaded>
  );
}

interface GraduallyProps<T> {
  items: T[];
  step: number;
  children: (items: T[]) => ReactNode;
}

/** Draws a long list that is already in hand a step at a time. */
export function Gradually<T>({ items, step, children }: GraduallyProps<T>) {
  const [count, setCount] = useState(step);
  return (
    <>
      {children(items.slice(0, count))}
      <More left={items.length - count} onClick={() => setCount(count + step)} />
    </>
  );
}

function More({ left, onClick }: { left: number; onClick: () => void }) {
  if (left <= 0) return null;
  return (
    <div className="more">
      <Button onClick={onClick}>Show more ({left.toLocaleString()} left)</Button>
    </div>
  );
}
