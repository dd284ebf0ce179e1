// `framespan/web`: the parser for a page. All that it loads here is small, and the rest comes from the model's folder.
export { type ErrorCode, type ErrorReport, FramespanError } from "../errors.js";
export type { CoreType } from "../lexicon/inventory.js";
export type { MentionType } from "../lexicon/mention-types.js";
export type * from "../parser/document.js";
export type { Input, InputRecord, PageSpan } from "../parser/input.js";
export type { ParseOptions } from "../parser/options.js";
export type { Offsets, Span } from "../text/span.js";
export type { LoadProgress, WebParserOptions as ParserOptions } from "./options.js";
export { WebParser as Parser } from "./parser.js";
