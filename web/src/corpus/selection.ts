import type { Field, Question } from "./question.js";

/** The chosen corpus and the question that is asked of it. Every part of the corpus view is given this. */
export interface CorpusSelection {
  name: string;
  question: Question;
  fields: Field[];
  /** The roles of the chosen frames, core roles first. */
  roles: string[];
}
