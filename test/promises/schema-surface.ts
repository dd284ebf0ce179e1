import {
  buildSchema,
  type GraphQLArgument,
  type GraphQLInputField,
  isEnumType,
  isInputObjectType,
  isIntrospectionType,
  isNonNullType,
  isObjectType,
} from "graphql";

/** A line for each field, argument and enum value. */
export function schemaSurface(source: string): string[] {
  return Object.values(buildSchema(source).getTypeMap()).flatMap((type) => {
    const name = `graphql ${type.name}`;
    if (isIntrospectionType(type)) return [];
    if (isEnumType(type)) return type.getValues().map((value) => `${name} ${value.name}`);
    if (isInputObjectType(type)) return inputLines(name, Object.values(type.getFields()));
    if (!isObjectType(type)) return name;
    return Object.values(type.getFields()).flatMap((field) => [
      `${name}.${field.name}: ${field.type}`,
      ...inputLines(`${name}.${field.name}`, field.args),
    ]);
  });
}

/** Each input that must be given is named in one line, so that a new one changes that line. */
function inputLines(owner: string, inputs: readonly (GraphQLArgument | GraphQLInputField)[]): string[] {
  const needed = inputs.filter(({ type, defaultValue }) => isNonNullType(type) && defaultValue === undefined);
  return [
    `${owner} needs: ${needed.map(({ name }) => name).join(" ")}`.trim(),
    ...inputs.map(
      ({ name, type, defaultValue }) =>
        `${owner}(${name}: ${type}${defaultValue === undefined ? "" : ` = ${JSON.stringify(defaultValue)}`})`,
    ),
  ];
}
