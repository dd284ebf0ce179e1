/** The text of a query. Its other keys are never set: they carry its types. */
export interface Query<Data, Variables> {
  text: string;
  data?: Data;
  variables?: Variables;
}

export interface Failure {
  /** The API's code, or `UNREACHABLE` if no GraphQL came back. */
  code: string;
  message: string;
}

export type Outcome<Data> = { data: Data; failure?: never } | { data?: never; failure: Failure };

const TOKEN = "framespan:token";

/** The server's token is kept until the tab closes, and is never put in a link. */
export function setToken(token: string): void {
  sessionStorage.setItem(TOKEN, token);
}

export const hasToken = () => sessionStorage.getItem(TOKEN) !== null;

export function authorization(): Record<string, string> {
  return hasToken() ? { Authorization: `Bearer ${sessionStorage.getItem(TOKEN)}` } : {};
}

export function post(body: string, more: Record<string, string> = {}, signal?: AbortSignal) {
  const headers = new Headers({ "content-type": "application/json", ...authorization() });
  for (const [name, value] of Object.entries(more)) headers.set(name, value);
  return fetch("graphql", { method: "POST", headers, body, signal });
}

export async function request<Data>(body: string, signal: AbortSignal): Promise<Outcome<Data>> {
  try {
    const { data, errors } = await (await post(body, {}, signal)).json();
    if (data && !errors) return { data };
    return { failure: { code: errors[0].extensions?.code ?? "INTERNAL", message: errors[0].message } };
  } catch {
    return { failure: { code: "UNREACHABLE", message: "Check that framespan serve is still running." } };
  }
}
