// What the link holds after its "#". A browser sends none of it to the server.

export const link = new URLSearchParams(location.hash.slice(1));

/** A whole number from the link, or null if it holds none between 0 and `most`. */
export function numberInLink(name, most) {
  const text = link.get(name) ?? "";
  return /^\d+$/.test(text) && Number(text) <= most ? Number(text) : null;
}

/** The end of an address that holds these values. */
export const fragment = (values) => (String(values) ? `#${values}` : "");

let timer;

/** Keep these values in the address bar, so that it can be shared or reloaded. Null removes one. */
export function keepInLink(values) {
  for (const [name, value] of Object.entries(values)) {
    if (value === null) link.delete(name);
    else link.set(name, value);
  }
  // Browsers refuse a flood of changes, which dragging a slider would be.
  clearTimeout(timer);
  const { hash } = location;
  timer = setTimeout(() => {
    // A link that was opened meanwhile is about to be loaded, and must not be written over.
    if (location.hash === hash) history.replaceState(null, "", location.pathname + fragment(link));
  }, 300);
}

addEventListener("hashchange", () => location.reload());
