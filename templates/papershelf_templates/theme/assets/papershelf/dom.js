export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function targetOf(link) {
  return document.getElementById(decodeURIComponent(link.hash.slice(1)));
}

/** Call `start` with the element now, and again whenever Material's instant loading brings in a new one. */
export function onEach(selector, start) {
  const started = new WeakSet();
  const look = () => {
    const found = document.querySelector(selector);
    if (!found || started.has(found)) return;
    started.add(found);
    start(found);
  };
  look();
  window.document$?.subscribe(look);
}
