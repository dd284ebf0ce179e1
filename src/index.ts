export { type ErrorCode, type ErrorReport, FramespanError } from "./errors.js";
export { Parser } from "./host/parser.js";
export type { CoreType } from "./lexicon/inventory.js";
export type { MentionType } from "./lexicon/mention-types.js";
export type * from "./parser/document.js";
export type { Input, InputRecord, PageSpan } from "./parser/input.js";
export type { ParseOptions, ParserOptions } from "./parser/options.js";
export type { DeviceChoice } from "./runtime/device.js";
export type { Offsets, Span } from "./text/span.js";
