import { useMutation } from "@tanstack/react-query";
import { Upload } from "lucide-react";
import { useEffect, useEffectEvent, useState } from "react";
import { Link, useNavigate } from "react-router";

import { cache } from "../api/cache";
import { casesQuery } from "../api/queries";
import type { Case } from "../api/types";
import { upload } from "../api/upload";
import { counted } from "../argument/words";
import { Failure } from "../controls/Failure";
import { FileButton } from "../controls/FileButton";
import { Warnings } from "../controls/Warnings";

export function ImportZone() {
  const navigate = useNavigate();
  const [sent, setSent] = useState(0);
  const importing = useMutation({
    mutationFn: (files: File[]) => upload<Case>("/api/v1/cases", files, { onProgress: setSent }),
    onSuccess: () => cache.invalidateQueries(casesQuery),
  });
  const begin = (files: File[]) => {
    if (importing.isPending) return;
    setSent(0);
    importing.mutate(files, {
      onSuccess: (kase) => {
        if (!kase.warnings.length) void navigate(`/cases/${kase.id}`);
      },
    });
  };
  const dragging = useDroppedFiles(begin);
  const names = importing.variables?.map((file) => file.name).join(", ");

  return (
    <>
      <div className={dragging ? "drop-zone over" : "drop-zone"}>
        <Upload />
        {importing.isPending ? (
          <div role="status">
            <strong>
              {sent < 1 ? "Uploading" : "Reading and checking"} {names}…
            </strong>
            <progress aria-label="Import" value={sent < 1 ? sent : undefined} />
          </div>
        ) : (
          <div>
            <strong>Drop a file here to import it</strong>
            <p className="muted">SACM, TEA or gsn2x. Drop the modules of a gsn2x case together.</p>
          </div>
        )}
        <FileButton look="primary" multiple busy={importing.isPending} onFiles={begin}>
          Choose files…
        </FileButton>
      </div>
      <Failure error={importing.error} />
      {importing.data && (
        <div className="stack" role="status">
          <Warnings
            title={`${importing.data.name} was imported with ${counted(importing.data.warnings.length, "warning")}`}
            warnings={importing.data.warnings}
          />
          <div>
            <Link className="button primary" to={`/cases/${importing.data.id}`}>
              Open the case
            </Link>
          </div>
        </div>
      )}
    </>
  );
}

/** Takes files dropped anywhere: one that missed the box would replace the page. */
function useDroppedFiles(onFiles: (files: File[]) => void): boolean {
  const [dragging, setDragging] = useState(false);
  const dropped = useEffectEvent(onFiles);
  useEffect(() => {
    const listening = new AbortController();
    const on = (type: "dragover" | "dragleave" | "drop") =>
      window.addEventListener(
        type,
        (event) => {
          if (!event.dataTransfer?.types.includes("Files")) return;
          event.preventDefault();
          setDragging(type === "dragover");
          if (type === "drop") dropped([...event.dataTransfer.files]);
        },
        { signal: listening.signal },
      );
    on("dragover");
    on("dragleave");
    on("drop");
    return () => listening.abort();
  }, []);
  return dragging;
}
