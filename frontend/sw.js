// Phones show notifications only through a service worker. This one caches nothing.

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(showRoom(event.notification.data));
});

/** @param {string} address */
async function showRoom(address) {
  const tabs = await self.clients.matchAll({ type: "window", includeUncontrolled: true });
  const open = tabs.find((tab) => tab.url.startsWith(address));
  await (open ? open.focus() : self.clients.openWindow(address));
}
