import { type FieldNode, type GraphQLResolveInfo, Kind, type SelectionSetNode } from "graphql";

type Fragments = GraphQLResolveInfo["fragments"];

/** The fields directly under some selection sets, through their fragments. A fragment is followed once. */
export function fieldsUnder(
  parents: readonly { selectionSet?: SelectionSetNode | undefined }[],
  fragments: Fragments,
): { fields: FieldNode[]; spreads: number } {
  const sets = new Set(parents.map(({ selectionSet }) => selectionSet));
  const fields: FieldNode[] = [];
  let spreads = 0;
  for (const set of sets) {
    for (const selection of set?.selections ?? []) {
      if (selection.kind === Kind.FIELD) fields.push(selection);
      else if (selection.kind === Kind.INLINE_FRAGMENT) sets.add(selection.selectionSet);
      else sets.add(fragments[selection.name.value]?.selectionSet);
      if (selection.kind !== Kind.FIELD) spreads++;
    }
  }
  return { fields, spreads };
}

/** The name that a field has in the response. */
export function keyOf(field: FieldNode): string {
  return (field.alias ?? field.name).value;
}

/** Whether a field of this name is asked for anywhere below. */
export function selects(name: string, parents: readonly FieldNode[], fragments: Fragments): boolean {
  const { fields } = fieldsUnder(parents, fragments);
  return (
    fields.some((field) => field.name.value === name) ||
    (fields.length > 0 && selects(name, fields, fragments))
  );
}
