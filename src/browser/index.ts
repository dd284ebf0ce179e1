// `framespan/browser`: what a page needs to draw a parse. Nothing that it loads may need Node.
export { type ErrorCode, FramespanError } from "../errors.js";
export type { CoreType } from "../lexicon/inventory.js";
export type { MentionType } from "../lexicon/mention-types.js";
export type * from "../parser/document.js";
export type { Offsets, Span } from "../text/span.js";
export type * as GraphQL from "./graphql.generated.js";
export {
  type MarkedDocument,
  type MarkedInstance,
  type MarkedSentence,
  type Segment,
  segmentsOf,
} from "./segments.js";
