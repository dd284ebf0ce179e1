import { cuesOf } from "./cues.js";
import { parseHtml, textContent } from "./html-tree.js";
import { type ReadableDocument, textOfBlocks, tidy } from "./readable-document.js";

/** A silence of this many seconds ends a paragraph, unless the words plainly go on. */
const PAUSE = 2;

/** Where nothing is punctuated, a silence of this many seconds ends one anyway. */
const LONG_PAUSE = 5;

/** Less than anyone could read a cue in, in seconds. */
const INSTANT = 0.05;

/** What marks a change of speaker at the start of a line. */
const TURN = /^(?:[-–—](?!\d)|>>+) ?/;

/** Styles, voices, the times of single words, and the position marks of other formats. */
const MARKUP =
  /<\/?(?:[ibuc]|v|lang|font|ruby)(?:[ .][^<>]{0,200})?>|<rt>[^<]{0,200}<\/rt>|<[\d:.]{1,20}>|\{\\[^{}]{0,200}\}/gi;

/** A sound that is described for those who cannot hear it. */
const SOUND = /\[[^[\]]{0,100}\]|^\([^()]{0,100}\)$|[♪♫]/g;

/** Reads SubRip or WebVTT. Cues are cut to fit a screen, so they are joined, and only a new speaker or a pause parts them. */
export function readSubtitles(source: string, name: string): ReadableDocument {
  const blocks: string[][] = [];
  let last = { line: "", end: 0, voice: "" };
  for (const { startTime, endTime, lines } of cuesOf(source)) {
    for (const [index, written] of lines.entries()) {
      const plain = written.replace(MARKUP, "").replaceAll("<", "&lt;");
      const shown = tidy(plain.includes("&") ? textContent(parseHtml(plain, name)) : plain);
      const line = tidy(shown.replace(TURN, "").replace(SOUND, ""));
      if (line === "") continue;
      const pause = index === 0 ? startTime - last.end : 0;
      const voice = /<v(?:\.\S{1,100})? ([^<>]{1,200})>/.exec(written)?.[1] ?? last.voice;
      // Captions that roll up show each line again, above the next one or for an instant.
      const isRolled =
        line === last.line &&
        index === 0 &&
        pause < INSTANT &&
        (lines.length > 1 || endTime - startTime < INSTANT);
      const isAfterPause =
        pause >= (/^\p{Ll}|^(\.\.\.|…)/u.test(line) ? LONG_PAUSE : PAUSE) && !/[,;]$/.test(last.line);
      if (!isRolled) {
        if (blocks.length === 0 || TURN.test(shown) || voice !== last.voice || isAfterPause) blocks.push([]);
        blocks.at(-1)!.push(line);
      }
      last = { line, end: endTime, voice };
    }
  }
  return { text: textOfBlocks(blocks.map((lines) => lines.join(" "))) };
}
