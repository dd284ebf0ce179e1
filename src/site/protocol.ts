import type { LoadProgress } from "../web-host/options.js";

/** One GraphQL operation. Its results are streamed through the port. */
export interface SiteRequest {
  /** The URL of the model's folder. */
  folder: string;
  operation: { query: string; variables?: object; operationName?: string | null };
  port: MessagePort;
}

/** How far the model has loaded, or null once that has ended or failed. */
export type SiteStatus = LoadProgress | null;
