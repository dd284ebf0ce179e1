import type { ParseQuery } from "../api/queries.generated.js";

export type Sentence = ParseQuery["parse"]["sentences"][number];

export type Instance = Sentence["frames"][number];
