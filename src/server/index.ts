export { type Api, type ApiOptions, createApi } from "./api.js";
export { executeQuery } from "./apollo.js";
export { apolloOptions } from "./apollo-options.js";
export { graphqlRouter, signalOf } from "./http/graphql-router.js";
