import { once } from "node:events";
import type { AddressInfo } from "node:net";
import express, { type Response } from "express";
import { onTestFinished } from "vitest";

export interface FileHost {
  origin: string;
  /** The paths of the files that were sent with a body, with their sizes. */
  sent: [path: string, bytes: number][];
  /** Every request, as its method and its address. */
  requests: string[];
  /** Answers in place of the files whose paths end with a key. */
  faults: Map<string, (response: Response) => void>;
  stop(): void;
}

/** A plain host of a folder's files, until the test ends. It sends no header of its own but a policy that it is given. */
export async function hostFiles(folder: string, policy?: string): Promise<FileHost> {
  const host = { sent: [], requests: [], faults: new Map() } as unknown as FileHost;
  const server = express()
    .use(({ method, url, path }, response, next) => {
      host.requests.push(`${method} ${url}`);
      if (policy) response.set("content-security-policy", policy);
      if (path === "/favicon.ico") return response.status(204).end();
      for (const [ending, answer] of host.faults) if (path.endsWith(ending)) return answer(response);
      response.on("finish", () => {
        if (response.statusCode === 200) host.sent.push([path, Number(response.get("content-length"))]);
      });
      next();
    })
    .use(express.static(folder))
    .listen(0, "127.0.0.1");
  await once(server, "listening");
  host.origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  host.stop = () => server.close().closeAllConnections();
  onTestFinished(host.stop);
  return host;
}

export const megabytesOf = ({ sent }: FileHost) => sent.reduce((sum, [, bytes]) => sum + bytes, 0) / 1e6;

export const pathsOf = ({ sent }: FileHost, pattern = /./) =>
  sent.map(([path]) => path).filter((path) => pattern.test(path));
