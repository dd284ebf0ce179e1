import { HAPPENED } from "../../output/remarks.js";
import { allOf, anyOf, isIn, joined, raw, type Sql, sql } from "../sql.js";
import { wordsIn } from "../words-in.js";
import { withAliases } from "./aliases.js";
import type { Filter, RoleCondition } from "./arguments.js";
import { documentCondition } from "./document-filter.js";
import { LAYERS, type Layer } from "./layers.js";
import { resolveFilter, testsFillers } from "./resolve-filter.js";
import { fillsOneOf, framesOf, layerOf, rolesOf } from "./role-names.js";
import type { Reader, Snapshot } from "./snapshot.js";
import { hasLemma } from "./typed-words.js";
import { WordQuery } from "./word-query.js";

/** The keys of a filter that do not choose among the words of a sentence. */
const NOT_SELECTIVE = [
  "documentIds",
  "metadata",
  "minConfidence",
  "minArgumentConfidence",
  "includeDescendants",
];

/** The rows that a filter allows, as tables to select from. */
export class Matches {
  private constructor(
    readonly snapshot: Snapshot,
    readonly filter: Filter,
    /** A condition on a row's document, unless all documents are meant. */
    readonly documents: Sql | undefined,
  ) {}

  /** @param asked The layer that the question lists or counts, if it is only one. */
  static async of(reader: Reader, filter: Filter, asked: Layer | undefined): Promise<Matches> {
    const { snapshot } = reader;
    return new Matches(
      snapshot,
      await resolveFilter(reader, filter, asked),
      await documentCondition(snapshot, filter),
    );
  }

  /** The keys by which the filter asks more of an instance than its document and its confidence. */
  get selectors(): (keyof Filter)[] {
    const keys = Object.keys(this.filter) as (keyof Filter)[];
    return keys.filter((key) => this.filter[key] !== undefined && !NOT_SELECTIVE.includes(key));
  }

  get isSelective(): boolean {
    return this.selectors.length > 0;
  }

  /** The matching instances or predicates. */
  own(layer: Layer, condition?: Sql): Sql {
    return this.#rows(layer, "own", allOf([this.#isOfFrames(), condition]));
  }

  /** As `own`, but `anyRole` may be met by either layer of the same word, as an event's cells are. */
  words(layer: Layer, condition?: Sql): Sql {
    const { anyRole } = this.filter;
    const rows = new Matches(this.snapshot, { ...this.filter, anyRole: undefined }, this.documents).own(
      layer,
      condition,
    );
    if (!anyRole) return rows;
    const keys = raw("document_key, word_start");
    const named = [this.#named("instance", keys, anyRole), this.#named("predicate", keys, anyRole)];
    return sql`(FROM ${rows} SEMI JOIN (${joined(named, " UNION ALL ")}) USING (${keys}))`;
  }

  /** The arguments, or the fillers, of some roles of the matching instances or predicates. The roles say which. */
  filling(table: "arguments" | "fillers", roles: readonly string[], condition?: Sql): Sql {
    const layer = layerOf(this.snapshot.lexicon, roles);
    // An instance needs no test of its frame: `#fills` allows only roles of the filter's frames.
    return this.#rows(
      layer,
      table,
      allOf([this.#fills(roles), layer === "predicate" && this.#isOfFrames(), condition]),
    );
  }

  /** The fillers of the matching instances or predicates, whatever their roles. */
  fillers(layer: Layer, condition?: Sql): Sql {
    return this.#rows(layer, "fillers", allOf([this.#isOfFrames(), this.#isConfidentArgument(), condition]));
  }

  /** Those of some rows whose sentences are allowed. With a selective filter, a matching instance or predicate must be there. */
  inSentences(table: Sql, condition?: Sql): Sql {
    const rows = sql`(FROM ${table} WHERE ${allOf([this.documents, condition])})`;
    if (this.selectors.every((key) => key === "words"))
      return sql`(FROM ${rows} ${joined(this.#wordJoins(), " ")})`;
    const places = (["instance", "predicate"] as const).map(
      (layer) => sql`SELECT document_key, sentence FROM ${this.own(layer)}`,
    );
    return sql`(FROM ${rows} SEMI JOIN (${joined(places, " UNION ALL ")}) USING (document_key, sentence))`;
  }

  #rows(layer: Layer, table: "own" | "arguments" | "fillers", condition: Sql): Sql {
    const { snapshot } = this;
    const { roles = [], withFrames, anyRole } = this.filter;
    const tables = LAYERS[layer];
    const own = sql`(FROM ${snapshot.table(tables[table])} WHERE ${allOf([this.#ofWord(layer), this.documents, condition])}) AS own`;
    const joins = [...roles.map((each) => this.#roleJoin(each)), ...this.#wordJoins()];
    if (anyRole) {
      const keys = raw(`document_key, ${layer}`);
      joins.push(sql`SEMI JOIN (${this.#named(layer, keys, anyRole)}) USING (${keys})`);
    }
    if (withFrames) {
      const names = withFrames.map((name) => snapshot.lexicon.expectFrame(name).name);
      // Of the filter, only `minConfidence` applies to the other instances.
      joins.push(sql`SEMI JOIN (FROM ${snapshot.table("instances")} WHERE ${allOf([this.#isConfident("instance"), isIn(raw("frame"), names)])}) AS other
        ON other.document_key = own.document_key AND other.sentence = own.sentence AND other.frame IS DISTINCT FROM own.frame`);
    }
    return sql`(SELECT own.* FROM ${own} ${joined(joins, " ")})`;
  }

  /** Some columns of the fillers that have one of these names or head words. */
  #named(layer: Layer, columns: Sql, names: string[]): Sql {
    const isNamed = anyOf([isIn(raw("name_key"), names), isIn(raw("head_lemma"), names)]);
    return sql`SELECT ${columns} FROM ${this.snapshot.table(LAYERS[layer].fillers)}
      WHERE ${allOf([isNamed, this.#isConfidentArgument()])}`;
  }

  #wordJoins(): Sql[] {
    const { words } = this.filter;
    if (!words) return [];
    const hasWords = anyOf(words.map((typed) => new WordQuery(typed).condition));
    return [
      sql`SEMI JOIN (SELECT document_key, sentence FROM ${this.snapshot.table("sentences")} WHERE ${hasWords}) USING (document_key, sentence)`,
    ];
  }

  #isOfFrames(): Sql | undefined {
    const frames = framesOf(this.snapshot.lexicon, this.filter)?.map(({ name }) => name);
    return frames && isIn(raw("frame"), frames);
  }

  /** The conditions on the columns of an instance or a predicate. Its arguments and fillers repeat those, so these serve them too. */
  #ofWord(layer: Layer): Sql {
    const {
      lexicalUnits,
      rolesets,
      lemmas,
      happened,
      cues,
      negated,
      hasModal,
      modals,
      voice,
      roles = [],
    } = this.filter;
    return allOf([
      // A word that lacks a role neither fills it nor leaves it unsaid.
      ...roles.map((each) =>
        layerOf(this.snapshot.lexicon, each.roles) === "predicate"
          ? raw("predicate IS NOT NULL")
          : isIn(
              raw("frame"),
              this.#roles(each.roles).map(({ frame }) => frame.name),
            ),
      ),
      lexicalUnits && isIn(raw("lexical_unit"), lexicalUnits),
      rolesets && isIn(raw("roleset"), rolesets),
      lemmas && hasLemma(lemmas),
      happened !== undefined && sql`happened ${raw(happened ? ">=" : "<")} ${HAPPENED}`,
      cues && isInAnyCase(raw("cue_lemma"), cues),
      negated !== undefined && sql`negated = ${negated}`,
      hasModal !== undefined && raw(hasModal ? "modal IS NOT NULL" : "modal IS NULL"),
      modals &&
        isIn(
          raw("modal"),
          modals.map((modal) => modal.toLowerCase()),
        ),
      voice && sql`voice = ${voice}`,
      this.#isConfident(layer),
    ]);
  }

  #isConfident(layer: Layer): Sql | undefined {
    const { minConfidence } = this.filter;
    return minConfidence ? sql`${raw(LAYERS[layer].confidence)} >= ${minConfidence}` : undefined;
  }

  #isConfidentArgument(): Sql | undefined {
    const { minArgumentConfidence } = this.filter;
    return minArgumentConfidence ? sql`role_confidence >= ${minArgumentConfidence}` : undefined;
  }

  #roleJoin(condition: RoleCondition): Sql {
    const { roles, headLemmas, texts, contains, fillers, names, fillerHeads, exceptTarget, unsaid } =
      condition;
    const layer = layerOf(this.snapshot.lexicon, roles);
    const [keys, tables] = [raw(`document_key, ${layer}`), LAYERS[layer]];
    const tests = allOf([
      unsaid ? this.#isOfRoles(roles) : this.#fills(roles),
      headLemmas && isInAnyCase(raw("head_lemma"), headLemmas),
      texts &&
        isInAnyCase(
          raw("text"),
          texts.map((text) => wordsIn([{ text }])),
        ),
      contains !== undefined && sql`contains(lower(text), lower(${contains}))`,
    ]);
    let rows = sql`(FROM ${this.snapshot.table(tables.arguments)} WHERE ${tests})`;
    if (fillers) rows = sql`(FROM ${withAliases(rows, [{ name: "", fillers }])} WHERE alias IS NOT NULL)`;
    if (testsFillers(condition)) {
      const isWanted = allOf([
        this.#fills(roles),
        names && isIn(raw("name_key"), names),
        fillerHeads && isIn(raw("head_lemma"), fillerHeads),
        exceptTarget && raw("NOT is_target"),
      ]);
      const named = sql`(FROM ${this.snapshot.table(tables.fillers)} WHERE ${isWanted})`;
      const testsWords = [headLemmas, texts, contains, fillers].some((test) => test !== undefined);
      rows = testsWords ? sql`${named} SEMI JOIN ${rows} USING (${keys}, argument)` : named;
    }
    return sql`${raw(unsaid ? "ANTI" : "SEMI")} JOIN (SELECT ${keys} FROM ${rows}) USING (${keys})`;
  }

  #fills(roles: readonly string[]): Sql {
    return allOf([this.#isOfRoles(roles), this.#isConfidentArgument()]);
  }

  #isOfRoles(roles: readonly string[]): Sql {
    return layerOf(this.snapshot.lexicon, roles) === "predicate"
      ? isIn(raw("role"), roles)
      : fillsOneOf(this.#roles(roles));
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
