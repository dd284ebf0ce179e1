// Writes the resolvers' types from schema.graphql, so that the compiler holds the server to the schema.
import { readFileSync, writeFileSync } from "node:fs";
import { codegen } from "@graphql-codegen/core";
import * as typescript from "@graphql-codegen/typescript";
import * as resolvers from "@graphql-codegen/typescript-resolvers";
import { parse } from "graphql";

const filename = "src/server/schema.generated.ts";

const config = {
  useTypeImports: true,
  enumsAsTypes: true,
  useIndexSignature: true,
  contextType: "./context.js#Context",
  mapperTypeSuffix: "Model",
  scalars: { FieldValue: "string | number | boolean" },
  mappers: {
    Corpus: "../store/corpus.js#Corpus",
    MetadataField: "./corpus/models.js#CorpusField",
    CorpusDocument: "./corpus/models.js#StoredDocument",
    CorpusSentence: "./corpus/models.js#StoredSentence",
    CorpusInstance: "./corpus/models.js#StoredInstance",
    CorpusPredicate: "./corpus/models.js#StoredPredicate",
    CorpusEvent: "./corpus/models.js#StoredEvent",
    SearchHit: "./corpus/models.js#StoredHit",
    WordSense: "../store/query/search.js#WordSense",
    NameProfile: "./corpus/models.js#ProfileQuestion",
    ProfileEntry: "./corpus/models.js#StoredProfileEntry",
    RolesetCount: "./corpus/models.js#RolesetCount",
    FrameCount: "./corpus/models.js#FrameCount",
    RolePairCount: "./corpus/models.js#RolePairCount",
    FramePairCount: "./corpus/models.js#FramePairCount",
    ParsedDocument: "../parser/document.js#Document",
    Sentence: "../parser/document.js#Sentence",
    FrameInstance: "../parser/document.js#FrameInstance",
    AlternativeFrame: "../parser/document.js#AlternativeFrame",
    Argument: "./context.js#FramedArgument",
    Predicate: "../parser/document.js#Predicate",
    Roleset: "../lexicon/rolesets.js#Roleset",
    Frame: "../lexicon/inventory.js#Frame",
    Role: "../lexicon/inventory.js#FramedRole",
    LexicalUnit: "../lexicon/inventory.js#LexicalUnit",
    SemanticType: "../lexicon/semantic-types.js#SemanticType",
    FrameRelation: "../lexicon/inventory.js#FrameRelation",
    Example: "../corpora/framenet/read-frame-prose.js#Example",
    ExampleArgument: "./context.js#FramedExampleArgument",
  },
};

const types = await codegen({
  filename,
  schema: parse(readFileSync("schema.graphql", "utf8")),
  documents: [],
  config,
  plugins: [{ typescript: {} }, { resolvers: {} }],
  pluginMap: { typescript, resolvers },
});
writeFileSync(filename, types);
