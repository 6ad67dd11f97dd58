/** Opening an evidence file in place. */
import "./viewer.css";

import { Download, FileText, Folder } from "lucide-react";
import { useState } from "react";

import type { EvidenceFile } from "../api/types";
import { useOpenCase } from "../cases/openCase";
import { Button } from "../controls/Button";
import { Dialog } from "../controls/Dialog";
import { FileView } from "./FileView";
import { fileAddress } from "./queries";
import { sizeInWords } from "./sizes";

export function FileLink({ file }: { file: EvidenceFile }) {
  const [open, setOpen] = useState(false);
  const Icon = file.kind === "folder" ? Folder : FileText;
  return (
    <>
      <button type="button" className="text-button file-link" onClick={() => setOpen(true)}>
        <Icon /> <bdi>{file.name}</bdi>
      </button>
      {open && <FileDialog file={file} onClose={() => setOpen(false)} />}
    </>
  );
}

function FileDialog({ file, onClose }: { file: EvidenceFile; onClose: () => void }) {
  const { kase } = useOpenCase();
  const [member, setMember] = useState<EvidenceFile | null>(null);
  const shown = member ?? file;
  return (
    <Dialog title={shown.name} wide onClose={onClose}>
      <div className="file-view" tabIndex={0} role="region" aria-label="Content" data-autofocus>
        <FileView key={shown.digest} file={shown} onOpen={setMember} />
      </div>
      <div className="form-actions">
        <small className="muted clipped" title={shown.digest}>
          {shown.kind !== "folder" && `${sizeInWords(shown.size)}, `}
          {shown.digest}
        </small>
        {member && <Button onClick={() => setMember(null)}>Back to the folder</Button>}
        {shown.kind !== "folder" && (
          <a className="button" href={fileAddress(kase.id, shown.digest)} download>
            <Download /> Download
          </a>
        )}
        <Button onClick={onClose}>Close</Button>
      </div>
    </Dialog>
  );
}
