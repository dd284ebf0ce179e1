import { type MouseEvent, useState } from "react";
import { useSelection } from "../selection.js";
import { linkToExport, saveExport } from "./save-export.js";

interface Props {
  /** The field of `Corpus` that was asked. */
  question: string;
  /** Its arguments. Without `first`, the file has the rows of all the pages. */
  given: object;
  label?: string;
}

/** A link to a table as CSV, from the version of the corpus that is on the screen. */
export function Download({ question, given, label = "Download CSV" }: Props) {
  const { name, version } = useSelection();
  const request = { corpus: name, version, question, format: "csv", arguments: JSON.stringify(given) };
  const href = linkToExport(request);
  const [running, setRunning] = useState<AbortController>();
  const [failed, setFailed] = useState<{ href: string; message: string }>();

  async function start(event: MouseEvent) {
    event.preventDefault();
    if (running) return;
    const stopping = new AbortController();
    setRunning(stopping);
    setFailed(undefined);
    const failure = await saveExport(request, stopping.signal);
    setRunning(undefined);
    setFailed(failure && { href, message: failure.message });
  }

  return (
    <>
      <a className="download" href={href} download onClick={start}>
        {label}
      </a>
      {running && (
        <p className="downloading" role="status">
          Waiting for the file.{" "}
          <button type="button" onClick={() => running.abort()}>
            Stop
          </button>
        </p>
      )}
      {failed?.href === href && (
        <p className="problem" role="alert">
          The download failed. {failed.message}
        </p>
      )}
    </>
  );
}
