import { scaleLinear } from "@visx/scale";
import type { EntriesFragment } from "../../api/queries.generated.js";
import { number } from "../../ui/format.js";
import { CountLink } from "../parts/count-link.js";
import { Paged } from "../parts/paged.js";
import { NO_ENTRY, RELATIONS, type Relation } from "./profile-settings.js";

/** One list of a profile. Under each word are its commonest other parties, and how often it happened if not always. */
export function Entries({
  relation,
  lists,
}: {
  relation: Relation;
  lists: Record<Relation, EntriesFragment>;
}) {
  const { title, joint } = RELATIONS[relation];
  const page = lists[relation];
  // The lists stand side by side, so they share a scale.
  const most = Math.max(1, ...Object.values(lists).map(({ nodes }) => nodes[0]?.count ?? 0));
  const share = scaleLinear<number>({ domain: [0, most], range: [0, 100] });
  return (
    <section aria-label={title}>
      <h3 tabIndex={-1}>{title}</h3>
      <Paged cursor={`after.${relation}`} page={page} empty={<p className="faint">Nothing</p>}>
        <ol>
          {page.nodes.map(({ lemma, count, happenedCount, others }) => {
            const entry = { ...NO_ENTRY, relation, lemma };
            return (
              <li key={lemma}>
                <CountLink to={entry} label={`${lemma}: ${number(count)}`}>
                  <i style={{ width: `${share(count)}%` }} />
                  <bdi>{lemma}</bdi> <span>{number(count)}</span>
                </CountLink>
                <p>
                  {others.length > 0 && joint === "by" && <span>by</span>}
                  {others.map(({ name, count }) => (
                    <CountLink key={name} to={{ ...entry, other: name }}>
                      <bdi>{name}</bdi> {number(count)}
                    </CountLink>
                  ))}
                  {happenedCount === 0 && (
                    <em className="unreal">
                      {relation === "is" ? "not stated as a fact" : "not known to have happened"}
                    </em>
                  )}
                  {happenedCount > 0 && happenedCount < count && (
                    <CountLink to={{ ...entry, real: "yes" }}>
                      <em>
                        {number(happenedCount)} {relation === "is" ? "as a fact" : "happened"}
                      </em>
                    </CountLink>
                  )}
                </p>
              </li>
            );
          })}
        </ol>
      </Paged>
    </section>
  );
}
