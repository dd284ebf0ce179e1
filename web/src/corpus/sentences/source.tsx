import "./sentences.css";
import type { ReactNode } from "react";
import { linkTo } from "../../route.js";
import { withExample } from "../events/examples.js";
import { fieldKeyOf } from "../filters/field-settings.js";
import {
  linkInPlace,
  linkToQuestion,
  type Question,
  settingOf,
  valuesOf,
  withSettings,
} from "../question.js";
import { useSelection } from "../selection.js";

export type MetadataEntry = { field: string; value?: string | number | boolean | null };

/** A sentence and its document, as every list of sentences asks for them. */
export interface Found {
  sentence: { index: number; start: number; text: string };
  document: { documentId: string; metadata: MetadataEntry[] };
}

/** How many fields are shown with a sentence, besides those of the question: enough to tell where it is from. */
const OTHER_FIELDS = 3;

/** The line under a sentence: where it is from, and what can be done with it. */
export function Source({ found: { sentence, document }, children }: { found: Found; children?: ReactNode }) {
  const { question } = useSelection();
  const place = { page: "document", document: document.documentId, at: String(sentence.index), from: "" };
  const fields = [...new Set(document.metadata.map(({ field }) => field))];
  const asked = fields.filter((field) => isAskedAbout(question, field));
  const others = fields.filter((field) => !asked.includes(field)).slice(0, OTHER_FIELDS);
  return (
    <p className="source">
      {children}
      <a href={linkInPlace(withSettings(question, place))}>
        Document <bdi>{document.documentId}</bdi>
      </a>
      <Metadata metadata={document.metadata} fields={[...asked, ...others]} />
      <SentenceActions text={sentence.text} />
    </p>
  );
}

export function Metadata({ metadata, fields }: { metadata: MetadataEntry[]; fields: string[] }) {
  return fields.map((name) => (
    <span key={name} className="metadata">
      <bdi>{name}</bdi>:{" "}
      <bdi>{metadata.flatMap(({ field, value }) => (field === name ? String(value) : [])).join(", ")}</bdi>
    </span>
  ));
}

export function SentenceActions({ text }: { text: string }) {
  const { question, hasPredicates, page } = useSelection();
  return (
    <span className="actions">
      {hasPredicates && page !== "events" && (
        <a href={linkToQuestion(withExample(question, text))}>
          {valuesOf(question, "like").length > 0 ? "Add as an example" : "Make a table like this"}
        </a>
      )}
      <a href={linkTo("parse", { text })}>Parse</a>
    </span>
  );
}

/** Whether the question filters, groups or compares by a field. */
function isAskedAbout(question: Question, field: string): boolean {
  const axes = ["by", "between", "per"].flatMap((key) => settingOf(question, key) ?? []);
  return (
    question.some(([key]) => fieldKeyOf(key)?.field.toLowerCase() === field.toLowerCase()) ||
    axes.some((axis) => axis === field || axis.replace(/\.\w+$/, "") === field)
  );
}
