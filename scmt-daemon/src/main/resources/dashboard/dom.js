// Builds elements, and brings the page in line with them. Text is only ever set as text.

const SVG_TAGS = ['svg', 'svg:a', 'svg:title', 'g', 'path', 'rect', 'text'];

/** h('a.tile.good', {href: '#/'}, 'text', child). False and null attributes and children are left out. */
export function h(selector, attributes, ...children) {
  const [tag, ...classes] = selector.split('.');
  const element = SVG_TAGS.includes(tag) ? document.createElementNS('http://www.w3.org/2000/svg', tag.replace('svg:', '')) : document.createElement(tag);
  element.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (name.startsWith('on')) element[name] = value;
    else if (name === 'share') element.style.setProperty('--share', Math.round(value ?? 0));
    else if (value != null && value !== false) element.setAttribute(name, value);
  }
  element.append(...children.flat(Infinity).filter(child => child != null && child !== false));
  return element;
}

/** Attributes that come from what the user has done, and that no page sets again. */
const USERS_OWN = ['open', 'aria-busy', 'aria-disabled'];

/** Changes only what differs, so that focus, typing and opened steps survive each refresh. */
export function patch(parent, wanted) {
  const keyOf = node => node.nodeName + (node.dataset?.key ?? '');
  const spare = Map.groupBy(parent.childNodes, keyOf);
  const children = wanted.flat(Infinity).filter(Boolean).map(fresh => {
    const old = spare.get(keyOf(fresh))?.shift();
    return old ? update(old, fresh) : fresh;
  });
  const kept = new Set(children);
  [...parent.childNodes].filter(node => !kept.has(node)).forEach(node => node.remove());
  children.forEach((node, at) => {
    if (parent.childNodes[at] !== node) parent.insertBefore(node, parent.childNodes[at] ?? null);
  });
}

function update(old, fresh) {
  if (old.nodeType === Node.TEXT_NODE) {
    if (old.data !== fresh.data) old.data = fresh.data;
    return old;
  }
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (USERS_OWN.includes(name) || value === old.getAttribute(name)) continue;
    if (name === 'style') old.style.cssText = fresh.style.cssText;
    else if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }
  old.onclick = fresh.onclick;
  old.oninput = fresh.oninput;
  old.onsubmit = fresh.onsubmit;
  // A chart draws its own insides.
  if (!old.classList.contains('plot')) patch(old, [...fresh.childNodes]);
  return old;
}

/** Output is read from its end. A box stays there as it grows, until the reader scrolls up. */
export function followingEnds(page, paint) {
  const boxes = () => [...page.querySelectorAll('pre.output')];
  const scrolledUp = new Set(boxes().filter(box => box.scrollHeight - box.scrollTop - box.clientHeight > 4));
  paint();
  boxes().filter(box => !scrolledUp.has(box)).forEach(box => (box.scrollTop = box.scrollHeight));
}
