import { basename, dirname } from "node:path";
import { fileURLToPath } from "node:url";
import express, { type RequestHandler } from "express";

const FOLDER = fileURLToPath(new URL("../../../dist/web", import.meta.url));

const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "img-src 'self' data:",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join("; ");

/** Serves the built explorer, which may load nothing from any other host and run no inline script. */
export function explorerFiles(): RequestHandler {
  return express.static(FOLDER, {
    setHeaders(response, path) {
      // GraphiQL's editor writes its own styles, and its fonts are inline.
      const styles =
        basename(path) === "graphiql.html"
          ? "style-src 'self' 'unsafe-inline'; font-src 'self' data:"
          : "style-src 'self'; font-src 'self'";
      response.setHeader("content-security-policy", `${POLICY}; ${styles}`);
      // An asset has the hash of its content in its name.
      const isAsset = basename(dirname(path)) === "assets";
      response.setHeader("cache-control", isAsset ? "public, max-age=31536000, immutable" : "no-cache");
    },
  });
}

/** Redirects a browser that opens the API's address to GraphiQL. */
export const sendBrowsersToGraphiql: RequestHandler = (request, response, next) => {
  if (request.url !== "/graphql" || request.accepts("json", "html") !== "html") return next();
  response.redirect("graphiql.html");
};
