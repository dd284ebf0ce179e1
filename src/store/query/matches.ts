import { allOf, isIn, joined, raw, type Sql, sql } from "../sql.js";
import { wordsIn } from "../words-in.js";
import { withAliases } from "./aliases.js";
import type { Filter, RoleCondition } from "./arguments.js";
import { documentCondition } from "./document-filter.js";
import { fillsOneOf, framesOf, rolesOf } from "./role-names.js";
import type { Snapshot } from "./snapshot.js";

/** The rows that a filter allows, as tables to select from. */
export class Matches {
  private constructor(
    readonly snapshot: Snapshot,
    readonly filter: Filter,
    /** A condition on `document_id`, unless all documents are meant. */
    readonly documents: Sql | undefined,
  ) {}

  static async of(snapshot: Snapshot, filter: Filter): Promise<Matches> {
    return new Matches(snapshot, filter, await documentCondition(snapshot, filter));
  }

  /** Whether the filter asks more of an instance than its document and its confidence. */
  get isSelective(): boolean {
    const { frames, lexicalUnits, roles, negated, hasModal, modals, voice, withFrames } = this.filter;
    return [frames, lexicalUnits, roles, negated, hasModal, modals, voice, withFrames].some(
      (each) => each !== undefined,
    );
  }

  instances(condition?: Sql): Sql {
    const frames = framesOf(this.snapshot.lexicon, this.filter)?.map(({ name }) => name);
    return this.#rows(
      this.snapshot.table("instances"),
      allOf([frames && isIn(raw("frame"), frames), condition]),
    );
  }

  /** The arguments of the matching instances that fill some roles. */
  arguments(roles: readonly string[]): Sql {
    // No test of the frame is needed: `#fills` allows only roles of the filter's frames.
    return this.#rows(this.snapshot.table("arguments"), this.#fills(roles));
  }

  /** The instances that `withFrames` looks among. Of the filter, only `minConfidence` applies to them. */
  #neighbours(condition: Sql): Sql {
    return sql`(FROM ${this.snapshot.table("instances")} WHERE ${allOf([this.#isConfident(), condition])})`;
  }

  #rows(table: Sql, condition: Sql): Sql {
    const { roles = [], withFrames } = this.filter;
    const own = sql`(FROM ${table} WHERE ${allOf([this.#ofInstance(), this.documents, condition])}) AS own`;
    const joins = roles.map((each) => this.#roleJoin(each));
    if (withFrames) {
      const others = isIn(
        raw("frame"),
        withFrames.map((name) => this.snapshot.lexicon.expectFrame(name).name),
      );
      joins.push(sql`SEMI JOIN ${this.#neighbours(others)} AS other
        ON other.document_id = own.document_id AND other.sentence = own.sentence AND other.frame <> own.frame`);
    }
    return sql`(SELECT own.* FROM ${own} ${joined(joins, " ")})`;
  }

  /** The conditions on an instance's own columns. The `arguments` table repeats those columns, so they serve both tables. */
  #ofInstance(): Sql {
    const { lexicalUnits, negated, hasModal, modals, voice, roles = [] } = this.filter;
    return allOf([
      // A frame that lacks a role neither fills it nor leaves it unsaid.
      ...roles.map((each) =>
        isIn(
          raw("frame"),
          this.#roles(each.roles).map(({ frame }) => frame.name),
        ),
      ),
      lexicalUnits && isIn(raw("lexical_unit"), lexicalUnits),
      negated !== undefined && sql`negated = ${negated}`,
      hasModal !== undefined && raw(hasModal ? "modal IS NOT NULL" : "modal IS NULL"),
      modals &&
        isIn(
          raw("modal"),
          modals.map((modal) => modal.toLowerCase()),
        ),
      voice && sql`voice = ${voice}`,
      this.#isConfident(),
    ]);
  }

  #isConfident(): Sql | undefined {
    const { minConfidence } = this.filter;
    return minConfidence ? sql`frame_confidence >= ${minConfidence}` : undefined;
  }

  #roleJoin({ roles, headLemmas, texts, contains, fillers, unsaid }: RoleCondition): Sql {
    const tests = allOf([
      unsaid ? fillsOneOf(this.#roles(roles)) : this.#fills(roles),
      headLemmas && isInAnyCase(raw("head_lemma"), headLemmas),
      texts &&
        isInAnyCase(
          raw("text"),
          texts.map((text) => wordsIn([{ text }])),
        ),
      contains !== undefined && sql`contains(lower(text), lower(${contains}))`,
    ]);
    const rows = sql`(FROM ${this.snapshot.table("arguments")} WHERE ${tests})`;
    const matching = fillers
      ? sql`${withAliases(rows, [{ name: "", fillers }])} WHERE alias IS NOT NULL`
      : rows;
    return sql`${raw(unsaid ? "ANTI" : "SEMI")} JOIN (SELECT document_id, instance FROM ${matching}) USING (document_id, instance)`;
  }

  #fills(roles: readonly string[]): Sql {
    const { minArgumentConfidence } = this.filter;
    return allOf([
      fillsOneOf(this.#roles(roles)),
      !!minArgumentConfidence && sql`role_confidence >= ${minArgumentConfidence}`,
    ]);
  }

  #roles(names: readonly string[]) {
    return rolesOf(this.snapshot.lexicon, this.filter, names);
  }
}

/** Whether a column has one of some values, in any case. DuckDB lowers both sides, since its rules differ from JavaScript's. */
function isInAnyCase(column: Sql, values: string[]): Sql {
  if (values.length === 0) return raw("false");
  return sql`lower(${column}) IN (SELECT lower(unnest(${values})))`;
}
