const SHELL = {"cache":"tieout-365b2f98ebf2","files":["/","/assets/index-07N-g0-1.css","/assets/index-DLcap-f5.js","/apple-touch-icon.png","/icon-192.png","/icon-512.png","/icon-maskable.png","/icon.svg","/manifest.webmanifest"]};
// The service worker. The build puts SHELL above it. It keeps the app's own files, and never an answer or any data.

self.addEventListener("install", (event) => {
  const stored = caches.open(SHELL.cache).then((cache) => cache.addAll(SHELL.files));
  event.waitUntil(stored.then(() => self.skipWaiting()));
});

self.addEventListener("activate", (event) => {
  const stale = caches
    .keys()
    .then((names) => names.filter((name) => name.startsWith("tieout-") && name !== SHELL.cache));
  const cleared = stale.then((names) => Promise.all(names.map((name) => caches.delete(name))));
  event.waitUntil(cleared.then(() => self.clients.claim()));
});

self.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  if (event.request.method !== "GET" || origin !== location.origin || !SHELL.files.includes(pathname)) return;
  const kept = () => caches.match(pathname, { cacheName: SHELL.cache, ignoreVary: true });
  // An asset's name changes with its content. The rest come from the server first, so that an upgrade shows at once.
  event.respondWith(
    pathname.startsWith("/assets/")
      ? kept().then((response) => response ?? fetch(event.request))
      : fetch(event.request).catch(async () => (await kept()) ?? Response.error()),
  );
});
