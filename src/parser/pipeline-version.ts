/**
 * The version of all that decides a Document apart from the bundle and the decoder: the rules for tokens, sentences,
 * heads and names, and the layers that a Document has. Raise it in any release that changes one of them. A stored
 * corpus records it, and is parsed again before documents of a later version join it. Release 1.0 had version 1.
 */
export const PIPELINE_VERSION = 2;
