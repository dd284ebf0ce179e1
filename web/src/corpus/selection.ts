import { createContext, use, useEffect, useState } from "react";
import type { CorpusQuery } from "../api/queries.generated.js";
import type { Query } from "../api/request.js";
import { type Answer, useQuery } from "../api/use-query.js";
import type { Page } from "./pages.js";
import type { Question } from "./question.js";

export type Corpus = CorpusQuery["corpus"];

export type Field = Corpus["fields"][number];

/** One version of a corpus, and the question that is asked of it. Every part of the corpus view reads this. */
export interface Selection extends Corpus {
  question: Question;
  page: Page;
  /** Moves the whole view to the corpus's newest version. */
  renew(): void;
}

export const SelectionContext = createContext<Selection | null>(null);

export const useSelection = () => use(SelectionContext)!;

/**
 * Asks the version of the corpus that is on the screen. If that version has gone, the whole view moves on.
 *
 * @param kind An earlier answer is shown during a wait only if it was of the same kind, since it is drawn as the new one will be.
 */
export function useAnswer<Data, Variables extends object>(
  query: Query<Data, Variables>,
  variables: NoInfer<Omit<Variables, "name" | "version">>,
  kind = "",
): Answer<Data> {
  const { name, version, renew } = useSelection();
  const answer = useQuery(query, { name, version, ...variables } as Variables);
  const isGone = ["CORPUS_CHANGED", "UNKNOWN_CORPUS"].includes(answer.failure?.code ?? "");
  useEffect(() => void (isGone && renew()), [isGone]);
  const [answeredKind, setAnsweredKind] = useState(kind);
  if (!answer.waiting && answeredKind !== kind) setAnsweredKind(kind);
  const data = answer.loading && answeredKind !== kind ? undefined : answer.data;
  // A query that is copied from the page should outlive the version.
  const shown = { ...answer, data, variables: { name, ...variables } };
  return answer.failure?.code === "CORPUS_CHANGED" ? { ...shown, failure: undefined, loading: true } : shown;
}
