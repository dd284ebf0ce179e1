import { createHash, timingSafeEqual } from "node:crypto";
import { isIP } from "node:net";
import cors from "cors";
import type { RequestHandler } from "express";
import { FramespanError } from "../../errors.js";

/** Seconds for which a browser may keep the answer to a preflight request. */
const PREFLIGHT_AGE = 600;

/** Lets the pages of these origins read the answers. `*` stands for all. */
export function allowOrigins(origins: readonly string[]): RequestHandler {
  const isOpen = origins.includes("*");
  const setHeaders = cors({
    origin: isOpen ? "*" : [...origins],
    methods: ["GET", "POST"],
    exposedHeaders: ["Retry-After", "Content-Disposition", "X-Request-Id"],
    maxAge: PREFLIGHT_AGE,
  });
  return (request, response, next) => {
    const { origin } = request.headers;
    if (request.method !== "OPTIONS" || !origin || isOpen || origins.includes(origin))
      return setHeaders(request, response, next);
    // The browser tells the page nothing of the cause, so the log does.
    response.locals.hint = `To let this page call the API, start the server with --cors ${origin.slice(0, 200)}`;
    throw new FramespanError("FORBIDDEN", response.locals.hint);
  };
}

export function requireToken(token: string): RequestHandler {
  const digest = (text: string): Buffer => createHash("sha256").update(text).digest();
  const expected = digest(token);
  return (request, response, next) => {
    const given = /^Bearer +(.+)$/i.exec(request.headers.authorization ?? "")?.[1];
    if (given !== undefined && timingSafeEqual(digest(given), expected)) return next();
    response.set("www-authenticate", "Bearer");
    throw new FramespanError(
      "UNAUTHENTICATED",
      given === undefined
        ? 'This server needs its token, in the header "Authorization: Bearer <token>".'
        : "The token is not this server's.",
    );
  };
}

/**
 * Refuses unknown names in the Host header. That stops DNS rebinding, in which a web page points a name of its own
 * at 127.0.0.1 and so reaches a loopback server as its own origin.
 */
export function requireHost(allowed: readonly string[]): RequestHandler {
  const names = new Set(allowed.map((name) => name.toLowerCase()));
  return (request, _response, next) => {
    const host = (request.hostname ?? "localhost").toLowerCase();
    if (isIP(host.replace(/^\[|\]$/g, "")) || /(^|\.)localhost$/.test(host) || names.has(host)) return next();
    throw new FramespanError(
      "FORBIDDEN",
      `This server does not answer to the name "${host}". Start it with --allow-host ${host}, or with a token.`,
    );
  };
}
