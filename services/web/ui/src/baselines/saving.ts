import { refusalOf } from "../api/client";
import { caseAddress } from "../api/upload";

const KEEP_FILE_MS = 60_000;

export type Query = Record<string, string | number | undefined>;

export function exportAddress(caseId: string, query: Query) {
  const given = Object.entries(query).flatMap(([name, value]) =>
    value ? [[name, String(value)]] : [],
  );
  return `${caseAddress(caseId)}/export?${new URLSearchParams(given).toString()}`;
}

export function follow(href: string, name = "") {
  Object.assign(document.createElement("a"), { href, download: name }).click();
}

interface Options {
  signal?: AbortSignal;
  onProgress?: (fraction: number) => void;
}

/** Not a plain link: making the file takes a while and may be refused, and a link shows neither. */
export async function save(address: string, name: string, { signal, onProgress }: Options = {}) {
  const lost = () => Promise.reject(refusalOf(null));
  const response = await fetch(address, { signal }).catch(lost);
  if (!response.ok || !response.body) throw refusalOf(await response.json().catch(() => null));
  const expected = Number(response.headers.get("Casewright-Expected-Bytes"));
  let received = 0;
  const counting = new TransformStream<Uint8Array, Uint8Array>({
    transform(piece, onward) {
      received += piece.length;
      if (expected) onProgress?.(Math.min(received / expected, 0.99));
      onward.enqueue(piece);
    },
  });
  const file = await new Response(response.body.pipeThrough(counting), {
    headers: response.headers,
  })
    .blob()
    .catch(lost);
  const href = URL.createObjectURL(file);
  follow(href, name);
  window.setTimeout(() => URL.revokeObjectURL(href), KEEP_FILE_MS);
}
