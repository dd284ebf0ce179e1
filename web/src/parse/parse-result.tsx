import { memo, useMemo } from "react";
import { ParseSubscription, type ParseSubscriptionVariables } from "../api/queries.generated.js";
import { useSubscription } from "../api/use-subscription.js";
import { Answered } from "../ui/answered.js";
import { counted, percent } from "../ui/format.js";
import { QueryPanel } from "../ui/query-panel.js";
import { ParsedText } from "./parsed-text.js";

export const ParseResult = memo(function ParseResult({
  parameters,
  ...variables
}: ParseSubscriptionVariables & { parameters: URLSearchParams }) {
  const answer = useSubscription(ParseSubscription, variables);
  const { data: parts, loading, waiting } = answer;
  const sentences = useMemo(() => parts?.flatMap(({ parse }) => parse.sentences) ?? [], [parts]);
  const share = (sentences.at(-1)?.start ?? 0) / variables.text.length;
  const progress = loading
    ? undefined
    : `Still parsing: ${counted(sentences.length, "sentence")}, ${percent(share)} of the text.`;
  return (
    <>
      <Answered answer={answer} progress={progress}>
        {(parts) => (
          <ParsedText
            {...{ sentences, parameters }}
            text={variables.text}
            entities={parts.at(-1)!.parse.entities ?? undefined}
            isGrowing={waiting}
          />
        )}
      </Answered>
      <QueryPanel answer={answer} />
    </>
  );
});
