import { list, matchesAt } from "../patterns.js";
import type { Gap } from "./gap.js";

/** The stems to which "-ed" or "-s" is added. */
const SPEECH_VERBS =
  list(`ask cri call shout whisper exclaim repli answer demand yell scream mutter murmur inquir enquir
  roar snapp gasp wonder add repeat plead begg urg insist retort growl hiss bark bellow shriek sigh laugh sobb groan
  moan stammer snarl protest interrupt continu order command queri respond echo breath blurt ventur persist suggest
  wail squeal thunder declar announc warn teas grumbl implor remark observ shrill splutter sneer scoff chuckl howl mus
  press prompt counter object argu complain offer challeng prodd prob gush rasp croak drawl chirp jok quipp lament whin
  whimper squeak screech holler boom grunt snort scold question appeal cheer chim interject rejoin explain giggl coax`);

/** A speaker's name or description, and then a verb of speech that has no object. */
const SPEECH_TAG = new RegExp(
  String.raw`(?:(?!(?:He|She|They|We|It|You|The|Then|No|Nobody|But|And)\b)(?:\p{Lu}[\p{L}'’-]{0,20}\.?\s(?:(?:de|van|von|the)\s)?){1,4})(?:\p{Ll}{2,12}ly\s)?` +
    String.raw`(?:(?:${SPEECH_VERBS.join("|")})(?:ed|e?s)|said|says|spat|began|wanted to know|went on|put in|thought(?=[.,]| to ))\b(?! (?:nothing|no|that|a|an|it|for|the (?!\p{Ll}{2,12}[.,]))\b)`,
  "uy",
);

/** Whether the words after a quotation say who spoke it: "Who sold it?" Marta asked. */
export function isSpeechTag({ text, next }: Gap): boolean {
  return matchesAt(SPEECH_TAG, text, next.start) !== null;
}
