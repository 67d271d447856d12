"""Chromium's side of Web Push, with a test's own service in place of its maker's."""

import json

# Stands in for the push service alone. What it holds outlives the page, as a real one does.
_PUSH_MANAGER = """(offered) => {
  if (!self.PushManager) return;
  const held = () => {
    const { key, address } = JSON.parse(localStorage.getItem("test.subscribed")) ?? {};
    return key && {
      options: { applicationServerKey: Uint8Array.from(key).buffer },
      toJSON: () => address,
      unsubscribe: async () => localStorage.removeItem("test.subscribed"),
    };
  };
  PushManager.prototype.getSubscription = async () => held();
  PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
    if (!offered) throw new DOMException("No push service", "AbortError");
    const subscribed = { key: [...applicationServerKey], address: offered };
    localStorage.setItem("test.subscribed", JSON.stringify(subscribed));
    return held();
  };
}"""


def use_push_service(context, device):
    """From their next load, the context's pages subscribe as this device; with None, they fail."""
    context.add_init_script(f"({_PUSH_MANAGER})({json.dumps(device and device.subscription)})")


def set_hidden(page, hidden):
    page.evaluate(
        """(value) => {
          Object.defineProperty(document, "hidden", { value, configurable: true });
          document.dispatchEvent(new Event("visibilitychange"));
        }""",
        hidden,
    )


def deliver(page, origin, message):
    """A real push event for the origin's worker. The page only lends its line to the browser."""
    devtools = page.context.new_cdp_session(page)
    found = []
    devtools.on(
        "ServiceWorker.workerRegistrationUpdated", lambda news: found.extend(news["registrations"])
    )
    devtools.send("ServiceWorker.enable")
    while not found:
        page.wait_for_timeout(20)
    push = {"registrationId": found[0]["registrationId"], "data": json.dumps(message)}
    devtools.send("ServiceWorker.deliverPushMessage", {"origin": origin, **push})
    devtools.detach()


def shown(context):
    """The notifications that the browser shows, as (title, body)."""
    # In the worker's own queue: a look during the showing of one can make Chromium forget it.
    found = context.service_workers[-1].evaluate(
        """() => (queue = queue
          .then(() => registration.getNotifications())
          .then((all) => all.map(({ title, body }) => [title, body])))"""
    )
    return [tuple(each) for each in found]


def tap_notification(context):
    """The address that the worker opens. Only a person's own tap may really open a window."""
    return context.service_workers[-1].evaluate(
        """async () => {
          const [notification] = await registration.getNotifications();
          const event = new NotificationEvent("notificationclick", { notification });
          event.waitUntil = () => {};
          return new Promise((opened) => {
            clients.openWindow = opened;
            dispatchEvent(event);
          });
        }"""
    )
