import type { ApolloServerPlugin } from "@apollo/server";
import { GraphQLError, isNonNullType, Kind, TypeInfo, ValidationContext } from "graphql";

/**
 * GraphQL lets a nullable variable stand for a required argument that has a default. If the variable is then null,
 * every object with that field fails by itself, unmetered and as an internal error. This refuses it once, up front.
 */
export const refuseNullVariables: ApolloServerPlugin = {
  requestDidStart: async () => ({
    async didResolveOperation({ schema, document, operation, request: { variables = {} } }) {
      const nulls = (operation?.variableDefinitions ?? [])
        .filter(({ variable, type, defaultValue }) => {
          const value = variables[variable.name.value];
          const isNull = value === undefined ? defaultValue?.kind === Kind.NULL : value === null;
          return isNull && type.kind !== Kind.NON_NULL_TYPE;
        })
        .map(({ variable }) => variable.name.value);
      if (!operation || nulls.length === 0) return;
      const misuse = new ValidationContext(schema, document, new TypeInfo(schema), () => {})
        .getRecursiveVariableUsages(operation)
        .find(({ node, type }) => isNonNullType(type) && nulls.includes(node.name.value));
      if (!misuse) return;
      throw new GraphQLError(
        `Variable "$${misuse.node.name.value}" is null, but stands for a "${misuse.type}". Leave it out to get the default.`,
        { nodes: misuse.node, extensions: { code: "BAD_USER_INPUT", http: { status: 400 } } },
      );
    },
  }),
};
