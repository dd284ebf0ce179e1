import type { FrameQuery } from "../api/queries.generated.js";

/** A frame with all that its page shows. */
export type Frame = NonNullable<FrameQuery["frame"]>;
