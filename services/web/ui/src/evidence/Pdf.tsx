/** A PDF, drawn by PDF.js. Its scripts, forms and links are never loaded. */
import { getDocument, GlobalWorkerOptions } from "pdfjs-dist/legacy/build/pdf.mjs";
import type { PDFDocumentProxy, RenderTask } from "pdfjs-dist/legacy/build/pdf.mjs";
import workerAddress from "pdfjs-dist/legacy/build/pdf.worker.min.mjs?url";
import { useEffect, useRef, useState } from "react";

import { Failure } from "../controls/Failure";
import { Gradually } from "../controls/Loading";

const WIDTH = 1600;
// A page may claim any height.
const MOST_HEIGHT = 8 * WIDTH;

/** The fonts, character maps and decoders that a PDF may take for granted. */
const RESOURCES = import.meta.glob<string>(
  "/node_modules/pdfjs-dist/{cmaps,standard_fonts,wasm}/*.{bcmap,pfb,ttf,wasm}",
  { query: "?url", import: "default", eager: true, exhaustive: true },
);

class Resources {
  async fetch({ filename }: { filename: string }) {
    const address = Object.entries(RESOURCES).find(([path]) => path.endsWith(`/${filename}`))?.[1];
    if (!address) throw new Error(`There is no ${filename}.`);
    return new Uint8Array(await (await fetch(address)).arrayBuffer());
  }
}

interface TrustedTypes {
  createPolicy: (
    name: string,
    rules: { createScriptURL: () => string },
  ) => { createScriptURL: (ignored: "") => string };
}

// The page's policy lets no text become a script's address. This one can only give our own worker's.
const trusted = (window as { trustedTypes?: TrustedTypes }).trustedTypes
  ?.createPolicy("pdf-worker", { createScriptURL: () => workerAddress })
  .createScriptURL("");

export default function Pdf({ address }: { address: string }) {
  const [pdf, setPdf] = useState<PDFDocumentProxy>();
  const [error, setError] = useState<unknown>();
  useEffect(() => {
    // One for each document, so that closing it also ends whatever it has the worker doing.
    const worker = new Worker(trusted ?? workerAddress, { type: "module" });
    GlobalWorkerOptions.workerPort = worker;
    const loading = getDocument({
      url: address,
      disableRange: true,
      disableStream: true,
      isEvalSupported: false,
      useWorkerFetch: false,
      BinaryDataFactory: Resources,
    });
    loading.promise.then(setPdf, setError);
    return () => worker.terminate();
  }, [address]);
  if (error) return <Unshown error={error} />;
  if (!pdf) return <p className="loading">Loading…</p>;
  const numbers = Array.from({ length: Math.min(pdf.numPages, 100_000) }, (_, index) => index + 1);
  return (
    <Gradually items={numbers} step={10}>
      {(shown) => shown.map((number) => <Page key={number} pdf={pdf} number={number} />)}
    </Gradually>
  );
}

function Unshown({ error }: { error: unknown }) {
  const cause = error instanceof Error ? error.message : "";
  return <Failure error={new Error(`This cannot be shown here. Download the file. ${cause}`)} />;
}

function Page({ pdf, number }: { pdf: PDFDocumentProxy; number: number }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [words, setWords] = useState<string>();
  const [error, setError] = useState<unknown>();
  useEffect(() => {
    let drawing: RenderTask | undefined;
    let isGone = false;
    const draw = async () => {
      const page = await pdf.getPage(number);
      const { width, height } = page.getViewport({ scale: 1 });
      const viewport = page.getViewport({ scale: Math.min(WIDTH / width, MOST_HEIGHT / height) });
      if (isGone || !canvas.current) return;
      Object.assign(canvas.current, { width: viewport.width, height: viewport.height });
      drawing = page.render({ canvas: canvas.current, viewport });
      await drawing.promise;
      const { items } = await page.getTextContent();
      setWords(items.map((item) => ("str" in item ? item.str : "")).join(" "));
    };
    draw().catch((failure: unknown) => isGone || setError(failure));
    return () => {
      isGone = true;
      drawing?.cancel();
    };
  }, [pdf, number]);
  return (
    <figure className="pdf-page" aria-busy={words === undefined && !error}>
      {error ? <Unshown error={error} /> : <canvas ref={canvas} aria-hidden />}
      <p className="unseen">{words}</p>
      <figcaption className="muted">
        Page {number} of {pdf.numPages}
      </figcaption>
    </figure>
  );
}
