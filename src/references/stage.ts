import type { DocumentStage } from "../parser/document-stage.js";
import { EntityList } from "./entity-list.js";
import { SentenceFillers } from "./fillers.js";
import type { Linker } from "./linker.js";
import { nameRunsOf } from "./name-runs.js";
import { Resolver } from "./resolver.js";

/** The document stage that finds a text's entities, and what each argument refers to. */
export function referenceStage(linker: Linker | undefined): DocumentStage {
  return function open(resolver = new Resolver(linker)) {
    const entities = new EntityList();
    return {
      read({ sentence, tree, analysis }) {
        const runs = sentence.english ? nameRunsOf(tree) : [];
        const resolved = resolver.resolve(tree, runs, analysis.mentions);
        entities.add(tree, resolved);
        const fillers = new SentenceFillers(tree, runs, resolved, entities);
        for (const { arguments: own } of [...sentence.frames, ...sentence.predicates])
          for (const argument of own) argument.fillers = fillers.of(argument);
        return sentence;
      },
      finish: () => ({ entities: entities.finish() }),
      next: () => open(resolver),
    };
  };
}
