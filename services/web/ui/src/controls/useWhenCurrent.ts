import { useEffect, useEffectEvent, useState } from "react";

import { holdKeys } from "./keyboard";

/**
 * A list of results lags behind what is typed. What is done to its first row through the function
 * that this gives waits until the list is `current`.
 */
export function useWhenCurrent(current: boolean) {
  const [waiting, setWaiting] = useState<{ go: () => void }>();
  const go = useEffectEvent(() => waiting?.go());
  useEffect(() => {
    if (current) go();
  }, [current, waiting]);
  useEffect(() => () => go(), []);
  return (act: () => void) => {
    if (current) act();
    else void holdKeys(() => new Promise<void>((go) => setWaiting({ go })).then(act));
  };
}
