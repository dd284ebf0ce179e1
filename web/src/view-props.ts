import type { ServiceQuery } from "./api/queries.generated.js";

export type Service = ServiceQuery["service"];

/** What the app gives to each of its views. */
export interface ViewProps {
  parameters: URLSearchParams;
  service: Service;
}
