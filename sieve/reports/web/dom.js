// Building elements. Strings always become text, never markup.

/** An element. `on…` keys are listeners, and attributes that are false or null are left out. */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, children);
}

/** Replaces an element's children, leaving out those that are false or null. */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

export function counted(number, one, many = `${one}s`) {
  return `${number.toLocaleString("en")} ${number === 1 ? one : many}`;
}

export function percent(share) {
  return `${share < 1 ? Math.min(Math.round(100 * share), 99) : 100}%`;
}

/** For searching: without case and accents, and with straight apostrophes. */
export function folded(words) {
  return words.normalize("NFD").replace(/\p{M}/gu, "").replace(/[‘’]/g, "'").toLowerCase();
}

/** An entity's letters, on its colour. */
export function badge(entity) {
  const tag = entity?.tag ?? "";
  return h("span", { class: "badge", "data-hue": entity?.hue, "data-tag": tag, "aria-hidden": "true" });
}

/** Makes a list one stop for Tab, whose buttons the up and down arrows go through. */
export function roving(list) {
  list.addEventListener("focusin", ({ target }) => {
    for (const button of list.querySelectorAll("button")) button.tabIndex = button === target ? 0 : -1;
  });
  list.addEventListener("keydown", (event) => {
    const buttons = [...list.querySelectorAll("button")];
    const at = buttons.indexOf(event.target);
    const next = { ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: buttons.length - 1 }[event.key];
    if (next === undefined) return;
    event.preventDefault();
    buttons[next]?.focus();
  });
  return list;
}
