/** Taking a copy of the file that was edited in another tool. */
import { refusedWith } from "../api/client";
import { withNames } from "../argument/naming";
import { counted } from "../argument/words";
import { useOpenCase } from "../cases/openCase";
import { lacking } from "../cases/roles";
import { Button } from "../controls/Button";
import { Tick } from "../controls/Field";
import { FileButton } from "../controls/FileButton";
import { FormDialog } from "../controls/Form";
import { useAsk } from "../controls/Prompts";
import { StageFile } from "./StageFile";
import { usePlanning } from "./usePlanning";

/** What the refusal `stale-file` holds. The API leaves it untyped. */
interface Stale {
  base_version: number;
  accepted_version: number;
  undoes: { version: number; id: string; summary: string }[];
  undoes_count: number;
}

export function TakeRevisedFile({ planning }: { planning: ReturnType<typeof usePlanning> }) {
  const { kase } = useOpenCase();
  const ask = useAsk();
  const take = (files: File[]) =>
    planning.mutate(
      { files },
      {
        onError: (error) => {
          if (!refusedWith(error, "stale-file")) return;
          planning.reset();
          const stale = error.problem as unknown as Stale;
          void ask((close) => <Overwrite files={files} stale={stale} onClose={close} />);
        },
      },
    );
  return (
    <FileButton
      title="Plan to take a copy of the file that was edited in another tool"
      reason={lacking(kase, "author")}
      busy={planning.isPending}
      multiple
      onFiles={take}
    >
      Take a revised file…
    </FileButton>
  );
}

function Overwrite(props: { files: File[]; stale: Stale; onClose: () => void }) {
  const { base_version, accepted_version, undoes, undoes_count } = props.stale;
  const planning = usePlanning();
  const ask = useAsk();
  const stageInstead = () => {
    props.onClose();
    void ask((close) => <StageFile files={props.files} base={base_version} onClose={close} />);
  };
  // It names the version that the person was told of, so one that comes later is not overwritten.
  const overwrite = () => planning.mutateAsync({ files: props.files, base: accepted_version });
  return (
    <FormDialog
      title="This file is older than the accepted case"
      action="Plan to overwrite"
      danger
      wide
      onSubmit={overwrite}
      onClose={props.onClose}
    >
      <p>
        It seems to come from version {base_version}, and the case is now at version{" "}
        {accepted_version}. Taking it would undo {counted(undoes_count, "change")} accepted since:
      </p>
      <div
        className="card flush clearing"
        role="group"
        aria-label="What it would undo"
        tabIndex={0}
      >
        <ul className="causes">
          {undoes.map(({ version, id, summary }, index) => (
            <li key={index}>
              <p dir="auto">
                <span className="badge">Version {version}</span> {withNames(summary, [id])}
              </p>
            </li>
          ))}
        </ul>
        {undoes_count > undoes.length && (
          <p className="nothing">And {counted(undoes_count - undoes.length, "other")}.</p>
        )}
      </div>
      <p>
        To keep them: <Button onClick={stageInstead}>Stage only the file’s own changes…</Button>
      </p>
      <Tick label="I mean to undo these changes" required>
        You still see a plan before anything changes.
      </Tick>
    </FormDialog>
  );
}
