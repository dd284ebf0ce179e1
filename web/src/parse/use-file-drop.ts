import { useEffect, useEffectEvent, useState } from "react";

/** Takes files that are dropped anywhere in the window, where the browser would leave the page to show them. Returns whether some are held over it. */
export function useFileDrop(onFiles: (files: File[]) => void): boolean {
  const [isOver, setOver] = useState(false);
  const take = useEffectEvent(onFiles);
  useEffect(() => {
    const leaving = new AbortController();
    const handle = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      setOver(event.type === "dragover" || (event.type === "dragleave" && event.relatedTarget !== null));
      if (event.type === "drop") take([...event.dataTransfer.files]);
    };
    for (const name of ["dragover", "dragleave", "drop"] as const) addEventListener(name, handle, leaving);
    return () => leaving.abort();
  }, []);
  return isOver;
}
