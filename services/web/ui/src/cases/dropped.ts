/** Files and folders that are dropped on the page, as the cases that they hold. */
import { useEffect, useEffectEvent, useState } from "react";

const MODULES = /\.ya?ml$/i;
const CASES = /\.(xml|xmi|sacm2?|json|assurancecase|argumentation|model|ltac)$/i;
const MOST_ENTRIES = 5_000;
const MOST_CASES = 20;

/** Several gsn2x files are the modules of one case. Any other file is a case of its own. */
export function casesOf(files: File[]): File[][] {
  const modules = files.filter(({ name }) => MODULES.test(name));
  const others = files.filter((file) => !modules.includes(file)).map((file) => [file]);
  return modules.length ? [modules, ...others] : others;
}

async function casesIn(folder: FileSystemEntry): Promise<File[][]> {
  const [entries, files] = [[folder], [] as File[]];
  for (const entry of entries) {
    if (entries.length > MOST_ENTRIES)
      throw new Error(`${folder.name} holds too many files. Drop those of the case.`);
    if (entry.isDirectory) {
      const reader = (entry as FileSystemDirectoryEntry).createReader();
      const next = () =>
        new Promise<FileSystemEntry[]>((...settle) => reader.readEntries(...settle));
      for (let some; (some = await next()).length;) {
        entries.push(...some.filter(({ name }) => !name.startsWith(".")));
      }
    } else if (MODULES.test(entry.name) || CASES.test(entry.name)) {
      const file = await new Promise<File>((...settle) =>
        (entry as FileSystemFileEntry).file(...settle),
      );
      // With its folders, by which modules name one another.
      files.push(new File([file], entry.fullPath.slice(folder.fullPath.length + 1), file));
    }
  }
  // Beside the modules of a case lie its evidence and its tools' files.
  const found = casesOf(files).slice(
    0,
    files.some(({ name }) => MODULES.test(name)) ? 1 : undefined,
  );
  if (!found.length) throw new Error(`The folder ${folder.name} holds no file of a case.`);
  if (found.length > MOST_CASES)
    throw new Error(`${folder.name} may hold ${found.length} cases. Drop the one you mean.`);
  return found;
}

async function casesDropped({ items }: DataTransfer): Promise<File[][]> {
  // Before any wait, after which the browser no longer gives them.
  const dropped = [...items].map((item) => ({
    entry: item.webkitGetAsEntry(),
    file: item.getAsFile(),
  }));
  const files = dropped.flatMap(({ entry, file }) => (file && !entry?.isDirectory ? [file] : []));
  const folders = dropped.flatMap(({ entry }) => (entry?.isDirectory ? [casesIn(entry)] : []));
  return [...casesOf(files), ...(await Promise.all(folders)).flat()];
}

/** Takes what is dropped anywhere: a file that missed the box would replace the page. */
export function useDropped(onDrop: (cases: Promise<File[][]>) => void): boolean {
  const [dragging, setDragging] = useState(false);
  const dropped = useEffectEvent(onDrop);
  useEffect(() => {
    const listening = new AbortController();
    const on = (type: "dragover" | "dragleave" | "drop") =>
      window.addEventListener(
        type,
        (event) => {
          if (!event.dataTransfer?.types.includes("Files")) return;
          event.preventDefault();
          setDragging(type === "dragover");
          if (type === "drop") dropped(casesDropped(event.dataTransfer));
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
