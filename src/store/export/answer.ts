import type { AskOptions, Corpus } from "../corpus.js";
import { type Checked, checkArguments, type Question } from "../query/arguments.js";
import { COUNTED_ROWS, type CountQuestion } from "../query/counted-rows.js";
import { countAnswer, eventCountAnswer, profileAnswer } from "./count-answer.js";
import { eventAnswer, eventSumAnswer } from "./event-answer.js";
import { keynessAnswer } from "./keyness-answer.js";
import { documentAnswer, instanceAnswer, predicateAnswer, sentenceAnswer } from "./list-answers.js";
import { searchAnswer, senseAnswer } from "./search-answer.js";
import type { Answer } from "./write-answer.js";

type Answering<Name extends Question> = (
  corpus: Corpus,
  question: Checked<Name>,
  options: AskOptions,
) => Promise<unknown>;

/** These are fetched page by page. */
const PAGED = {
  events: eventAnswer,
  search: searchAnswer,
  documents: documentAnswer,
  sentences: sentenceAnswer,
  instances: instanceAnswer,
  sample: instanceAnswer,
  predicates: predicateAnswer,
};

const ANSWERS: { [Name in Exclude<Question, CountQuestion>]: Answering<Name> } = {
  ...PAGED,
  eventCounts: eventCountAnswer,
  eventSums: eventSumAnswer,
  senses: senseAnswer,
  profile: profileAnswer,
  keyness: keynessAnswer,
};

/** Whether an answer is computed all at once, as a ranking must be. */
export function isRanked(question: Question): boolean {
  return !(question in PAGED);
}

function isCount(question: Question): question is CountQuestion {
  return question in COUNTED_ROWS;
}

/** Checks a question's arguments, and prepares its whole answer for `writeAnswer`. */
export async function answerTo(
  corpus: Corpus,
  question: Question,
  given: unknown,
  options: AskOptions,
): Promise<Answer> {
  if (isCount(question))
    return (await countAnswer(corpus, question, checkArguments(question, given), options)) as Answer;
  const answering = ANSWERS[question] as Answering<Question>;
  return (await answering(corpus, checkArguments(question, given), options)) as Answer;
}
