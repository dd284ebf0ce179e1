// The libraries for subtitles serve players. They drop a cue that is shown for no time, and text after a stray blank line.

export interface Cue {
  /** In seconds. */
  startTime: number;
  endTime: number;
  lines: string[];
}

const TIME = String.raw`((?:\d{1,3}:){1,2}\d\d?(?:[.,]\d{1,3})?)`;

const TIMES = new RegExp(`^${TIME} *--> *${TIME}`);

/** The cues of SubRip or WebVTT. A cue runs to the times of the next, since editors both lose and add blank lines. */
export function cuesOf(source: string): Cue[] {
  const lines = source.split(/\r\n?|\n/).map((line) => line.trim());
  const isWebVtt = lines.find(Boolean)?.startsWith("WEBVTT") ?? false;
  const cues: Cue[] = [];
  let isInComment = false;
  for (const [at, line] of lines.entries()) {
    const [, start, end] = TIMES.exec(line) ?? [];
    if (start && end) {
      // The line before the times is the cue's number, or in WebVTT any name that follows a blank line.
      const [before = "", above = ""] = [lines[at - 1], lines[at - 2]];
      const isLabel = isWebVtt
        ? before !== "" && (above === "" || /^\d+$/.test(before))
        : /^\d+$/.test(before || above);
      if (isLabel && !isInComment) cues.at(-1)?.lines.pop();
      cues.push({ startTime: secondsOf(start), endTime: secondsOf(end), lines: [] });
      isInComment = false;
    } else if (/^\d+:.*-->/.test(line)) {
      throw new Error(`the times on line ${at + 1} cannot be read`);
    } else {
      isInComment =
        line !== "" &&
        (isInComment || (isWebVtt && !lines[at - 1] && /^(NOTE|STYLE|REGION)(\s|$)/.test(line)));
      if (line !== "" && !isInComment) cues.at(-1)?.lines.push(line);
    }
  }
  if (cues.length === 0 && !isWebVtt && lines.some(Boolean)) throw new Error("it has no cue");
  return cues;
}

function secondsOf(time: string): number {
  return time.split(":").reduce((seconds, part) => 60 * seconds + Number(part.replace(",", ".")), 0);
}
