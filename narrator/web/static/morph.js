// Changes a part of the page in place, so that focus, typing and scrolling are left alone
// and a screen reader is told only what is new. Elements with an id are matched by it.

export function morph(element, html) {
  const fresh = document.createElement("template");
  fresh.innerHTML = html;
  morphChildren(element, fresh.content);
}

function morphChildren(parent, fresh) {
  const wanted = [...fresh.childNodes];
  const ids = new Set(wanted.map((node) => node.id));
  for (const child of [...parent.children]) {
    if (child.id && !ids.has(child.id)) child.remove();
  }
  wanted.forEach((node, place) => {
    const kept = node.id && [...parent.children].find((child) => child.id === node.id);
    while (kept && parent.childNodes[place] !== kept) parent.childNodes[place].remove();
    const old = parent.childNodes[place];
    if (old?.nodeName === node.nodeName && old.id === node.id) morphNode(old, node);
    else parent.insertBefore(node, old ?? null);
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild.remove();
}

function morphNode(old, fresh) {
  // A region inside another is sent by itself.
  if (old.isEqualNode(fresh) || fresh.dataset?.region !== undefined) return;
  if (old.nodeType !== Node.ELEMENT_NODE) {
    old.nodeValue = fresh.nodeValue;
    return;
  }
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    if (name === "open" || (name === "aria-pressed" && "own" in old.dataset)) continue; // the reader's to decide
    if (fresh.hasAttribute(name)) old.setAttribute(name, fresh.getAttribute(name));
    else old.removeAttribute(name);
  }
  morphChildren(old, fresh);
}
