const TOKEN = "framespan:token";

/** The server's token is kept until the tab closes, and is never put in a link. */
export function setToken(token: string): void {
  sessionStorage.setItem(TOKEN, token);
}

export const hasToken = () => sessionStorage.getItem(TOKEN) !== null;

export function authorization(): Record<string, string> {
  return hasToken() ? { Authorization: `Bearer ${sessionStorage.getItem(TOKEN)}` } : {};
}
