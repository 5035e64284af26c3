// Building and updating the page. A string always becomes a text node, never markup.

export const byId = (id) => document.getElementById(id);

/** Tell the styles of a game's page about its state. Not every supported browser has `:has()`. */
export const flag = (name, isOn) => byId("game").classList.toggle(name, Boolean(isOn));

const isNothing = (value) => value === null || value === undefined || value === false;
const present = (children) => children.flat(Infinity).filter((child) => !isNothing(child));

/** `name` is a tag with its classes, such as "li.city.ruined". Null and false children are left out. */
function build(namespace, name, children) {
  const [tag, ...classes] = name.split(".");
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  const node = document.createElementNS(namespace, tag);
  const className = present([classes, attributes.class]).join(" ");
  for (const [key, value] of Object.entries({ ...attributes, class: className || null })) {
    if (!isNothing(value)) node.setAttribute(key, value);
  }
  node.append(...present(children));
  return node;
}

export const html = (name, ...children) => build("http://www.w3.org/1999/xhtml", name, children);
export const svg = (name, ...children) => build("http://www.w3.org/2000/svg", name, children);

/** Give `parent` these children, changing only what differs, so that focus and scrolling survive. */
export function show(parent, ...children) {
  const wanted = present(children).map((child) => (child instanceof Node ? child : new Text(child)));
  const old = new Map();
  for (const node of parent.childNodes) {
    // A form's refusal is in no drawing of it, and stays until the form is sent again.
    if (!node.classList?.contains("refusal")) old.set(keyOf(node), [...(old.get(keyOf(node)) ?? []), node]);
  }
  const twins = wanted.map((node) => old.get(keyOf(node))?.shift());
  [...old.values()].flat().forEach((node) => node.remove());
  wanted.forEach((node, index) => {
    const kept = twins[index] ?? node;
    if (kept !== node) update(kept, node);
    if (parent.childNodes[index] !== kept) parent.insertBefore(kept, parent.childNodes[index] ?? null);
  });
}

/** Nodes with one key stand for the same thing. */
function keyOf({ nodeName, classList, dataset }) {
  return [nodeName, classList?.[0], dataset?.key, dataset?.do, dataset?.about, dataset?.id, dataset?.city].join();
}

function update(old, node) {
  if (old.isEqualNode(node)) return;
  if (node instanceof Text) return void (old.data = node.data);
  for (const name of old.getAttributeNames()) {
    // The reader decides whether a <details> is open.
    if (!node.hasAttribute(name) && name !== "open") old.removeAttribute(name);
  }
  for (const { name, value } of node.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  show(old, [...node.childNodes]);
}

/** Call `redraw` whenever the element becomes wider or narrower. */
export function onNewWidth(element, redraw) {
  let width = element.clientWidth;
  new ResizeObserver(() => {
    if (width === element.clientWidth) return;
    width = element.clientWidth;
    requestAnimationFrame(redraw);
  }).observe(element);
}
