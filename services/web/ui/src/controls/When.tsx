const SHORT = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
const FULL = new Intl.DateTimeFormat(undefined, { dateStyle: "full", timeStyle: "long" });

export function When({ at }: { at: string }) {
  const time = new Date(at);
  return (
    <time dateTime={at} title={FULL.format(time)}>
      {SHORT.format(time)}
    </time>
  );
}
