// Keeps the static site's own files, so that it opens offline. The parser keeps the model's.
export {};

/** The paths of those files. The build puts the list before this script. */
declare const FILES: string[];

/** What is used here of a service worker's scope and events. TypeScript's types for a page do not have them. */
declare const self: {
  registration: { scope: string };
  skipWaiting(): void;
  addEventListener(
    type: "install" | "activate",
    listener: (event: { waitUntil(work: Promise<void>): void }) => void,
  ): void;
  addEventListener(
    type: "fetch",
    listener: (event: { request: Request; respondWith(response: Promise<Response>): void }) => void,
  ): void;
};

const { scope } = self.registration;
const PAGE = `${scope}index.html`;
const URLS = FILES.map((file) => scope + file);

const openCache = () => caches.open(`framespan site ${scope}`);

self.addEventListener("install", (event) => {
  self.skipWaiting();
  const requests = URLS.map((url) => new Request(url, { cache: "no-cache" }));
  event.waitUntil(openCache().then((cache) => cache.addAll(requests)));
});

self.addEventListener("activate", (event) => event.waitUntil(dropEarlierFiles()));

self.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const url = origin + pathname;
  // The page comes from the host whenever it can, so that an update shows at once.
  if (url === scope || url === PAGE) event.respondWith(fetch(event.request).catch(() => cached(PAGE)));
  else if (URLS.includes(url)) event.respondWith(cached(url));
});

async function cached(url: string): Promise<Response> {
  const response = await (await openCache()).match(url);
  // A browser refuses a page that came by a redirect, as `index.html` does on some hosts, but not a copy of it.
  return response ? new Response(response.body, response) : fetch(url);
}

async function dropEarlierFiles(): Promise<void> {
  const cache = await openCache();
  for (const request of await cache.keys()) if (!URLS.includes(request.url)) await cache.delete(request);
}
